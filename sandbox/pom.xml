<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-sandbox</artifactId>
  <description>Real servers on loopback. Each has a module, because their libraries conflict.</description>

  <packaging>pom</packaging>

  <modules>
    <module>hadoop</module>
    <module>hadoop-3.1.1</module>
    <module>hadoop-3.2.4</module>
    <module>hive</module>
    <module>hbase</module>
    <module>s3</module>
    <module>rest</module>
    <module>cluster</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>classpath</id>
            <phase>prepare-package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
