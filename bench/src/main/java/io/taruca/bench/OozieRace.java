package io.taruca.bench;

import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.AuthOozieClient;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowJob;

/** Taruca's workflows beside a workflow of one action that runs the Spark job, from submission to end, in the sandbox. */
final class OozieRace {
    private static final String WORKFLOW = """
            <workflow-app xmlns="uri:oozie:workflow:1.0" name="spark-peer">
              <global><resource-manager>${resourceManager}</resource-manager><name-node>${nameNode}</name-node></global>
              <start to="job"/>
              <action name="job">
                <java>
                  <configuration>
                    <property><name>oozie.launcher.oozie.libpath</name><value>${coreJars},${sparkJars}</value></property>
                    <property><name>oozie.launcher.memory.mb</name><value>${launcherMemory}</value></property>
                    <property><name>oozie.launcher.javaopts</name><value>${peerOptions}</value></property>
                  </configuration>
                  <main-class>%s</main-class>
                  <arg>${job}</arg><arg>parquet</arg><arg>${schema}</arg><arg>${input}</arg><arg>${output}</arg>
                </java>
                <ok to="end"/>
                <error to="failed"/>
              </action>
              <kill name="failed"><message>${wf:errorMessage('job')}</message></kill>
              <end name="end"/>
            </workflow-app>
            """.formatted(SparkPeer.class.getName());

    private final Data data;
    private final Path work;
    private final Playground sandbox;
    private final Location folder;

    OozieRace(Data data, Path work, Playground sandbox) throws IOException {
        this.data = data;
        this.work = work;
        this.sandbox = sandbox;
        this.folder = sandbox.hdfs("/bench/" + sandbox.run());
    }

    /** The first round is on a small input and is not timed: it fills YARN's cache of jars, and gives each load something to replace. */
    void run(Path cache, int rounds) throws Exception {
        Path table = Files.writeString(work.resolve("table.properties"), data.definition(Data.REPLACING));
        Properties deployed = new Properties();
        deployed.load(new StringReader(sandbox.taruca("deploy", "--table", table)));
        Properties peer = deployPeer(deployed);
        String small = upload(data.withRows(10_000).generateIn(cache), "small");
        String large = upload(data.generateIn(cache), "large");
        for (boolean catalog : List.of(false, true)) {
            Map<String, List<String>> options = new LinkedHashMap<>();
            options.put("Taruca, step=load", List.of("--step=load", "-DUsing_SPARK.active=" + catalog));
            options.put(
                    catalog ? "Taruca, five nodes, Hive too" : "Taruca, three nodes",
                    List.of("-DUsing_SPARK.active=" + catalog, "-DUsing_HIVE.active=" + catalog));
            Timings timings = new Timings();
            Set<String> tables = new TreeSet<>();
            for (int round = 0; round <= rounds; round++) {
                String input = round == 0 ? small : large;
                Timings kept = round == 0 ? new Timings() : timings;
                for (var runner : options.entrySet()) {
                    String name = sandbox.run()
                            + runner.getKey().replaceAll("\\W", "").toLowerCase(Locale.ROOT)
                            + catalog;
                    List<Object> line = new ArrayList<>(List.of(
                            "submit",
                            "--wait",
                            "--table",
                            table,
                            "-Dname=" + name,
                            "-Dlocation=" + folder.child(name).uri(),
                            input));
                    line.addAll(runner.getValue());
                    kept.measure(runner.getKey(), () -> sandbox.taruca(line.toArray()));
                    tables.add("parquet=" + folder.child(name).uri());
                }
                kept.measure("Spark, one action", () -> runPeer(peer, catalog ? "catalog" : "overwrite", input));
                tables.add("parquet="
                        + folder.child("peer" + catalog).child(Race.TABLE).uri());
            }
            System.out.println("\noozie, " + (catalog ? "registered" : "files only") + " ("
                    + Checksums.agree(data, List.copyOf(tables), work) + ")");
            Stream.concat(options.keySet().stream(), Stream.of("Spark, one action"))
                    .forEach(name -> System.out.println(timings.line(name, "Taruca, step=load")));
        }
        folder.delete();
    }

    private String upload(Path local, String name) throws IOException {
        Location target = folder.child(name).makeFolders().child("part0.csv");
        new Location(new LocalFileIO(), local.resolve("part0.csv").toString()).copyTo(target);
        return target.uri();
    }

    /** The peer gets Taruca's jars, memory and Java options, without the cap on the young generation. */
    private Properties deployPeer(Properties deployed) throws IOException {
        Location application = folder.child("peer");
        application.child("workflow.xml").replaceText(WORKFLOW);
        new Location(
                        new LocalFileIO(),
                        Processes.HOME.resolve("bench/target/taruca-bench.jar").toString())
                .copyTo(application.child("lib").makeFolder().child("bench.jar"));
        Configuration defaults = new Configuration(false);
        defaults.addResource(sandbox.locate(deployed.getProperty("tarucaRoot"))
                .child("workflows/load/config-default.xml")
                .open());
        Properties job = new Properties();
        job.putAll(deployed);
        defaults.forEach(entry -> job.setProperty(entry.getKey(), entry.getValue()));
        job.setProperty(
                "peerOptions",
                job.getProperty("jvmOptions").replaceFirst("-XX:MaxNewSize=\\w+", "")
                        + " -Duser.timezone=UTC -Dspark.hadoop.hive.metastore.uris="
                        + sandbox.setting("spark.hadoop.hive.metastore.uris"));
        job.setProperty(OozieClient.APP_PATH, application.uri());
        job.setProperty("schema", data.schemaArgument());
        return job;
    }

    private void runPeer(Properties job, String kind, String input) throws Exception {
        job.setProperty("job", kind);
        job.setProperty("input", input);
        job.setProperty("output", folder.child("peer" + kind.equals("catalog")).uri());
        OozieClient oozie = new AuthOozieClient(sandbox.setting("oozie.url"));
        String id = oozie.run(job);
        while (oozie.getJobInfo(id).getEndTime() == null) {
            Thread.sleep(300);
        }
        if (oozie.getJobInfo(id).getStatus() != WorkflowJob.Status.SUCCEEDED) {
            throw new IOException("the peer's workflow " + id + " failed");
        }
    }
}
