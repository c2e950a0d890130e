package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    private static final String IN_HBASE =
            "database = db\nname = t\ntype = transaction\nformat = hbase\ncolumns = id, v\ncolumn.id.primaryKey = true\n";

    @TempDir
    Path dir;

    private static List<String> outcomes(Warehouse.Result result) {
        return result.out()
                .lines()
                .map(line -> line.replaceFirst("^(\\w+) +(\\w+).*", "$2 $1"))
                .toList();
    }

    private static int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static List<String> namesIn(Location folder) throws IOException {
        return folder.list().stream().map(FileInfo::name).toList();
    }

    private static WorkflowJob trialOf(Warehouse.Result check) throws Exception {
        return Cluster.oozie().getJobInfo(check.err().replaceFirst("(?s).*the trial workflow (\\S+).*", "$1"));
    }

    private Warehouse withoutCatalogs() throws IOException {
        return Cluster.table(dir, Warehouse.sales()).set("Using_SPARK.active", false);
    }

    @Test
    void aSoundClusterPassesBeforeAnyDeployAndNothingIsLeftOnIt() throws Exception {
        Location site = Cluster.hdfs("/first-day").makeFolders();
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_HIVE.active", true)
                .set("warehouse", site.child("warehouse").uri())
                .set("oozie.deployFolder", "/first-day/apps/taruca");

        Warehouse.Result check = table.run("check");

        assertThat(outcomes(check))
                .as(check.out())
                .containsExactly(
                        "definition ok",
                        "storage ok",
                        "Oozie ok",
                        "metastore ok",
                        "HiveServer2 ok",
                        "HBase skipped",
                        "Iceberg skipped",
                        "launcher ok",
                        "launcher ok",
                        "launcher ok",
                        "launcher ok",
                        "jars skipped");
        assertThat(check.succeeded().out()).containsPattern("write: may lock .*Java \\d.*Hadoop 3");
        assertThat(trialOf(check).getActions())
                .filteredOn(node -> node.getType().equals("java")
                        && node.getConf().matches("(?s).*libpath</name>\\s*<value>[^<]*/lib/spark-.*"))
                .extracting(WorkflowAction::getName)
                .containsExactlyInAnyOrder("validate-partitions", "create-metadata-spark");
        assertThat(namesIn(site)).isEmpty();
        assertThat(Cluster.has(table, CatalogKind.HIVE, "")).isFalse();
        assertThat(outcomes(Cluster.table(dir, IN_HBASE)
                        .set("oozie.url", "")
                        .run("check")
                        .succeeded()))
                .contains("metastore skipped", "HBase ok", "launcher skipped");
    }

    @Tag("release")
    @Test
    void aTrialChangesNoDeploymentOrTableAndWarnsOfOtherJars() throws Exception {
        Warehouse table = withoutCatalogs().set("oozie.deployFolder", "/apps/checked");
        table.run("load", Warehouse.salesFiles().get(0)).succeeded();
        table.run("deploy").succeeded();
        Location root = Cluster.hdfs("/apps/checked");
        List<Object> before = List.of(root.fileSizes(), namesIn(root), table.files(), namesIn(table.location()));

        assertThat(table.set("engine", "spark").run("check").succeeded().out())
                .containsPattern("ok +launcher +validate-partitions: .*with Spark")
                .containsPattern("ok +jars");
        assertThat(List.of(root.fileSizes(), namesIn(root), table.files(), namesIn(table.location())))
                .isEqualTo(before);

        for (String file : root.fileSizes().keySet()) {
            if (file.endsWith("/config-default.xml")) {
                String current = root.plus(file).readText();
                root.plus(file)
                        .replaceText(current.replaceAll("taruca-core-\\w+", "actions-0")
                                .replace("deployedRelease", "unknown"));
            }
        }
        assertThat(table.unset("engine").run("check").succeeded().out())
                .containsPattern("warning +jars +.*0.1.0, older than .*taruca deploy");
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource({
        "oozie.javaHome, /no/java, its launcher died: .*/no/java/bin/java: No such file.*Cure: Check that oozie.javaHome",
        "oozie.queue, nowhere, Oozie cannot start it: .*unknown queue.*Cure: Set oozie.queue",
        "oozie.launcherMemory, 99999, Oozie cannot start it: .*Cure: Lower oozie.launcherMemory",
        "oozie.launcherMemory, 512, validate-partitions: CONFIG_INVALID: Spark does not start.*Cure: Set `oozie.launcherMemory",
        "spark.yarn.am.memory, 7g, validate-partitions: .*within PT30S.*Cure: .*timeout=PT1M30S"
    })
    void aLauncherThatCannotRunIsNamedWithItsCureAndTheTrialIsEnded(String key, String value, String line)
            throws Exception {
        Warehouse table =
                withoutCatalogs().set("oozie.deployFolder", "/apps/failing").set("engine", "spark");
        table.run("deploy").succeeded();
        if (key.startsWith("spark.")) {
            // YARN has no room for both, so the launcher waits for its Spark application.
            table.set("timeout", "PT30S").set("oozie.launcherMemory", 6000);
        }

        Warehouse.Result check = table.set(key, value).run("check");

        assertThat(check.out()).containsPattern("FAILED +launcher .*" + line);
        check.failedWith(line.contains("CONFIG_INVALID") ? ErrorCode.CONFIG_INVALID : ErrorCode.OOZIE_FAILED);
        String job = trialOf(check).getId();
        Cluster.await("the trial's end", () -> Cluster.hasEnded(job));
        assertThat(namesIn(Cluster.hdfs("/apps/failing"))).noneMatch(name -> name.startsWith("."));
    }

    @Tag("release")
    @Test
    void aFailureInsideTheClusterComesWithItsOwnCure() throws Exception {
        Warehouse table = withoutCatalogs()
                .define(Warehouse.replacing("v int") + "rule.r.check = no_such_column > 0\n")
                .set("oozie.deployFolder", "/apps/failing");

        Warehouse.Result check = table.run("check");

        assertThat(check.out())
                .containsPattern("FAILED +launcher +validate-partitions: CONFIG_INVALID: .*no_such_column.*Cure: ")
                .containsPattern("ok +launcher +write");
        check.failedWith(ErrorCode.CONFIG_INVALID);
    }

    @Tag("release")
    @Test
    void anInterruptedCheckEndsItsTrialAndDeletesItsFolder() throws Exception {
        Path err = dir.resolve("err.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Installation.HOME.resolve("bin/taruca").toString(),
                        "check",
                        "--settings=" + Cluster.SANDBOX.settingsFile(),
                        "--table=" + withoutCatalogs().definitionFile(),
                        "-DUsing_SPARK.active=false",
                        "-Doozie.deployFolder=/interrupted")
                .redirectErrorStream(true)
                .redirectOutput(err.toFile());
        builder.environment().put("XDG_CACHE_HOME", "/dev/null");
        Process check = builder.start();
        Cluster.await("the trial", () -> Files.readString(err).contains("Waiting up to") || !check.isAlive());

        check.destroy();

        WorkflowJob trial = trialOf(new Warehouse.Result(check.waitFor(), "", Files.readString(err)));
        assertThat(trial.getStatus()).hasToString("KILLED");
        assertThat(Cluster.hdfs("/interrupted").exists()).isFalse();
    }

    @Test
    void eachDeadServerGetsALineWithItsSetting() throws IOException {
        String nobody = "127.0.0.1:" + closedPort();
        String password = "pw " + UUID.randomUUID() + "#tail" + UUID.randomUUID();
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_HIVE.active", true)
                .set("oozie.url", "http://" + nobody + "/oozie")
                .set("spark.hadoop.hive.metastore.uris", "thrift://" + nobody);
        table.set(
                "HIVE_Setting.file",
                table.file("url.txt", "jdbc:hive2://" + nobody + "/default;user=u;password=" + password));

        Warehouse.Result result = table.run("check", "--verbose");

        assertThat(result.failedWith(ErrorCode.OOZIE_FAILED)).contains("3 checks failed");
        assertThat(result.out())
                .containsPattern("FAILED +Oozie .*Cure: .*oozie.url")
                .containsPattern("FAILED +metastore .*Cure: .*hive.metastore.uris")
                .containsPattern("FAILED +HiveServer2 .*Cure: .*HIVE_Setting");
        assertThat(result.out() + result.err()).doesNotContain(password.substring(3, 39), password.substring(40));
        assertThat(Cluster.table(dir, IN_HBASE)
                        .set("hadoop.hbase.zookeeper.property.clientPort", closedPort())
                        .set("timeout", "PT3S")
                        .run("check")
                        .out())
                .containsPattern("FAILED +HBase .*Cure: .*hbase.zookeeper.quorum");
    }

    @Test
    void aFolderThatTheUserMayNotWriteInIsNamed() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_SPARK.active", false)
                .set("oozie.url", "");

        Warehouse.Result result = UserGroupInformation.createRemoteUser("stranger")
                .doAs((PrivilegedExceptionAction<Warehouse.Result>) () -> table.run("check"));

        result.failedWith(ErrorCode.STORAGE_FAILED);
        assertThat(result.out())
                .containsPattern(
                        "FAILED +storage .*cannot write in .*/warehouse.*user=stranger.*Cure: Have .* created");
    }

    @Test
    void aCredentialThatOozieLacksAndAManagedTableAreFound() throws IOException {
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_SPARK.active", false)
                .set("Using_HIVE.active", true)
                .set("oozie.credentials", "hbase");
        table.query(CatalogKind.HIVE, "CREATE DATABASE IF NOT EXISTS db");
        table.query(CatalogKind.HIVE, "CREATE TABLE " + Cluster.nameOf(table) + " (a int)");

        assertThat(table.run("check").out())
                .containsPattern("FAILED +Oozie .*no credential type hbase.*oozie-site.xml")
                .containsPattern("FAILED +HiveServer2 +TABLE_NOT_EXTERNAL.*Cure: Run ALTER TABLE");
    }

    @Test
    void aWrongDefinitionIsTheOnlyLine() throws IOException {
        Warehouse.Result result =
                Cluster.table(dir, Warehouse.sales() + "fromat = orc\n").run("check");

        assertThat(result.failedWith(ErrorCode.CONFIG_INVALID)).contains("did you mean format?");
        assertThat(outcomes(result)).containsExactly("definition FAILED");
    }
}
