<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>bin</id>
  <formats><format>tar.gz</format></formats>
  <files>
    <file><source>../bin/taruca</source><outputDirectory>bin</outputDirectory><fileMode>0755</fileMode></file>
    <file><source>../README.md</source></file>
    <file><source>../CHANGELOG.md</source></file>
    <file><source>target/THIRD-PARTY.txt</source></file>
    <file><source>target/taruca.bash</source><outputDirectory>completion</outputDirectory></file>
  </files>
  <fileSets>
    <fileSet><directory>../config</directory><outputDirectory>config</outputDirectory></fileSet>
    <fileSet><directory>../docs</directory><outputDirectory>docs</outputDirectory></fileSet>
    <fileSet>
      <directory>../workflows</directory>
      <outputDirectory>workflows</outputDirectory>
      <excludes><exclude>**/__pycache__/**</exclude></excludes>
    </fileSet>
    <fileSet><directory>../actions/target/lib</directory><outputDirectory>lib</outputDirectory></fileSet>
    <fileSet>
      <directory>../actions/core/src/main/resources/io/taruca</directory>
      <outputDirectory>lib</outputDirectory>
      <includes><include>*.options</include></includes>
    </fileSet>
  </fileSets>
</assembly>
