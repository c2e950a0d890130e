<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca-modules</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-spark</artifactId>
  <description>The Spark session, the engine on YARN, merges, SQL rules and Spark's catalog</description>

  <dependencies>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version></dependency>
    <!-- Named here because other libraries ask for an older version than Spark's. -->
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId></dependency>
    <!-- A launcher has this one before the cluster's, and a Hadoop that does not shade its Guava needs a recent one. -->
    <dependency>
      <groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>32.1.3-jre</version>
      <exclusions>
        <exclusion><groupId>org.checkerframework</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.google.j2objc</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId><artifactId>spark-sql_2.12</artifactId><version>${spark.version}</version>
      <exclusions><exclusion><groupId>org.rocksdb</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>org.apache.spark</groupId><artifactId>spark-hive_2.12</artifactId><version>${spark.version}</version></dependency>
    <dependency><groupId>org.apache.spark</groupId><artifactId>spark-avro_2.12</artifactId><version>${spark.version}</version></dependency>
    <dependency><groupId>org.apache.spark</groupId><artifactId>spark-yarn_2.12</artifactId><version>${spark.version}</version><scope>runtime</scope></dependency>

    <!-- Spark needs more of Hive, ORC and ZooKeeper than the core does, and the core's exclusions would hold here too. -->
    <dependency><groupId>commons-cli</groupId><artifactId>commons-cli</artifactId><version>1.2</version><scope>runtime</scope></dependency>
    <dependency><groupId>jline</groupId><artifactId>jline</artifactId><version>2.12</version><scope>runtime</scope></dependency>
    <dependency><groupId>com.tdunning</groupId><artifactId>json</artifactId><version>1.8</version><scope>runtime</scope></dependency>
    <dependency>
      <groupId>com.github.joshelser</groupId><artifactId>dropwizard-metrics-hadoop-metrics2-reporter</artifactId><version>0.1.2</version><scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>net.sf.opencsv</groupId><artifactId>opencsv</artifactId><version>2.3</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.jetbrains</groupId><artifactId>annotations</artifactId><version>17.0.0</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.apache.yetus</groupId><artifactId>audience-annotations</artifactId><version>0.13.0</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.javassist</groupId><artifactId>javassist</artifactId><version>3.30.2-GA</version><scope>runtime</scope></dependency>

    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version><classifier>tests</classifier><scope>test</scope></dependency>
  </dependencies>
</project>
