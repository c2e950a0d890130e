package io.taruca.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.Json;
import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Part of {@code release/check}: a real Airflow runs the package's DAG. It needs no server. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class AirflowCheck {
    /** In Santiago, the evening of the 1st. */
    private static final String RUN = "2017-05-02T01:00:00+00:00";

    private static final List<String> STEPS = List.of(
            "validate-partitions",
            "drop-partitions",
            "write",
            "create-metadata-spark",
            "create-metadata-hive",
            "recover");

    @TempDir
    static Path airflowHome;

    @TempDir
    Path dir;

    @BeforeAll
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    static void install() throws Exception {
        Path dags = Files.createDirectory(airflowHome.resolve("dags"));
        for (String file : List.of("taruca_dag.py", "ventas.py")) {
            Files.copy(Installation.HOME.resolve("workflows/airflow/" + file), dags.resolve(file));
        }
        airflow("db", "migrate").succeeded();
    }

    private static Warehouse.Result airflow(String... arguments) throws Exception {
        Warehouse.Result result = Installation.run(
                airflowHome,
                Map.of(
                        "AIRFLOW_HOME", airflowHome.toString(),
                        "AIRFLOW__CORE__LOAD_EXAMPLES", "false",
                        "AIRFLOW__CORE__HOSTNAME_CALLABLE", "socket.gethostname",
                        "AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT", "600",
                        "AIRFLOW__METRICS__STATSD_ON", "false",
                        "AIRFLOW__METRICS__OTEL_ON", "false",
                        "AIRFLOW__TRACES__OTEL_ON", "false",
                        "NO_COLOR", "1",
                        "TARUCA_HOME", Installation.HOME.toString()),
                Stream.concat(Stream.of(System.getProperty("taruca.airflow")), Stream.of(arguments))
                        .toList());
        System.out.println(result.out() + result.err());
        return result;
    }

    /** Runs the DAG's day, and returns its log. */
    private static String run(String dag, boolean succeeds) throws Exception {
        // A scheduler does not run the empty tasks either.
        Warehouse.Result result =
                airflow("dags", "test", "--mark-success-pattern", "spark-ended|drop-or-write-failed|end", dag, RUN);
        String log = result.out() + result.err();
        assertThat(result.exitCode() == 0).as(log).isEqualTo(succeeds);
        return log;
    }

    /** Of {@link #STEPS}. */
    private static String states(String dag) throws Exception {
        String printed = airflow("tasks", "states-for-dag-run", "--output", "json", dag, RUN)
                .succeeded()
                .out();
        Map<String, String> states = new HashMap<>();
        for (JsonNode task : Json.MAPPER.readTree(printed.substring(printed.indexOf("[{")))) {
            states.put(task.get("task_id").asText(), task.get("state").asText());
        }
        return STEPS.stream().map(states::get).collect(joining(" "));
    }

    private static long tries(String step, String log) {
        return log.lines()
                .filter(line -> line.contains("Running [") && line.contains("'" + step + "'"))
                .count();
    }

    /** The day's file is {@code 20170501.csv} in {@code folder}. {@code more} is Python. */
    private static void define(String dag, Path settings, Warehouse table, Path folder, String more) throws Exception {
        Files.writeString(airflowHome.resolve("dags/" + dag + ".py"), """
                # An Airflow DAG.
                import datetime, os, pendulum
                from taruca_dag import taruca_dag
                dag = taruca_dag(
                    "%s", home=os.environ["TARUCA_HOME"], settings=%s, table=%s, inputs=[%s],
                    start_date=pendulum.datetime(2017, 5, 1, tz="America/Santiago"),
                    default_args={"retries": 1, "retry_delay": datetime.timedelta(0)})
                %s
                """.formatted(
                        dag,
                        literal(settings),
                        literal(table.definitionFile()),
                        literal(folder.resolve("${YEAR}${MONTH}${DAY}.csv")),
                        more));
    }

    private static String literal(Path path) throws Exception {
        return Json.MAPPER.writeValueAsString(path.toString());
    }

    private Path settings(String more) throws Exception {
        return Files.writeString(
                dir.resolve("settings.properties"), "warehouse = " + dir.resolve("warehouse") + "\n" + more + "\n");
    }

    @Test
    void theShippedExampleLoadsItsLocalDay() throws Exception {
        run("ventas", true);
        assertThat(states("ventas")).isEqualTo("success skipped success success skipped skipped");
        Warehouse table = new Warehouse(dir, "")
                .set("warehouse", Installation.HOME.resolve("warehouse"))
                .set("Using_SPARK.active", true);
        assertThat(table.query(
                        CatalogKind.SPARK, "SELECT periodo, empresa, app, producto, cantidad FROM comercial.ventas"))
                .containsExactlyInAnyOrder(
                        "2017-05-01|com01|internet|chocolate|10",
                        "2017-05-01|com01|tienda|dulce|2",
                        "2017-05-01|com02|internet|alfajor|5",
                        "2017-05-01|com02|tienda|jugo|3");
    }

    @Test
    void aBadFileIsRefusedOnceWithItsAdviceAndWithoutItsValues() throws Exception {
        Warehouse table = new Warehouse(dir, Warehouse.merging("n int"));
        table.load("p,n\na,1\nb,2\n").succeeded();
        String folder = "it's \"$HOME\" `id` $(id); 100%d é";
        define(
                "refused",
                settings("Using_SPARK.active = false"),
                table,
                table.file(folder + "/20170501.csv", "p,n\nb,private\n").getParent(),
                "");

        String log = run("refused", false);
        assertThat(log)
                .contains("AirflowFailException: VALUE_INVALID: ", "Nothing was changed. ", "[value]")
                .doesNotContain("private");
        assertThat(tries("validate-partitions", log)).isEqualTo(1);
        assertThat(states("refused")).isEqualTo("failed" + " upstream_failed".repeat(5));
        assertThat(table.mergedRows()).containsExactly("a|1", "b|2");
    }

    @Test
    void anErrorInWriteLeadsToRecoverAndStillFailsTheRun() throws Exception {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("n int"));
        table.load("p,n\na,1\nb,2\n").succeeded();
        table.file("20170501.csv", "p,n\nb,3\n");
        define(
                "broken",
                settings("Using_SPARK.active = false"),
                table,
                dir,
                "dag.get_task('write').arguments += ['-D', 'retries=many']");

        assertThat(run("broken", false)).contains("Set 1 partition aside", "AirflowFailException: CONFIG_INVALID: ");
        assertThat(states("broken")).isEqualTo("success success failed upstream_failed upstream_failed success");
        assertThat(table.rows()).containsExactly("a|1", "b|3");
    }

    /** Hive is off, which only its step can find out. */
    @Test
    void hivesStepRunsAlthoughSparksHasFailedWhichCanThenRunAlone() throws Exception {
        Warehouse table = new Warehouse(dir, Warehouse.merging("n int"));
        table.load("p,n\na,1\nb,2\n").succeeded();
        table.file("20170501.csv", "p,n\nb,3\n");
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            String metastore = "spark.hadoop.hive.metastore.uris = thrift://127.0.0.1:" + silent.getLocalPort();
            define("merge", settings(metastore + "\ntimeout = PT1S\nretries = 0"), table, dir, "");
            String log = run("merge", false);
            assertThat(log).contains("AirflowException: SPARK_FAILED: ", "create-metadata-hive is off");
            assertThat(tries("create-metadata-spark", log)).isEqualTo(2);
        }
        assertThat(states("merge")).isEqualTo("success skipped success failed skipped skipped");

        settings("");
        airflow("tasks", "test", "merge", "create-metadata-spark", RUN).succeeded();
        JsonNode load = table.history("airflow-merge-20170502T010000Z");
        assertThat(load.get("status").asText() + " " + load.get("day").asText()).isEqualTo("loaded 2017-05-01");
        assertThat(table.query(CatalogKind.SPARK, "SELECT p, n FROM db.t")).containsExactlyInAnyOrder("a|1", "b|3");
    }
}
