<?xml version="1.0" encoding="UTF-8"?>
<!-- Waits for a day's done-flag, then loads that day. It declares no output events: a rerun would delete those folders. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.4" name="taruca-daily-${jobName}"
                 frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="${timeZone}">
  <parameters>
    <property><name>input</name></property>
    <property><name>doneFlag</name></property>
    <property><name>jobName</name><value>job</value></property>
    <property><name>workflow</name><value>load</value></property>
    <property><name>timeoutMinutes</name><value>1440</value></property>
    <property><name>daysAwaited</name><value>12</value></property>
  </parameters>
  <controls>
    <timeout>${timeoutMinutes}</timeout>
    <concurrency>1</concurrency>
    <execution>FIFO</execution>
    <!-- With 1, a day is not even awaited until the day before it has come or timed out. -->
    <throttle>${daysAwaited}</throttle>
  </controls>
  <datasets>
    <!-- Oozie fills a template in UTC, and every zone is a whole number of quarter hours from UTC. -->
    <dataset name="flags" frequency="15" initial-instance="2000-01-01T00:00Z" timezone="UTC">
      <uri-template>${doneFlag}</uri-template>
      <done-flag/>
    </dataset>
  </datasets>
  <input-events>
    <!-- Moving the run's time by its zone's offset gives the instance whose UTC date is the local date. -->
    <data-in name="flag" dataset="flags">
      <instance>${coord:current(0 - coord:tzOffset() / 15)}</instance>
    </data-in>
  </input-events>
  <action>
    <workflow>
      <app-path>${tarucaRoot}/workflows/${workflow}</app-path>
      <configuration>
        <property><name>businessDate</name><value>${coord:formatTime(coord:dateTzOffset(coord:nominalTime(), timeZone), 'yyyy-MM-dd')}</value></property>
        <property><name>expectedValue</name><value>${coord:formatTime(coord:dateTzOffset(coord:nominalTime(), timeZone), 'yyyy-MM-dd')}</value></property>
        <property><name>coordinatorAction</name><value>${coord:actionId()}</value></property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
