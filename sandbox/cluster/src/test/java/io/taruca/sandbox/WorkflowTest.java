package io.taruca.sandbox;

import static io.taruca.config.CatalogKind.HIVE;
import static io.taruca.config.CatalogKind.SPARK;
import static io.taruca.testing.Warehouse.SALES_HEADER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.StepName;
import io.taruca.testing.Packed;
import io.taruca.testing.Warehouse;
import io.taruca.testing.Xlsx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped workflows on a real Oozie. */
class WorkflowTest {
    private static final String ONE_ROW = SALES_HEADER + "20170501|c|a|p|1\n";

    @TempDir
    Path dir;

    private static String submit(Warehouse table, Object... arguments) throws IOException {
        return Cluster.jobOf(table.run(
                        "submit",
                        Stream.concat(Stream.of("--wait"), Stream.of(arguments)).toArray())
                .succeeded());
    }

    @Tag("release")
    @Test
    void aLauncherReadsAnArchiveAndAWorkbookWithTheValuesOfTheirFolders() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("n int")).set("Using_SPARK.active", false);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out =
                new CompressorStreamFactory().createCompressorOutputStream(CompressorStreamFactory.ZSTANDARD, packed)) {
            out.write("n\n1\n".getBytes(UTF_8));
        }
        submit(
                table,
                Files.write(
                        dir.resolve("a.zip"),
                        Packed.zip("p=a/1.csv.zst", packed.toByteArray(), "p=b/2.csv", "n\n2\n")));
        Path book = Files.createDirectory(dir.resolve("p=c")).resolve("a.xlsx");
        submit(
                table.define(Files.readString(table.definitionFile()) + "input.format = excel\n"),
                new Xlsx().sheet("S", Xlsx.row("n"), Xlsx.row(3)).write(book));
        assertThat(table.rows()).containsExactly("a|1", "b|2", "c|3");
    }

    @Tag("release")
    @ParameterizedTest
    @ValueSource(strings = {"orc", "avro", "delta"})
    void theExampleGivesItsOutcomeInTheOtherFormats(String format) throws Exception {
        theExampleGivesItsOutcomeInBothCatalogs(format);
    }

    /** All four files go through the workflow in Parquet. In the other formats the last one does. */
    @ParameterizedTest
    @ValueSource(strings = "parquet")
    void theExampleGivesItsOutcomeInBothCatalogs(String format) throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.sales()).set("format", format);
        List<Path> files = Warehouse.salesFiles();
        table.set("Using_SPARK.active", false);
        for (Path file : files.subList(0, 3)) {
            table.run(
                            format.equals("parquet") ? "submit" : "load",
                            format.equals("parquet") ? "--wait" : "--json",
                            file)
                    .succeeded();
        }
        Map<String, Long> firstDay =
                table.location().child("periodo=2017-05-01").fileSizes();
        String job = submit(table.unset("Using_SPARK.active").set("Using_HIVE.active", true), files.get(3));

        assertThat(Cluster.containers(job))
                .containsExactly(
                        "validate-partitions OK",
                        "drop-partitions OK",
                        "write OK",
                        "create-metadata-spark OK",
                        "create-metadata-hive OK");
        assertThat(new Journal(table.location()).record(job).orElseThrow().partitions())
                .map(effect -> effect.action() + " " + effect.path())
                .containsExactly(
                        "created periodo=2017-05-02/empresa=com02/app=tienda",
                        "replaced periodo=2017-05-02/empresa=com03/app=internet",
                        "replaced periodo=2017-05-02/empresa=com04/app=tienda");
        assertThat(table.location().child("periodo=2017-05-01").fileSizes())
                .isEqualTo(firstDay)
                .hasSize(4);
        for (CatalogKind catalog : CatalogKind.values()) {
            assertThat(Cluster.select(
                            table,
                            catalog,
                            "SELECT count(*), sum(cantidad), count(DISTINCT periodo, empresa, app) FROM %s"))
                    .containsExactly("7|41|7");
        }
        assertThat(table.query(
                        SPARK,
                        "SELECT count(*), sum(cantidad) FROM " + format + ".`"
                                + table.location().uri() + "`"))
                .containsExactly("7|41");
    }

    @Tag("release")
    @Test
    void birdStrikesGiveTheirKnownAnswersAndReloadingTexasTouchesNoOtherState() throws Exception {
        Path file = Warehouse.publicFile("birdstrikes.csv");
        Warehouse table =
                Cluster.table(dir, Warehouse.unpartitionedDraft(file) + """
                column.origin_state.partition.position = 1
                column.origin_state.partition.dropBeforeInsert = true
                column.origin_state.partition.oneValuePerProcess = false
                column.time_of_day.partition.position = 2
                column.time_of_day.partition.dropBeforeInsert = false
                column.time_of_day.partition.oneValuePerProcess = false
                """).set("Using_HIVE.active", true);
        submit(table, "--step", "load", file);
        Map<String, Long> others = new TreeMap<>(table.files());
        others.keySet().removeIf(path -> path.startsWith("/origin_state=Texas/"));
        Set<String> before = table.files().keySet();
        String texas = Files.readAllLines(file).stream()
                .filter(line -> line.startsWith("Airport Name") || line.contains(",Texas,"))
                .collect(joining("\n"));
        submit(table.set("Using_SPARK.active", false), table.file("a & <b> 50% ñ.csv", texas));

        assertThat(table.files()).containsAllEntriesOf(others);
        assertThat(table.files().keySet()).filteredOn(before::contains).hasSameSizeAs(others.keySet());
        for (CatalogKind catalog : CatalogKind.values()) {
            assertThat(Cluster.select(table, catalog, """
                    SELECT count(*), count(DISTINCT origin_state), count(DISTINCT origin_state, time_of_day), count(DISTINCT flight_date), sum(cost_total),
                      count(*) - count(speed_ias_in_knots), sum(if(origin_state = 'Texas', 1, 0)), max(if(aircraft_airline_operator = 'US AIRWAYS*', 1, 0)) FROM %s""")).containsExactly("10000|29|116|3625|40545276|2836|1495|1");
        }
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource({"true, true, true", "true, false, true", "false, false, true"})
    void theOtherCombinationsOfStepsHoldToo(boolean spark, boolean hive, boolean create) throws Exception {
        aStepThatIsOffStartsNoContainerAndItsCatalogSeesNothing(spark, hive, create);
    }

    @ParameterizedTest
    @CsvSource({"false, true, true", "true, true, false"})
    void aStepThatIsOffStartsNoContainerAndItsCatalogSeesNothing(boolean spark, boolean hive, boolean create)
            throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("spark.hadoop.hive.metastore.uris", Cluster.SANDBOX.startSeparateMetastore())
                .set("Using_SPARK.active", spark)
                .set("Using_HIVE.active", hive)
                .set("createExternalTable", create);
        List<String> containers = Cluster.containers(submit(table, table.file("a.txt", ONE_ROW)));
        assertThat(containers.contains("create-metadata-spark OK"))
                .isEqualTo(Cluster.has(table, SPARK, ""))
                .isEqualTo(spark && create);
        assertThat(containers.contains("create-metadata-hive OK"))
                .isEqualTo(Cluster.has(table, HIVE, ""))
                .isEqualTo(hive && create);
        assertThat(containers).startsWith("validate-partitions OK", "write OK");
    }

    @Tag("release")
    @Test
    void eachOfTheThreeSwitchesDecidesItsTableInBothCatalogs() throws Exception {
        Warehouse table = Cluster.table(dir, """
                database = db
                name = t
                type = master
                columns = id, v
                column.id.primaryKey = true
                column.v.traceOldValue = true
                column.v.maxLength = 1
                column.v.onViolation = warn
                """)
                .set("spark.hadoop.hive.metastore.uris", Cluster.SANDBOX.startSeparateMetastore());
        table.set("Using_SPARK.active", false).load("id,v\n1,a\n").succeeded();
        table.unset("Using_SPARK.active")
                .set("Using_HIVE.active", true)
                .set("createExternalTable", false)
                .set("createExternalTable_OVT", false);
        submit(table, table.file("b.csv", "id,v\n1,long\n"));
        for (CatalogKind catalog : CatalogKind.values()) {
            assertThat(List.of(Cluster.has(table, catalog, ""), Cluster.has(table, catalog, "_oldvalue")))
                    .containsOnly(false);
            assertThat(Cluster.select(table, catalog, "SELECT dq_line, dq_error_code FROM %s_dq"))
                    .containsExactly("2|RULE_LENGTH");
        }
        table.query(SPARK, "DROP TABLE " + Cluster.nameOf(table) + "_dq");
        table.query(HIVE, "DROP TABLE " + Cluster.nameOf(table) + "_dq");
        submit(
                table.unset("createExternalTable")
                        .unset("createExternalTable_OVT")
                        .set("createExternalTable_DQ", false),
                "--step",
                "recover");
        for (CatalogKind catalog : CatalogKind.values()) {
            assertThat(Cluster.has(table, catalog, "_dq")).isFalse();
            assertThat(Cluster.select(table, catalog, "SELECT id, v FROM %s")).containsExactly("1|long");
            assertThat(Cluster.select(
                            table, catalog, "SELECT id, mdm_oldvalue, mdm_newvalue, mdm_columnname FROM %s_oldvalue"))
                    .containsExactly("1|a|long|v");
        }
    }

    @Test
    void refusedDataEndsTheWorkflowWithItsOwnErrorLineAndItsValueStaysInTheTablesFolder() throws Exception {
        String value = "card" + UUID.randomUUID();
        Warehouse table = Cluster.table(dir, Warehouse.sales()).set("Using_SPARK.active", false);
        Warehouse.Result result =
                table.run("submit", "--wait", table.file("bad.txt", SALES_HEADER + "20170501|c|a|p|" + value + "\n"));
        String job = Cluster.jobOf(result);
        assertThat(result.failedWith(ErrorCode.VALUE_INVALID)).contains("bad.txt line 2: [value] in column cantidad");
        assertThat(Cluster.containers(job)).containsExactly("validate-partitions ERROR");
        assertThat(new Journal(table.location()).rejectedRows(job).readText()).contains(value);

        // Spark's own message quotes it here.
        Warehouse.Result inSpark = table.set("rule.r.check", "assert_true(cantidad = 0, producto) is null")
                .set("column.producto.expression", "trim(producto)")
                .run("submit", "--wait", table.file("rule.txt", SALES_HEADER + "20170501|c|a|" + value + "|1\n"));
        inSpark.failedWith(ErrorCode.RULE_CHECK);

        Map<String, String> texts = Cluster.containerFiles(path -> true);
        texts.put(
                "server.log", Files.readString(Cluster.SANDBOX.workFolder().resolve("hadoop/server.log"), ISO_8859_1));
        texts.put("history", table.run("history", "--json").out());
        for (String id : List.of(job, Cluster.jobOf(inSpark))) {
            assertThat(Cluster.launcherLog(id)).contains("[value]");
            Cluster.oozie()
                    .getJobInfo(id)
                    .getActions()
                    .forEach(node -> texts.put(node.getId(), node.getErrorMessage() + node.getData() + node.getConf()));
        }
        assertThat(texts.keySet()).noneMatch(name -> texts.get(name).contains(value));
    }

    @Test
    void aFailureOfSparksCatalogDoesNotKeepHiveBehind() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v string")).set("Using_SPARK.active", false);
        table.load("p,v\na,1\n").succeeded();
        table.unset("Using_SPARK.active")
                .set("Using_HIVE.active", true)
                .set("retries", 0)
                .set("spark.hadoop.hive.metastore.uris", "thrift://127.0.0.1:1");
        Warehouse.Result failed = table.run("submit", "--wait", table.file("b.csv", "p,v\nb,2\n"));
        assertThat(failed.failedWith(ErrorCode.SPARK_FAILED)).contains("at create-metadata-spark");
        assertThat(Cluster.select(table, HIVE, "SELECT p FROM %s")).containsExactly("a", "b");
        table.set(
                        "spark.hadoop.hive.metastore.uris",
                        Cluster.settings().getProperty("spark.hadoop.hive.metastore.uris"))
                .runAlone("rerun", "--wait", Cluster.jobOf(failed))
                .succeeded();
    }

    @Test
    void withHiveDownOnlyItsNodeFailsAndRerunningThatNodeFinishesTheLoad() throws Exception {
        String password = "pw" + UUID.randomUUID();
        Cluster.put(
                "/secrets/hive", Cluster.settings().getProperty("HIVE_Setting") + ";user=root;password=" + password);
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_HIVE.active", true)
                .set("Using_SPARK.active", false)
                .set("retries", 1)
                .set("HIVE_Setting.file", Cluster.hdfs("/secrets/hive").uri())
                .set("marker", "/flags/{periodo}");
        // A first load would ask Hive before it publishes.
        table.set("Using_HIVE.active", false)
                .load(SALES_HEADER + "20170430|c|a|p|1\n")
                .succeeded();
        table.set("Using_HIVE.active", true);
        Cluster.SANDBOX.stopHive();
        Warehouse.Result failed;
        try {
            failed = table.run("submit", "--wait", table.file("a.txt", ONE_ROW));
        } finally {
            Cluster.SANDBOX.startHive();
        }
        String job = Cluster.jobOf(failed);
        failed.failedWith(ErrorCode.HIVE_FAILED);
        assertThat(Cluster.containers(job))
                .containsExactly("validate-partitions OK", "write OK", "create-metadata-hive ERROR");
        Warehouse.Result status = table.runAlone("status");
        assertThat(status.out()).contains("HIVE_FAILED", "at create-metadata-hive", "taruca rerun " + job);
        assertThat(status.exitCode()).isOne();
        assertThat(Cluster.hdfs("/flags/2017-05-01").exists()).isFalse();

        var validated = Cluster.oozie()
                .getWorkflowActionInfo(job + "@validate-partitions")
                .getStartTime();
        Operator operator = new Operator(Cluster.SANDBOX.settingsFile());
        operator.cure(Cluster.nameOf(table));
        assertThat(operator.faults(Cluster.nameOf(table))).isEmpty();
        assertThat(Cluster.oozie()
                        .getWorkflowActionInfo(job + "@validate-partitions")
                        .getStartTime())
                .isEqualTo(validated);
        assertThat(Cluster.select(table, HIVE, "SELECT cantidad FROM %s")).containsExactly("1", "1");
        assertThat(Cluster.hdfs("/flags/2017-05-01").exists()).isTrue();

        assertThat(failed.err()
                        + Cluster.oozie().getJobInfo(job).getConf()
                        + table.run("history", "--json").out())
                .doesNotContain(password);
        Map<String, String> logs = Cluster.containerFiles(path -> true);
        assertThat(logs).isNotEmpty();
        logs.put("server.log", Files.readString(Cluster.SANDBOX.workFolder().resolve("hadoop/server.log"), ISO_8859_1));
        assertThat(logs.keySet()).noneMatch(log -> logs.get(log).contains(password));
        for (Location folder : List.of(
                table.location().child("_taruca"),
                Cluster.hdfs("/user/" + System.getProperty("user.name") + "/taruca/tables"))) {
            assertThat(folder.fileSizes()).isNotEmpty();
            for (String file : folder.fileSizes().keySet()) {
                assertThat(folder.plus(file).readText()).doesNotContain(password);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"recover", "load"})
    void aWorkflowKilledBetweenDropAndWriteIsHealed(String healer) throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v string")).set("Using_SPARK.active", false);
        table.load("p,v\na,old\n").succeeded();
        String job = Cluster.jobOf(
                table.run("submit", table.file("new.csv", "p,v\na,new\n")).succeeded());
        Cluster.await(
                "the drop",
                () -> Cluster.oozie().getJobInfo(job).getActions().stream()
                        .anyMatch(node -> node.getName().equals("write")));
        Cluster.oozie().kill(job);
        assertThat(table.rows()).isEmpty();
        Warehouse.Result healed = healer.equals("load") ? table.load("p,v\nb,next\n") : table.run("recover");
        assertThat(healed.succeeded().err()).contains("Finished load " + job);
        assertThat(table.rows()).startsWith("a|new");
    }

    @Test
    void eachStepRunsAloneAndAFlagChangedAtARerunTakesEffect() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v string")).set("Using_SPARK.active", false);
        table.load("p,v\na,old\n").succeeded();
        Path file = table.file("new.csv", "p,v\na,new\n");
        submit(table, "--load-id", "A", "--step", "validate-partitions", file);
        submit(table, "--load-id", "A", "--step", "drop-partitions");
        assertThat(table.rows()).isEmpty();
        submit(table, "--load-id", "A", "--step", "write");
        assertThat(table.rows()).containsExactly("a|new");

        String job = submit(table, table.file("b.csv", "p,v\nb,more\n"));
        table.set("Using_HIVE.active", true).runAlone("rerun", "--wait", job).succeeded();
        assertThat(Cluster.containers(job))
                .containsExactly("validate-partitions OK", "write OK", "create-metadata-hive OK");
        for (CatalogKind catalog : CatalogKind.values()) {
            table.query(HIVE, "DROP TABLE " + Cluster.nameOf(table));
            table.set("Using_SPARK.active", true)
                    .runAlone("rerun", "--wait", "--step", StepName.metadata(catalog), job)
                    .succeeded();
            assertThat(Cluster.select(table, catalog, "SELECT p, v FROM %s")).containsExactly("a|new", "b|more");
        }
    }
}
