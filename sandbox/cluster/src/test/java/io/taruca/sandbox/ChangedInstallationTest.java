package io.taruca.sandbox;

import static io.taruca.config.CatalogKind.HIVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of the package that an admin has changed, deployed to a folder of its own. */
class ChangedInstallationTest {
    private static final String TINY_FLAG = "TINY_createExternalTableUsingHive";

    /** With no cache to write in, the launcher does not spend half a minute on its class archive. */
    private final Map<String, String> environment = new TreeMap<>(Map.of("XDG_CACHE_HOME", "/dev/null"));

    @TempDir
    Path dir;

    private Path home;
    private Warehouse table;

    @BeforeEach
    void copyThePackage() throws Exception {
        home = dir.resolve("taruca");
        Installation.run(dir, Map.of(), List.of("cp", "-R", Installation.HOME.toString(), home.toString()))
                .succeeded();
        table = Cluster.table(dir, Warehouse.replacing("v string") + "Using_SPARK.active = false\n");
    }

    private String deployFolder() {
        return "/apps/" + dir.getFileName();
    }

    private Warehouse.Result taruca(String command, Object... arguments) throws Exception {
        Stream<Object> common = Stream.of(
                home.resolve("bin/taruca"),
                command,
                "--settings",
                Cluster.SANDBOX.settingsFile(),
                "-Doozie.deployFolder=" + deployFolder());
        return Installation.run(
                        home,
                        environment,
                        Stream.concat(common, Stream.of(arguments))
                                .map(Object::toString)
                                .toList())
                .succeeded();
    }

    /** Deploys too, since the folder is new. */
    private Warehouse.Result submit(String... options) throws Exception {
        Stream<Object> load = Stream.of("--wait", "--table", table.definitionFile(), table.file("a.csv", "p,v\na,1\n"));
        return taruca("submit", Stream.concat(Stream.of(options), load).toArray());
    }

    private void addTheTinyFormat() throws Exception {
        TinyFormatJar.build(dir, home.resolve("lib/core/tiny-format.jar"));
        assertThat(home.resolve("workflows/load/workflow.xml"))
                .hasSameTextualContentAs(Warehouse.HOME.resolve("workflows/load/workflow.xml"))
                .content()
                .doesNotContain("TINY");
    }

    @Test
    void deployWritesTheFlagsOfAFormatAddedAsAJarIntoTheWorkflows() throws Exception {
        addTheTinyFormat();
        // No job runs here, so no jars need uploading.
        Path noJars = dir.resolve("no-jars");
        Files.createDirectories(noJars.resolve("core"));
        Files.createDirectories(noJars.resolve("spark"));
        environment.put("TARUCA_OPTS", "-Dtaruca.lib=" + noJars);

        Warehouse.Result deployed =
                taruca("deploy", "--table", table.definitionFile(), "-Dformat=tiny", "-D" + TINY_FLAG + "=true");

        assertThat(deployed.out().lines()).contains(TINY_FLAG + "=true");
        assertThat(deployed.err()).doesNotContain("Warning");
        Location workflows = Cluster.hdfs(deployFolder() + "/tables/" + Cluster.nameOf(table) + "/workflows");
        String forwarded = "<name>taruca.%s</name><value>${urlEncode(wf:conf('%<s'))}</value>".formatted(TINY_FLAG);
        assertThat(workflows.child("step/workflow.xml").readText()).contains(forwarded);
        assertThat(workflows.child("load/workflow.xml").readText())
                .contains(forwarded, "or trim(wf:conf('" + TINY_FLAG + "')) ne ");
    }

    @Tag("release")
    @Test
    void aFormatAddedAsAJarGetsItsFlagWithNoEditToAWorkflow() throws Exception {
        addTheTinyFormat();

        String job = Cluster.jobOf(submit("-Dformat=tiny", "-D" + TINY_FLAG + "=true"));

        // It travels as a job property of its own. Hive's general flag is off, so nothing else starts that node.
        assertThat(Cluster.oozie().getJobInfo(job).getConf()).contains("<name>" + TINY_FLAG + "</name>");
        assertThat(Cluster.containers(job))
                .containsExactly("validate-partitions OK", "write OK", "create-metadata-hive OK");
        assertThat(Cluster.select(table, HIVE, "SELECT p, v FROM %s")).containsExactly("a|1");
    }

    @Tag("release")
    @Test
    void theFirstReleasesWorkflowStillRunsTheActionsAndHeedsAFlagAtARerun() throws Exception {
        try (InputStream released = getClass().getResourceAsStream("first-release-workflow.xml")) {
            Files.copy(released, home.resolve("workflows/load/workflow.xml"), REPLACE_EXISTING);
        }

        Warehouse.Result submitted = submit();
        String job = Cluster.jobOf(submitted);

        assertThat(submitted.err()).containsPattern("load/workflow.xml does not pass these job properties on.* feed");
        assertThat(Cluster.containers(job)).containsExactly("validate-partitions OK", "write OK");
        taruca("rerun", "--wait", "-DPARQUET_createExternalTableUsingHive=true", job);
        assertThat(Cluster.select(table, HIVE, "SELECT p, v FROM %s")).containsExactly("a|1");
    }
}
