<?xml version="1.0" encoding="UTF-8"?>
<!-- Waits for a day's done-flag, then loads that day. It declares no output events: a rerun would delete those folders. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.4" name="taruca-daily-${jobName}"
                 frequency="${every eq 'month' ? coord:months(1) : coord:days(1)}"
                 start="${start}" end="${end}" timezone="${timeZone}">
  <parameters>
    <property><name>input</name></property>
    <property><name>doneFlag</name></property>
    <property><name>jobName</name><value>job</value></property>
    <property><name>workflow</name><value>load</value></property>
    <property><name>timeoutMinutes</name><value>1440</value></property>
    <property><name>daysAwaited</name><value>366</value></property>
    <property><name>every</name><value>day</value></property>
    <property><name>oozieOffset</name><value>Z</value></property>
  </parameters>
  <controls>
    <timeout>${timeoutMinutes}</timeout>
    <concurrency>1</concurrency>
    <execution>FIFO</execution>
    <!-- How many days may wait at once. With 1, a day is not awaited until the day before it has come or timed out. -->
    <throttle>${daysAwaited}</throttle>
  </controls>
  <datasets>
    <!-- Oozie fills a template in its processing zone, and every zone is a whole number of quarter hours from that. -->
    <dataset name="flags" frequency="15" initial-instance="1971-01-01T00:00${oozieOffset}"
             timezone="GMT${oozieOffset eq 'Z' ? '' : oozieOffset}">
      <uri-template>${doneFlag}</uri-template>
      <done-flag/>
    </dataset>
  </datasets>
  <input-events>
    <!-- Moving the run's time by its zone's offset gives the instance that has the local date. A day that is skipped gets
         none: a weekend, or a day or month named by a job property such as skip-2017-05-01=true. A cron frequency cannot
         leave out weekends, since it follows Oozie's zone and not the feed's. -->
    <data-in name="flag" dataset="flags">
      <instance>${(every eq 'weekday' and coord:formatTime(coord:current(0 - coord:tzOffset() / 15), 'u') ge '6')
        or coord:conf(coord:formatTime(coord:current(0 - coord:tzOffset() / 15), "'skip'-yyyy-MM")) eq 'true'
        or coord:conf(coord:formatTime(coord:current(0 - coord:tzOffset() / 15), "'skip'-yyyy-MM-dd")) eq 'true'
        ? '' : coord:current(0 - coord:tzOffset() / 15)}</instance>
    </data-in>
  </input-events>
  <action>
    <workflow>
      <app-path>${tarucaRoot}/workflows/${workflow}</app-path>
      <configuration>
        <property><name>businessDate</name><value>${coord:formatTime(coord:dateTzOffset(coord:nominalTime(), timeZone), 'yyyy-MM-dd')}</value></property>
        <property><name>expectedValue</name><value>${coord:formatTime(coord:dateTzOffset(coord:nominalTime(), timeZone), 'yyyy-MM-dd')}</value></property>
        <property><name>coordinatorAction</name><value>${coord:actionId()}</value></property>
        <property><name>skipDay</name><value>${empty coord:dataIn('flag')}</value></property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
