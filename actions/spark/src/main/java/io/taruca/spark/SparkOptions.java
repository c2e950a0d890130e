package io.taruca.spark;

import static java.util.stream.Collectors.joining;

import io.taruca.common.ContainerMemory;
import io.taruca.common.Libraries;
import io.taruca.common.Machine;
import io.taruca.config.Settings;
import io.taruca.engine.Host;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.table.TableFormat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** The settings of a Spark session: Taruca's defaults, then the user's, then what Taruca depends on. */
final class SparkOptions {
    private static final String MASTER = "spark.master";
    private static final String TAGS = "spark.yarn.tags";
    private static final int CORES_AN_EXECUTOR = 2;

    private final Settings settings;
    private final Map<String, String> stated;
    private final Map<String, String> options = new TreeMap<>();

    /** {@code temporary} is for this session alone. */
    SparkOptions(Settings settings, FileSystems fileSystems, Path temporary) throws IOException {
        Location warehouse = fileSystems.locateOnCluster(settings.warehouse());
        this.settings = settings;
        this.stated = settings.spark();
        options.put("spark.ui.enabled", "false");
        options.put("spark.app.name", "taruca");
        options.put("spark.sql.catalogImplementation", "hive");
        options.put(
                "spark.hadoop.hive.downloaded.resources.dir",
                temporary.resolve("hive").toString());
        options.put("spark.authenticate", "true");
        // A table that a rule reads is usually small enough to broadcast.
        options.put("spark.sql.autoBroadcastJoinThreshold", String.valueOf(Math.min(64L << 20, Machine.HEAP / 128)));

        for (TableFormat format : TableFormat.installed()) {
            options.putAll(format.sparkOptions(settings, fileSystems));
        }

        options.put("spark.redaction.regex", "(?i)secret|password|token|access[.]?key|credential|authorization");
        options.put("spark.sql.session.timeZone", settings.timestampZone().getId());
        options.put(
                "spark.sql.warehouse.dir",
                warehouse.child(Settings.DATABASES_FOLDER).uri());
        options.put(
                "spark.hadoop.hive.metastore.client.socket.timeout",
                Math.max(1, settings.retry().timeout().toMillis() / 1000) + "s");
        // Taruca pauses and tries again itself.
        options.put("spark.hadoop.hive.metastore.connect.retries", "1");
        options.put("spark.hadoop.hive.metastore.client.connect.retry.delay", "0s");
    }

    SparkOptions with(Map<String, String> defaults) {
        options.putAll(defaults);
        return this;
    }

    Map<String, String> local() {
        options.put(MASTER, "local[" + Machine.THREADS + "]");
        options.put("spark.sql.shuffle.partitions", String.valueOf(4 * Machine.THREADS));
        // Nothing crosses a network.
        options.put("spark.shuffle.compress", "false");
        if (!stated.getOrDefault(MASTER, "local").startsWith("local")) {
            stated.remove(MASTER);
        }
        stated.put("spark.driver.host", "127.0.0.1");
        stated.put("spark.driver.bindAddress", "127.0.0.1");
        return finish();
    }

    Map<String, String> onCluster(Host host, int executors) {
        String java =
                "-XX:+IgnoreUnrecognizedVMOptions " + Libraries.CONTAINER_LOGGING + " " + ContainerMemory.JAVA_OPTIONS;
        options.put(MASTER, "yarn");
        options.put("spark.executor.instances", String.valueOf(executors));
        options.put("spark.executor.cores", String.valueOf(CORES_AN_EXECUTOR));
        options.put("spark.executor.memory", "2g");
        options.put("spark.yarn.maxAppAttempts", "1");
        options.put("spark.yarn.report.interval", "200ms");
        // Spark 3.5 has no default options for the application master.
        stated.merge("spark.yarn.am.extraJavaOptions", java, (own, ours) -> ours + " " + own);
        // Spark's ORC reader takes its zone from the JVM, and Taruca's writers divide memory by the cores that it
        // reports.
        options.put(
                "spark.executor.defaultJavaOptions",
                java + " -XX:+UseParallelGC -Duser.timezone="
                        + settings.jvmZone().getID() + " -XX:ActiveProcessorCount="
                        + stated.getOrDefault("spark.executor.cores", String.valueOf(CORES_AN_EXECUTOR)));
        options.put("spark.yarn.jars", jarsOfThisProcess());
        options.putAll(host.yarnOptions());
        if (options.containsKey(TAGS)) {
            stated.merge(TAGS, options.get(TAGS), (own, workflow) -> own + "," + workflow);
        }
        return finish();
    }

    /** For the catalog, or for a session on a context that is on a cluster already. */
    Map<String, String> onAnyCluster() {
        return finish();
    }

    private static String jarsOfThisProcess() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .map(jar -> new File(jar).toURI().toString())
                .collect(joining(","));
    }

    private Map<String, String> finish() {
        options.putAll(stated);
        options.put("spark.sql.variable.substitute", "false");
        options.put("spark.sql.parser.escapedStringLiterals", "false");
        options.put("spark.sql.datetime.java8API.enabled", "true");
        options.put("spark.sql.files.ignoreMissingFiles", "false");
        options.put("spark.sql.files.ignoreCorruptFiles", "false");
        return options;
    }
}
