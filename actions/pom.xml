<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.taruca</groupId>
    <artifactId>taruca</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>taruca-modules</artifactId>
  <description>The product, in modules that are cut along class paths</description>
  <packaging>pom</packaging>

  <modules>
    <module>core</module>
    <module>spark</module>
    <module>delta</module>
    <module>hbase</module>
    <module>iceberg</module>
    <module>oozie</module>
    <module>cli</module>
  </modules>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <hive.version>2.3.9</hive.version>
    <jackson.version>2.15.2</jackson.version>
    <!-- A format names here those of its dependencies that only Spark loads, and they go with Spark's jars. -->
    <spark.plugins/>
  </properties>

  <!-- Libraries that are asked for in several versions. make-lib.sh fails if two modules still differ. -->
  <dependencyManagement>
    <dependencies>
      <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId><version>${jackson.version}</version></dependency>
      <dependency><groupId>com.github.luben</groupId><artifactId>zstd-jni</artifactId><version>1.5.5-4</version></dependency>
      <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.16.1</version></dependency>
      <dependency><groupId>commons-logging</groupId><artifactId>commons-logging</artifactId><version>1.1.3</version></dependency>
      <dependency><groupId>io.airlift</groupId><artifactId>aircompressor</artifactId><version>0.27</version></dependency>
      <dependency><groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.23.0</version></dependency>
      <dependency><groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId><version>3.14.0</version></dependency>
      <dependency><groupId>org.apache.commons</groupId><artifactId>commons-text</artifactId><version>1.11.0</version></dependency>
      <dependency><groupId>org.scala-lang</groupId><artifactId>scala-library</artifactId><version>2.12.18</version></dependency>
      <dependency><groupId>org.scala-lang.modules</groupId><artifactId>scala-collection-compat_2.12</artifactId><version>2.4.3</version></dependency>
      <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.17</version></dependency>
      <dependency><groupId>org.xerial.snappy</groupId><artifactId>snappy-java</artifactId><version>1.1.10.5</version></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- A launcher has the cluster's own Hadoop. -->
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>${hadoop.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId><version>${hadoop.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>org.immutables</groupId><artifactId>value-annotations</artifactId><version>${immutables.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId></dependency>
    <dependency><groupId>org.junit.platform</groupId><artifactId>junit-platform-launcher</artifactId></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId></dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <dependencies>
          <dependency><groupId>org.codehaus.mojo</groupId><artifactId>extra-enforcer-rules</artifactId><version>1.12.1</version></dependency>
        </dependencies>
        <executions>
          <execution>
            <id>java-8</id>
            <goals><goal>enforce</goal></goals>
            <configuration>
              <skip>${quick}</skip>
              <rules>
                <enforceBytecodeVersion>
                  <maxJdkVersion>8</maxJdkVersion>
                  <!-- Only its package-info, which is never loaded, is newer. -->
                  <ignoreClasses><ignoreClass>*org.threeten.extra.*package-info</ignoreClass></ignoreClasses>
                  <ignoredScopes><scope>test</scope></ignoredScopes>
                </enforceBytecodeVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- What the module needs when it runs, for make-lib.sh. -->
          <execution>
            <id>jars</id>
            <phase>prepare-package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeArtifactIds>${spark.plugins}</excludeArtifactIds>
              <outputFile>${project.build.directory}/jars.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
