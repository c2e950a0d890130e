<?xml version="1.0" encoding="UTF-8"?>
<!-- The five steps as five nodes. The deploy command supplies coreJars, sparkJars and jvmOptions in config-default.xml,
     and on a cluster with Kerberos it adds the credentials. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="taruca-load-${jobName}">
  <parameters>
    <property><name>table</name></property>
    <property><name>jobName</name><value>job</value></property>
    <property><name>queue</name><value>default</value></property>
    <property><name>launcherMemory</name><value>2048</value></property>
    <property><name>launcherEnv</name><value>TARUCA=1</value></property>
  </parameters>

  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
    <configuration>
      <property><name>oozie.launcher.queue</name><value>${queue}</value></property>
      <property><name>oozie.launcher.memory.mb</name><value>${launcherMemory}</value></property>
      <property><name>oozie.launcher.env</name><value>${launcherEnv}</value></property>
      <property><name>oozie.launcher.javaopts</name><value>${jvmOptions}</value></property>
      <!-- Job properties do not reach a Java action by themselves. They are encoded because Oozie pastes them into XML. -->
      <!-- BEGIN generated properties. The deploy command writes them again, so put your own after the END. -->
      <property><name>taruca.loadId</name><value>${urlEncode(empty wf:conf('loadId') ? wf:id() : wf:conf('loadId'))}</value></property>
      <property><name>taruca.nameNode</name><value>${urlEncode(wf:conf('nameNode'))}</value></property>
      <property><name>taruca.table</name><value>${urlEncode(wf:conf('table'))}</value></property>
      <property><name>taruca.settings</name><value>${urlEncode(wf:conf('settings'))}</value></property>
      <property><name>taruca.input</name><value>${urlEncode(wf:conf('input'))}</value></property>
      <property><name>taruca.coordinatorAction</name><value>${urlEncode(wf:conf('coordinatorAction'))}</value></property>
      <property><name>taruca.overrides</name><value>${urlEncode(wf:conf('overrides'))}</value></property>
      <property><name>taruca.createExternalTable</name><value>${urlEncode(wf:conf('createExternalTable'))}</value></property>
      <property><name>taruca.createExternalTable_DQ</name><value>${urlEncode(wf:conf('createExternalTable_DQ'))}</value></property>
      <property><name>taruca.createExternalTable_OVT</name><value>${urlEncode(wf:conf('createExternalTable_OVT'))}</value></property>
      <property><name>taruca.environment</name><value>${urlEncode(wf:conf('environment'))}</value></property>
      <property><name>taruca.warehouse</name><value>${urlEncode(wf:conf('warehouse'))}</value></property>
      <property><name>taruca.Using_SPARK.active</name><value>${urlEncode(wf:conf('Using_SPARK.active'))}</value></property>
      <property><name>taruca.Using_SPARK.activeForHBASE</name><value>${urlEncode(wf:conf('Using_SPARK.activeForHBASE'))}</value></property>
      <property><name>taruca.Using_HIVE.active</name><value>${urlEncode(wf:conf('Using_HIVE.active'))}</value></property>
      <property><name>taruca.Using_HIVE.activeForHBASE</name><value>${urlEncode(wf:conf('Using_HIVE.activeForHBASE'))}</value></property>
      <property><name>taruca.HIVE_Setting</name><value>${urlEncode(wf:conf('HIVE_Setting'))}</value></property>
      <property><name>taruca.HIVE_Setting.file</name><value>${urlEncode(wf:conf('HIVE_Setting.file'))}</value></property>
      <property><name>taruca.IMPALA_Setting</name><value>${urlEncode(wf:conf('IMPALA_Setting'))}</value></property>
      <property><name>taruca.IMPALA_Setting.file</name><value>${urlEncode(wf:conf('IMPALA_Setting.file'))}</value></property>
      <property><name>taruca.engine</name><value>${urlEncode(wf:conf('engine'))}</value></property>
      <property><name>taruca.retention</name><value>${urlEncode(wf:conf('retention'))}</value></property>
      <property><name>taruca.force</name><value>${urlEncode(wf:conf('force'))}</value></property>
      <property><name>taruca.expectedColumn</name><value>${urlEncode(wf:conf('expectedColumn'))}</value></property>
      <property><name>taruca.expectedValue</name><value>${urlEncode(wf:conf('expectedValue'))}</value></property>
      <property><name>taruca.businessDate</name><value>${urlEncode(wf:conf('businessDate'))}</value></property>
      <property><name>taruca.feed</name><value>${urlEncode(wf:conf('feed'))}</value></property>
      <property><name>taruca.PARQUET_createExternalTableUsingSpark</name><value>${urlEncode(wf:conf('PARQUET_createExternalTableUsingSpark'))}</value></property>
      <property><name>taruca.PARQUET_createExternalTableUsingHive</name><value>${urlEncode(wf:conf('PARQUET_createExternalTableUsingHive'))}</value></property>
      <property><name>taruca.ORC_createExternalTableUsingSpark</name><value>${urlEncode(wf:conf('ORC_createExternalTableUsingSpark'))}</value></property>
      <property><name>taruca.ORC_createExternalTableUsingHive</name><value>${urlEncode(wf:conf('ORC_createExternalTableUsingHive'))}</value></property>
      <property><name>taruca.AVRO_createExternalTableUsingSpark</name><value>${urlEncode(wf:conf('AVRO_createExternalTableUsingSpark'))}</value></property>
      <property><name>taruca.AVRO_createExternalTableUsingHive</name><value>${urlEncode(wf:conf('AVRO_createExternalTableUsingHive'))}</value></property>
      <property><name>taruca.DELTA_createExternalTableUsingSpark</name><value>${urlEncode(wf:conf('DELTA_createExternalTableUsingSpark'))}</value></property>
      <property><name>taruca.DELTA_createExternalTableUsingHive</name><value>${urlEncode(wf:conf('DELTA_createExternalTableUsingHive'))}</value></property>
      <property><name>taruca.HBASE_createExternalTableUsingSpark</name><value>${urlEncode(wf:conf('HBASE_createExternalTableUsingSpark'))}</value></property>
      <property><name>taruca.HBASE_createExternalTableUsingHive</name><value>${urlEncode(wf:conf('HBASE_createExternalTableUsingHive'))}</value></property>
      <property><name>taruca.ICEBERG_createExternalTableUsingSpark</name><value>${urlEncode(wf:conf('ICEBERG_createExternalTableUsingSpark'))}</value></property>
      <property><name>taruca.ICEBERG_createExternalTableUsingHive</name><value>${urlEncode(wf:conf('ICEBERG_createExternalTableUsingHive'))}</value></property>
      <!-- END generated properties -->
    </configuration>
  </global>

  <start to="day-is-skipped"/>

  <!-- A coordinator comes to every day, and says if this one is a weekend or was loaded before it started. -->
  <decision name="day-is-skipped">
    <switch>
      <case to="end">${wf:conf('skipDay') eq 'true'}</case>
      <default to="validate-partitions"/>
    </switch>
  </decision>

  <action name="validate-partitions">
    <java>
      <configuration>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars},${sparkJars}</value></property>
        <property><name>oozie.credentials.skip</name><value>${wf:conf('tokensInEveryStep') ne 'true'}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.ValidatePartitionsMain</main-class>
      <capture-output/>
    </java>
    <ok to="anything-to-drop"/>
    <error to="failed"/>
  </action>

  <decision name="anything-to-drop">
    <switch>
      <case to="drop-partitions">${wf:actionData('validate-partitions')['drop'] eq 'true'}</case>
      <default to="write"/>
    </switch>
  </decision>

  <!-- From here on the steps take seconds, and the optimizing compiler would cost them more than it gives. -->
  <action name="drop-partitions">
    <java>
      <configuration>
        <property><name>oozie.launcher.javaopts</name><value>${jvmOptions} -XX:TieredStopAtLevel=1</value></property>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars},${wf:conf('sparkInEveryStep') eq 'true' or wf:conf('engine') eq 'spark' ? sparkJars : ''}</value></property>
        <property><name>oozie.credentials.skip</name><value>${wf:conf('tokensInEveryStep') ne 'true'}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.DropPartitionsMain</main-class>
    </java>
    <ok to="write"/>
    <error to="recover"/>
  </action>

  <action name="write">
    <java>
      <configuration>
        <property><name>oozie.launcher.javaopts</name><value>${jvmOptions} -XX:TieredStopAtLevel=1</value></property>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars},${wf:conf('sparkInEveryStep') eq 'true' or wf:conf('engine') eq 'spark' ? sparkJars : ''}</value></property>
        <property><name>oozie.credentials.skip</name><value>${wf:conf('tokensInEveryStep') ne 'true'}</value></property>
        <property><name>taruca.dropSkipped</name><value>${wf:actionData('validate-partitions')['drop'] ne 'true'}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.WriteMain</main-class>
    </java>
    <ok to="spark-is-on"/>
    <error to="recover"/>
  </action>

  <!-- A metadata step starts if validation found it on, or if a rerun has changed one of its flags since. -->
  <decision name="spark-is-on">
    <switch>
      <!-- Generated condition for Spark. The deploy command writes it again. -->
      <case to="create-metadata-spark">${wf:actionData('validate-partitions')['spark'] eq 'true'
        or trim(wf:conf('createExternalTable')) ne wf:actionData('validate-partitions')['createExternalTable']
        or trim(wf:conf('createExternalTable_DQ')) ne wf:actionData('validate-partitions')['createExternalTable_DQ']
        or trim(wf:conf('createExternalTable_OVT')) ne wf:actionData('validate-partitions')['createExternalTable_OVT']
        or trim(wf:conf('Using_SPARK.active')) ne wf:actionData('validate-partitions')['Using_SPARK.active']
        or trim(wf:conf('Using_SPARK.activeForHBASE')) ne wf:actionData('validate-partitions')['Using_SPARK.activeForHBASE']
        or trim(wf:conf('PARQUET_createExternalTableUsingSpark')) ne wf:actionData('validate-partitions')['PARQUET_createExternalTableUsingSpark']
        or trim(wf:conf('ORC_createExternalTableUsingSpark')) ne wf:actionData('validate-partitions')['ORC_createExternalTableUsingSpark']
        or trim(wf:conf('AVRO_createExternalTableUsingSpark')) ne wf:actionData('validate-partitions')['AVRO_createExternalTableUsingSpark']
        or trim(wf:conf('DELTA_createExternalTableUsingSpark')) ne wf:actionData('validate-partitions')['DELTA_createExternalTableUsingSpark']
        or trim(wf:conf('HBASE_createExternalTableUsingSpark')) ne wf:actionData('validate-partitions')['HBASE_createExternalTableUsingSpark']
        or trim(wf:conf('ICEBERG_createExternalTableUsingSpark')) ne wf:actionData('validate-partitions')['ICEBERG_createExternalTableUsingSpark']}</case>
      <default to="hive-is-on"/>
    </switch>
  </decision>

  <action name="create-metadata-spark">
    <java>
      <configuration>
        <property><name>oozie.launcher.javaopts</name><value>${jvmOptions} -XX:TieredStopAtLevel=1</value></property>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars},${sparkJars}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.CreateMetadataSparkMain</main-class>
    </java>
    <ok to="hive-is-on"/>
    <error to="hive-is-still-on"/>
  </action>

  <decision name="hive-is-on">
    <switch>
      <!-- Generated condition for Hive. The deploy command writes it again. -->
      <case to="create-metadata-hive">${wf:actionData('validate-partitions')['hive'] eq 'true'
        or trim(wf:conf('createExternalTable')) ne wf:actionData('validate-partitions')['createExternalTable']
        or trim(wf:conf('createExternalTable_DQ')) ne wf:actionData('validate-partitions')['createExternalTable_DQ']
        or trim(wf:conf('createExternalTable_OVT')) ne wf:actionData('validate-partitions')['createExternalTable_OVT']
        or trim(wf:conf('Using_HIVE.active')) ne wf:actionData('validate-partitions')['Using_HIVE.active']
        or trim(wf:conf('Using_HIVE.activeForHBASE')) ne wf:actionData('validate-partitions')['Using_HIVE.activeForHBASE']
        or trim(wf:conf('PARQUET_createExternalTableUsingHive')) ne wf:actionData('validate-partitions')['PARQUET_createExternalTableUsingHive']
        or trim(wf:conf('ORC_createExternalTableUsingHive')) ne wf:actionData('validate-partitions')['ORC_createExternalTableUsingHive']
        or trim(wf:conf('AVRO_createExternalTableUsingHive')) ne wf:actionData('validate-partitions')['AVRO_createExternalTableUsingHive']
        or trim(wf:conf('DELTA_createExternalTableUsingHive')) ne wf:actionData('validate-partitions')['DELTA_createExternalTableUsingHive']
        or trim(wf:conf('HBASE_createExternalTableUsingHive')) ne wf:actionData('validate-partitions')['HBASE_createExternalTableUsingHive']
        or trim(wf:conf('ICEBERG_createExternalTableUsingHive')) ne wf:actionData('validate-partitions')['ICEBERG_createExternalTableUsingHive']}</case>
      <default to="end"/>
    </switch>
  </decision>

  <action name="create-metadata-hive">
    <java>
      <configuration>
        <property><name>oozie.launcher.javaopts</name><value>${jvmOptions} -XX:TieredStopAtLevel=1</value></property>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.CreateMetadataHiveMain</main-class>
    </java>
    <ok to="end"/>
    <error to="failed"/>
  </action>

  <!-- Spark's failure must not leave Hive behind too. The workflow fails afterwards. -->
  <decision name="hive-is-still-on">
    <switch>
      <case to="still-create-metadata-hive">${wf:actionData('validate-partitions')['hive'] eq 'true'}</case>
      <default to="failed"/>
    </switch>
  </decision>

  <action name="still-create-metadata-hive">
    <java>
      <configuration>
        <property><name>oozie.launcher.javaopts</name><value>${jvmOptions} -XX:TieredStopAtLevel=1</value></property>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.CreateMetadataHiveMain</main-class>
    </java>
    <ok to="failed"/>
    <error to="failed"/>
  </action>

  <action name="recover">
    <java>
      <configuration>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars}</value></property>
        <property><name>oozie.credentials.skip</name><value>${wf:conf('tokensInEveryStep') ne 'true'}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.RecoverMain</main-class>
    </java>
    <ok to="failed"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
