<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca-sandbox</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>taruca-sandbox-cluster</artifactId>
  <description>Starts and stops the servers, and holds the tests that need them</description>

  <dependencies>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.taruca</groupId>
      <artifactId>taruca-actions</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.taruca</groupId>
      <artifactId>taruca-actions</artifactId>
      <version>${project.version}</version>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
    <!-- Orders the build only: each server runs on its own class path. -->
    <dependency>
      <groupId>io.taruca</groupId>
      <artifactId>taruca-sandbox-hadoop</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.taruca</groupId>
      <artifactId>taruca-sandbox-hive</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.taruca</groupId>
      <artifactId>taruca-sandbox-hbase</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- These tests take minutes and use the package, so 'mvn package' stops before them. -->
          <execution><id>default-test</id><phase>integration-test</phase></execution>
        </executions>
        <configuration>
          <!-- Each has a sandbox, and one works while the other waits for a lease or for Oozie. -->
          <forkCount>2</forkCount>
          <systemPropertyVariables><taruca.fork>${surefire.forkNumber}</taruca.fork></systemPropertyVariables>
          <environmentVariables>
            <!-- The tests' launchers live for seconds, and start sooner without the optimizing compiler. -->
            <JAVA_TOOL_OPTIONS>-XX:TieredStopAtLevel=1</JAVA_TOOL_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
