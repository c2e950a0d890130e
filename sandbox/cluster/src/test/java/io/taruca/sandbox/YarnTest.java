package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.testing.MessyDelivery;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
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
        Warehouse spark = onYarn(table()).set("column.id.onViolation", "error");

        Warehouse.Result refused = spark.run("submit", "--wait", "--load-id", "A", dir.resolve("A.csv"));

        assertThat(refused.failedWith(ErrorCode.KEY_DUPLICATE))
                .startsWith(error.lines().findFirst().orElseThrow().replaceFirst("'.*'", "[value]"));
        assertThat(Cluster.launcherLog(Cluster.jobOf(refused))).contains("Starting Spark on the cluster");
        assertThat(report(spark)).hasSizeGreaterThan(500).isEqualTo(report(embedded));
    }

    @Test
    void executorsReadOrcInAZoneThatIsAnOffset() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.merging("t timestamp"))
                .set("Using_SPARK.active", false)
                .set("format", "orc")
                .set("timestampZone", "UTC-3");
        table.load("p,t\na,2020-01-01 12:00:00\n").succeeded();
        onYarn(table)
                .set("spark.executor.instances", 1)
                .run("submit", "--wait", "--load-id", "B", "--step", "load", dir.resolve("input.csv"))
                .succeeded();
        assertThat(table.history("B").get("rowsUnchanged").asInt()).isEqualTo(1);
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
