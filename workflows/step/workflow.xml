<?xml version="1.0" encoding="UTF-8"?>
<!-- One step of any load, or with step=load all five, in one launcher. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="taruca-step-${jobName}">
  <parameters>
    <property><name>table</name></property>
    <property><name>step</name><value>load</value></property>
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
      <default to="step"/>
    </switch>
  </decision>

  <action name="step">
    <java>
      <configuration>
        <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars},${wf:conf('sparkInEveryStep') eq 'true' or wf:conf('engine') eq 'spark' or not (step eq 'drop-partitions' or step eq 'write' or step eq 'create-metadata-hive') ? sparkJars : ''}</value></property>
        <property><name>oozie.credentials.skip</name><value>${wf:conf('tokensInEveryStep') ne 'true' and (step eq 'validate-partitions' or step eq 'drop-partitions' or step eq 'write')}</value></property>
        <property><name>taruca.step</name><value>${urlEncode(step)}</value></property>
      </configuration>
      <main-class>io.taruca.oozie.StepMain</main-class>
    </java>
    <ok to="end"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
