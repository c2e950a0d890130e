<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca-modules</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-iceberg</artifactId>
  <description>The table format iceberg</description>

  <dependencies>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version></dependency>
    <!-- The last release for Java 8. This jar commits without Spark, and has what Spark needs to read too. -->
    <dependency>
      <groupId>org.apache.iceberg</groupId><artifactId>iceberg-spark-runtime-3.5_2.12</artifactId><version>1.6.1</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
