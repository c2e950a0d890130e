package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.testing.MessyDelivery;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The Spark engine on YARN, started from a workflow's Java action. */
@EnabledOnOs(OS.LINUX)
class YarnTest {
    private static final String MESSY = MessyDelivery.text(150_000);

    @TempDir
    Path dir;

    @BeforeEach
    void awaitEarlierApplications() throws Exception {
        Cluster.await("earlier applications to end", YarnTest::sparkHasEnded);
    }

    private static boolean sparkHasEnded() {
        return running("ExecutorLauncher").isEmpty() && executors().isEmpty();
    }

    private Warehouse table() throws IOException {
        return Cluster.table(dir, MessyDelivery.DEFINITION).set("Using_SPARK.active", false);
    }

    private static Warehouse onYarn(Warehouse table) {
        return table.set("engine", "spark")
                .set("spark.executor.cores", 1)
                .set("spark.executor.memory", "600m")
                .set("spark.sql.files.maxPartitionBytes", "400k");
    }

    private static List<ProcessHandle> running(String mainClass) {
        return Cluster.SANDBOX.processes().stream()
                .flatMap(ProcessHandle::descendants)
                .filter(process -> process.info().command().orElse("").endsWith("java")
                        && commandLine(process).contains(mainClass))
                .toList();
    }

    /** The JDK gives only the start of a long command line. */
    private static String commandLine(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"), ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }

    private static List<ProcessHandle> executors() {
        return running("YarnCoarseGrainedExecutorBackend");
    }

    @Test
    void twoExecutorsGiveTheEmbeddedEnginesRowsThoughOneIsKilled() throws Exception {
        Warehouse embedded = table();
        embedded.load("A", MESSY).succeeded();
        Warehouse spark = onYarn(table()).set("spark.scheduler.minRegisteredResourcesRatio", 1);

        String job = Cluster.jobOf(spark.run("submit", "--load-id", "A", "--step", "load", dir.resolve("A.csv"))
                .succeeded());
        Cluster.await("two executors", () -> executors().size() == 2 || Cluster.hasEnded(job));
        List<ProcessHandle> executors = executors();
        Location staging = spark.location().child("_taruca/staging");
        Cluster.await(
                "the first data file",
                () -> staging.fileSizes().keySet().stream().anyMatch(path -> path.endsWith(".parquet"))
                        || Cluster.hasEnded(job));
        assertThat(executors).hasSize(2);
        executors.get(0).destroyForcibly();
        Cluster.awaitSuccess(job);

        assertThat(Cluster.launcherLog(job)).containsPattern("Lost executor|ExecutorLostFailure");
        assertThat(spark.rows()).hasSizeGreaterThan(140_000).isEqualTo(embedded.rows());
        assertThat(spark.rows(TableRole.QUALITY)).isNotEmpty().isEqualTo(embedded.rows(TableRole.QUALITY));
        assertThat(spark.files()).hasSameSizeAs(embedded.files());
    }

    @Test
    void refusedDataGivesTheEmbeddedEnginesErrorAndReport() throws Exception {
        Warehouse embedded = table().set("column.id.onViolation", "error");
        String error = embedded.load("A", MESSY).failedWith(ErrorCode.KEY_DUPLICATE);
        Warehouse spark = onYarn(table()).set("column.id.onViolation", "error").set("spark.executor.instances", 1);

        Warehouse.Result refused = spark.run("submit", "--wait", "--load-id", "A", dir.resolve("A.csv"));

        assertThat(refused.failedWith(ErrorCode.KEY_DUPLICATE))
                .startsWith(error.lines().findFirst().orElseThrow().replaceFirst("'.*'", "[value]"));
        assertThat(Cluster.launcherLog(Cluster.jobOf(refused))).contains("Starting Spark on the cluster");
        assertThat(report(spark)).hasSizeGreaterThan(500).isEqualTo(report(embedded));
    }

    /** Keys in eight partitions, every hundredth of which is changed to {@code version} and moved by as many. */
    private static String masterRows(int keys, int version) {
        return IntStream.range(0, keys)
                .mapToObj(key -> {
                    int own = key % 100 == 0 ? version : 0;
                    return key + "," + (key + own) % 8 + ",2020-01-01 12:00:0" + own + "\n";
                })
                .collect(joining("", "p,r,t\n", ""));
    }

    @Tag("release")
    @Test
    void twoExecutorsDeriveFilterAndMergeOrcInAZoneThatIsAnOffset() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.merging("r int", "t timestamp", "place varchar(30)"))
                .set("Using_SPARK.active", false)
                .set("format", "orc")
                .set("timestampZone", "UTC-3")
                .set("mode", "scd2")
                .set("orderBy", "t")
                .set("column.place.expression", "concat(p, '/', r, ' at ', hour(t))")
                .set("input.filter", "p != '2005'")
                .set("rule.all.scope", "load")
                .set("rule.all.check", "count(*) in (2000, 2009)")
                .set("column.r.partition.position", 1);
        table.load(masterRows(2000, 0)).succeeded();
        Path events = Files.createDirectory(dir.resolve("events"));

        onYarn(table)
                .set("spark.scheduler.minRegisteredResourcesRatio", 1)
                .set("spark.eventLog.enabled", true)
                .set("spark.eventLog.dir", events.toUri())
                .run("submit", "--wait", "--load-id", "B", "--step", "load", table.file("b.csv", masterRows(2010, 1)))
                .succeeded();

        JsonNode load = table.history("B");
        assertThat(Stream.of("rowsInserted", "rowsUpdated", "rowsUnchanged", "rowsFiltered")
                        .map(count -> load.get(count).asInt()))
                .containsExactly(9, 20, 1980, 1);

        assertThat(executorsOfTasks(events)).containsExactlyInAnyOrder("1", "2");
        // The embedded engine derives the same values, and finds each row as the input has it.
        table.set("engine", "embedded");
        assertThat(table.load(masterRows(2010, 1)).status()).isEqualTo("skipped");
    }

    private static Set<String> executorsOfTasks(Path events) throws IOException {
        Set<String> executors = new HashSet<>();
        try (Stream<Path> logs = Files.list(events)) {
            for (Path log :
                    logs.filter(path -> !path.toString().endsWith(".crc")).toList()) {
                for (String line : Files.readAllLines(log)) {
                    if (line.contains("\"SparkListenerTaskEnd\"")) {
                        executors.add(Json.MAPPER
                                .readTree(line)
                                .at("/Task Info/Executor ID")
                                .asText());
                    }
                }
            }
        }
        return executors;
    }

    private static List<String> report(Warehouse table) throws IOException {
        return new Journal(table.location())
                .rejectedRows("A")
                .readText()
                .lines()
                .sorted()
                .toList();
    }

    @Test
    void killingTheWorkflowEndsItsSparkApplication() throws Exception {
        Warehouse table = onYarn(table());
        String job =
                Cluster.jobOf(table.run("submit", table.file("A.csv", MESSY)).succeeded());
        Cluster.await(
                "Spark's application master", () -> !running("ExecutorLauncher").isEmpty());

        Cluster.oozie().kill(job);

        Cluster.await("its end", YarnTest::sparkHasEnded);
        assertThat(Cluster.yarnApplications())
                .filteredOn(application -> application.getApplicationType().equals("SPARK"))
                .last()
                .satisfies(application ->
                        assertThat(application.getYarnApplicationState()).hasToString("KILLED"));
        assertThat(table.files()).isEmpty();
    }
}
