<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca-modules</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-oozie</artifactId>
  <description>The main classes that Oozie's launchers run</description>

  <dependencies>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version></dependency>
  </dependencies>
</project>
