<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca-modules</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-delta</artifactId>
  <description>The table format delta</description>

  <properties>
    <delta.version>3.3.2</delta.version>
    <spark.plugins>delta-spark_2.12,delta-hive_2.12</spark.plugins>
  </properties>

  <dependencies>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.delta</groupId><artifactId>delta-standalone_2.12</artifactId><version>3.2.0</version></dependency>
    <!-- Spark's versions, which are newer than those that Standalone asks for. -->
    <dependency><groupId>io.delta</groupId><artifactId>delta-storage</artifactId><version>${delta.version}</version></dependency>
    <dependency><groupId>org.scala-lang</groupId><artifactId>scala-library</artifactId></dependency>
    <dependency><groupId>org.json4s</groupId><artifactId>json4s-jackson_2.12</artifactId><version>3.7.0-M11</version><scope>runtime</scope></dependency>
    <dependency><groupId>com.fasterxml.jackson.module</groupId><artifactId>jackson-module-scala_2.12</artifactId><version>${jackson.version}</version><scope>runtime</scope></dependency>

    <dependency>
      <groupId>io.delta</groupId><artifactId>delta-spark_2.12</artifactId><version>${delta.version}</version><scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <!-- Spark loads a table's storage handler, and a metastore shared with Hive names this one for Delta. -->
    <dependency>
      <groupId>io.delta</groupId><artifactId>delta-hive_2.12</artifactId><version>3.2.0</version><scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>

    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version><classifier>tests</classifier><scope>test</scope></dependency>
  </dependencies>
</project>
