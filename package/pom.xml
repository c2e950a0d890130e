<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>taruca-package</artifactId>
  <description>The archive that an admin installs</description>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>io.taruca</groupId>
      <artifactId>taruca-actions</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>completion</id>
            <phase>prepare-package</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <mainClass>io.taruca.cli.Completion</mainClass>
              <arguments><argument>${project.build.directory}/taruca.bash</argument></arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors><descriptor>assembly.xml</descriptor></descriptors>
              <finalName>taruca-${project.version}</finalName>
              <outputDirectory>${project.parent.build.directory}</outputDirectory>
              <tarLongFileMode>posix</tarLongFileMode>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
