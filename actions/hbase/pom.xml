<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca-modules</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-hbase</artifactId>
  <description>The table format hbase</description>

  <dependencies>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version></dependency>
    <dependency>
      <groupId>org.apache.hbase</groupId><artifactId>hbase-shaded-mapreduce</artifactId><version>${hbase.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.slf4j</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.yetus</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.javassist</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.glassfish.hk2.external</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>jakarta.annotation</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>jakarta.validation</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version><classifier>tests</classifier><scope>test</scope></dependency>
  </dependencies>
</project>
