package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The package, used as an admin would use it. */
class PackageTest {
    @TempDir
    Path dir;

    @Test
    void theReadmesCommandsRun() throws Exception {
        String readme = Files.readString(Installation.HOME.resolve("README.md"));
        StringBuilder printed = new StringBuilder();
        for (String command : Pattern.compile("(?m)(?<=^    |`)bin/taruca [^`\n]+")
                .matcher(readme)
                .results()
                .map(MatchResult::group)
                .toList()) {
            printed.append(Installation.shell(command).succeeded().out());
        }

        assertThat(printed)
                .contains("Loaded 2 rows into comercial.ventas", "columns = periodo", "Usage: taruca")
                .containsPattern("2017-05-01 +com01 +tienda\n");
        // The launcher says nothing if its rehearsal fails.
        assertThat(Installation.shell("ls \"$XDG_CACHE_HOME\"/taruca/*").out()).contains(".jsa\n", ".derby\n");
        assertThat(readme).contains("    mvn verify\n");
        assertThat(Files.readString(Warehouse.HOME.resolve(".ci/run"))).contains("mvn -B verify");
    }

    @Test
    void bashCompletesCommandsAndOptions() throws Exception {
        String complete =
                "source completion/taruca.bash; COMP_WORDS=(%s); COMP_LINE=\"${COMP_WORDS[*]}\"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_taruca; echo ${COMPREPLY[@]}";

        assertThat(Installation.shell(complete.formatted("taruca vali")).out()).isEqualTo("validate-partitions\n");
        assertThat(Installation.shell(complete.formatted("taruca undo --load")).out())
                .isEqualTo("--load-id\n");
    }

    private static String id(String printed) {
        assertThat(printed).startsWith("job: ");
        return printed.substring("job: ".length()).trim();
    }

    @Test
    void theVersionIsTheBuilds() throws Exception {
        assertThat(Installation.shell("bin/taruca --version").succeeded().out())
                .isEqualTo("taruca " + System.getProperty("taruca.version") + "\n");
    }

    @Test
    void everyBundledLibraryIsListedWithItsLicence() throws Exception {
        String list = Files.readString(Installation.HOME.resolve("THIRD-PARTY.txt"));
        List<String> listed = Pattern.compile("(?m)^ +\\(\\S.*\\) .*\\([\\w.-]+:([\\w.-]+):([\\w.-]+) - ")
                .matcher(list)
                .results()
                .map(library -> library.group(1) + "-" + library.group(2))
                .toList();
        List<String> bundled;
        try (Stream<Path> files = Files.walk(Installation.HOME.resolve("lib"))) {
            bundled = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".jar") && !name.startsWith("taruca-"))
                    .toList();
        }

        assertThat(list).doesNotContainIgnoringCase("unknown");
        assertThat(bundled).isNotEmpty().allMatch(jar -> listed.stream().anyMatch(jar::startsWith));
        assertThat(listed).allMatch(library -> bundled.stream().anyMatch(jar -> jar.startsWith(library)));
    }

    @Test
    void theStockCommandLineValidatesEachApplication() throws Exception {
        for (String file : List.of("load/workflow.xml", "step/workflow.xml", "daily/coordinator.xml")) {
            assertThat(Installation.oozie("validate", Installation.HOME.resolve("workflows/" + file)))
                    .contains("Valid workflow-app");
        }
    }

    /** Only the release check runs it. The tests below deploy beside it. */
    @Test
    void theAirflowDagIsShipped() {
        for (String file : List.of("workflows/airflow/taruca_dag.py", "workflows/airflow/ventas.py")) {
            assertThat(Installation.HOME.resolve(file)).hasSameTextualContentAs(Warehouse.HOME.resolve(file));
        }
    }

    /** By default, the step workflow runs under the coordinator only. */
    @Tag("release")
    @Test
    void theStockCommandLineRunsAndRerunsTheStepWorkflow() throws Exception {
        runAndRerun("step");
    }

    @Test
    void theStockCommandLineRunsAndRerunsTheWorkflowAndTheCoordinator() throws Exception {
        runAndRerun("load", "daily");
    }

    /** The edits are those that the manual names: the lines that deploy prints, and the job's own input and times. */
    private void runAndRerun(String... applications) throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.sales() + "Using_SPARK.active = false\n");
        Object[] deploy = {"deploy", "--settings", Cluster.SANDBOX.settingsFile(), "--table", table.definitionFile()};
        String printed = Installation.taruca(Map.of(), deploy).succeeded().out();
        assertThat(Installation.taruca(Map.of(), deploy).succeeded().err()).doesNotContain("Uploading", "Updated");

        int quantity = 0;
        for (String name : applications) {
            boolean daily = name.equals("daily");
            Path shipped = Installation.HOME.resolve("workflows/" + name);
            Path properties = Files.writeString(
                    dir.resolve(name + ".properties"),
                    Files.readString(shipped.resolve("job.properties")) + printed + (daily ? "workflow=step\n" : ""));

            String file = daily ? "/landing/ventas/20170501/com01.txt" : "/landing/ventas/20170501_com01.txt";
            Cluster.put(file, Warehouse.SALES_HEADER + "20170501|c|a|p|" + ++quantity + "\n");
            Cluster.put("/landing/ventas/20170501/_SUCCESS", "");
            String job = id(Installation.oozie("job", "-run", "-config", properties));
            awaitSuccess(job, daily);
            assertThat(table.rows()).containsExactly("2017-05-01|c|a|p|" + quantity);

            Cluster.put(file, Warehouse.SALES_HEADER + "20170501|c|a|p|" + ++quantity + "\n");
            if (daily) {
                Installation.oozie("job", "-rerun", job, "-action", "1");
            } else {
                Installation.oozie("job", "-rerun", job, "-config", properties, "-Doozie.wf.rerun.failnodes=false");
            }
            awaitSuccess(job, daily);
            assertThat(table.rows()).containsExactly("2017-05-01|c|a|p|" + quantity);
            if (daily) {
                Cluster.oozie().kill(job);
            }
        }
    }

    private static void awaitSuccess(String job, boolean coordinator) throws Exception {
        if (coordinator) {
            Cluster.await(
                    job,
                    () -> Cluster.oozie().getCoordJobInfo(job).getActions().stream()
                            .anyMatch(day -> day.getStatus().toString().equals("SUCCEEDED")));
        } else {
            Cluster.awaitSuccess(job);
        }
    }
}
