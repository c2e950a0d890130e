<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.taruca</groupId>
  <artifactId>taruca</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>Taruca</name>
  <description>Oozie actions that load daily files into partitioned external tables</description>

  <modules>
    <module>actions</module>
    <module>package</module>
    <!-- The sandbox's tests run the package and the benchmarks. -->
    <module>bench</module>
    <module>sandbox</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
    <spark.version>3.5.9</spark.version>
    <hadoop.version>3.3.6</hadoop.version>
    <oozie.version>5.2.1</oozie.version>
    <hive.server.version>3.1.3</hive.server.version>
    <hbase.version>2.6.4-hadoop3</hbase.version>
    <aws.version>1.12.797</aws.version>
    <immutables.version>2.12.2</immutables.version>
    <excludedGroups>release</excludedGroups>
    <unseeded>false</unseeded>
    <!-- The cluster's tests start hundreds of JVMs, which spend much of their short lives on verifying the same classes. -->
    <verifier>-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote</verifier>
    <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.*</errorprone>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit.jupiter</groupId>
        <artifactId>junit-jupiter</artifactId>
        <version>5.14.1</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>org.junit.platform</groupId>
        <artifactId>junit-platform-launcher</artifactId>
        <version>1.14.1</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik</artifactId>
        <version>1.9.3</version>
        <scope>test</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-clean-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.11.0</version></plugin>
        <plugin><artifactId>maven-enforcer-plugin</artifactId><version>3.7.0</version></plugin>
        <plugin><groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.6.4</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <annotationProcessorPaths>
              <path><groupId>org.immutables</groupId><artifactId>value</artifactId><version>${immutables.version}</version></path>
            </annotationProcessorPaths>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <argLine>-Xmx3g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "@${maven.multiModuleProjectDirectory}/actions/core/src/main/resources/io/taruca/jvm.options"</argLine>
            <!-- No test may reach a developer's own cluster. -->
            <excludedEnvironmentVariables>HADOOP_CONF_DIR,HIVE_CONF_DIR,HBASE_CONF_DIR,KRB5CCNAME,TARUCA_OPTS</excludedEnvironmentVariables>
            <environmentVariables><AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED></environmentVariables>
            <!-- What tests print is in target/surefire-reports. -->
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
            <systemPropertyVariables>
              <log4j2.configurationFile>classpath:io/taruca/log4j2.properties</log4j2.configurationFile>
              <taruca.home>${maven.multiModuleProjectDirectory}</taruca.home>
              <taruca.lib>${maven.multiModuleProjectDirectory}/actions/target/lib</taruca.lib>
              <taruca.version>${project.version}</taruca.version>
              <taruca.unseeded>${unseeded}</taruca.unseeded>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.database=
                jqwik.reporting.onlyfailures=true
                junit.jupiter.execution.timeout.default=8m
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <palantirJavaFormat><version>2.103.0</version></palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the tests that repeat another test with further formats, settings and files, and gives properties new seeds. -->
    <profile>
      <id>release</id>
      <properties><excludedGroups/><unseeded>true</unseeded><verifier/></properties>
    </profile>
    <!-- Formatter, linter and null checker. On unless -Dquick is given, as the launcher does. -->
    <profile>
      <id>checks</id>
      <activation><property><name>!quick</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution><phase>validate</phase><goals><goal>check</goal></goals></execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:rawtypes,unchecked</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.12.10</version></path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.taruca -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
