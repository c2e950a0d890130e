<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca-modules</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-actions</artifactId>
  <description>The command line and the client of Oozie. As a library, it brings all of Taruca.</description>

  <dependencies>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-spark</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-oozie</artifactId><version>${project.version}</version></dependency>

    <!-- The table formats, which are looked up by name. Nothing is compiled against them. -->
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-delta</artifactId><version>${project.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-hbase</artifactId><version>${project.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>io.taruca</groupId><artifactId>taruca-iceberg</artifactId><version>${project.version}</version><scope>runtime</scope></dependency>

    <!-- Used outside the cluster only: a launcher has the cluster's own Hadoop. -->
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>${hadoop.version}</version></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId><version>${hadoop.version}</version></dependency>
    <!-- S3A fits only the Hadoop of its own version. It names the SDK's 311 MB bundle, of which it uses these modules. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-aws</artifactId><version>${hadoop.version}</version><scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.amazonaws</groupId><artifactId>aws-java-sdk-core</artifactId><version>${aws.version}</version><scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.amazonaws</groupId><artifactId>aws-java-sdk-s3</artifactId><version>${aws.version}</version><scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.amazonaws</groupId><artifactId>aws-java-sdk-sts</artifactId><version>${aws.version}</version><scope>runtime</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.oozie</groupId><artifactId>oozie-client</artifactId><version>${oozie.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.googlecode.json-simple</groupId><artifactId>json-simple</artifactId><version>1.1</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>

    <dependency><groupId>io.taruca</groupId><artifactId>taruca-core</artifactId><version>${project.version}</version><classifier>tests</classifier><scope>test</scope></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory><excludes><exclude>**/version.txt</exclude></excludes></resource>
      <resource>
        <directory>src/main/resources</directory>
        <includes><include>**/version.txt</include></includes>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration><forkCount>2</forkCount></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution><id>test-fixtures</id><goals><goal>test-jar</goal></goals></execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>client-jars</id>
            <phase>prepare-package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeTransitive>true</excludeTransitive>
              <excludeGroupIds>io.taruca</excludeGroupIds>
              <outputFile>${project.build.directory}/client-jars.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>lib</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>bash</executable>
              <arguments><argument>${project.basedir}/../make-lib.sh</argument></arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
