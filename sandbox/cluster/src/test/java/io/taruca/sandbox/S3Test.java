package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.data.TableRole;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.StepName;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs on S3, and Iceberg tables there in the REST catalog. */
class S3Test {
    @TempDir
    Path dir;

    @Tag("release")
    @ParameterizedTest
    @ValueSource(strings = {"orc", "avro", "delta", "iceberg"})
    void tablesOfTheOtherFormatsTakeTheirInputFromS3(String format) throws IOException {
        aTableOnHdfsTakesItsInputFromS3AndKnowsItAgain(format);
    }

    @ParameterizedTest
    @ValueSource(strings = "parquet")
    void aTableOnHdfsTakesItsInputFromS3AndKnowsItAgain(String format) throws IOException {
        Warehouse table =
                S3.table(dir, Warehouse.appending("v int")).unset("environment").set("format", format);
        Location folder = S3.locate("in/" + format + " files");
        folder.child("p=a/one.csv").writeText("v\n1\n");
        folder.child("p=b/two.csv").writeText("v\n2\n");

        table.run("load", folder.uri()).succeeded();

        assertThat(table.run("load", "--json", folder.uri() + "/*/*.csv").status())
                .isEqualTo("skipped");
        assertThat(Cluster.select(table, CatalogKind.SPARK, "SELECT p, v FROM %s"))
                .containsExactly("a|1", "b|2");
    }

    @Test
    void partitionsAreReplacedStepByStepMarkedAndBroughtBack() throws IOException {
        Location marker = S3.locate("markers/" + dir.getFileName());
        Warehouse table = S3.table(dir, Warehouse.replacing("v int"))
                .set("marker", marker.uri() + "/{p}")
                .set("Using_HIVE.active", true);
        assertThat(table.set("oozie.url", "").run("check").succeeded().out())
                .contains("will be created in the REST catalog");
        table.load("A", "p,v\na,1\nb/ %,1\n").succeeded();
        table.load("refused", "p,v\na,x\n").failedWith(ErrorCode.VALUE_INVALID);
        table.step(StepName.VALIDATE_PARTITIONS, "B", table.file("b.csv", "p,v\na,2\nc,2\n"));
        table.run("write", "--load-id", "B").failedWith(ErrorCode.STEP_ORDER);
        table.step(StepName.DROP_PARTITIONS, "B");
        assertThat(S3.rows(table)).containsExactly("a|1", "b/ %|1");

        for (StepName step : List.of(StepName.WRITE, StepName.CREATE_METADATA_SPARK, StepName.CREATE_METADATA_HIVE)) {
            table.step(step, "B");
        }
        for (CatalogKind reader : CatalogKind.values()) {
            assertThat(Cluster.select(table, reader, "SELECT p, v FROM %s")).containsExactly("a|2", "b/ %|1", "c|2");
        }
        assertThat(marker.child("a").readText()).isEqualTo("B\n");
        assertThat(table.history("B").get("status").asText()).isEqualTo("loaded");

        assertThat(new Journal(table.location())
                        .recordFiles().stream().sorted(Comparator.comparingLong(FileInfo::modifiedMillis)))
                .map(FileInfo::name)
                .containsExactlyInAnyOrder("A.json", "refused.json", "B.json")
                .startsWith("A.json");
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED);
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(S3.rows(table)).containsExactly("a|1", "b/ %|1");
        assertThat(marker.child("a").readText()).isEqualTo("A\n");
        assertThat(marker.child("c").exists()).isFalse();

        S3.recoverAMonthLater(table);
        assertThat(S3.rows(table)).containsExactly("a|1", "b/ %|1");
        assertThat(table.files().keySet())
                .filteredOn(path -> path.endsWith(".parquet"))
                .hasSize(2);
        assertThat(S3.unusedFiles(table, TableRole.MAIN)).isEmpty();
    }

    @Tag("release")
    @Test
    void sparksTasksWriteAtTheFinalNamesToo() throws IOException {
        aMasterTableIsMergedAlteredCompactedAndErasedWithItsSideTables("spark");
    }

    @ParameterizedTest
    @ValueSource(strings = "embedded")
    void aMasterTableIsMergedAlteredCompactedAndErasedWithItsSideTables(String engine) throws IOException {
        Warehouse table = S3.table(dir, Warehouse.merging("v string", "n int"))
                .set("engine", engine)
                .set("compression", "none")
                .set("column.v.traceOldValue", true)
                .set("column.n.onViolation", "warn");
        table.load("A", "p,v,n\n1,zz-old,1\n2,two,2\n").succeeded();
        table.load("B", "p,v,n\n1,zz-wrong,bad\n").succeeded();
        table.load("B", "p,v,n\n1,zz-new,worse\n").succeeded();
        table.load("C", "p,v,n\n3,three,3\n").succeeded();
        assertThat(S3.rows(table, TableRole.QUALITY)).singleElement().asString().contains("worse");
        assertThat(S3.rows(table, TableRole.OLD_VALUES))
                .singleElement()
                .asString()
                .startsWith("v|1|zz-old|zz-new|");

        table.set("column.n.type", "decimal(12,1)").run("alter").succeeded();
        table.run("compact").succeeded();
        table.run("delete", "--erase", "--where", "p = '1'").succeeded();

        assertThat(S3.rows(table))
                .map(row -> row.replaceFirst("(\\|[^|]*){5}$", ""))
                .containsExactly("2|two|2.0", "3|three|3.0");
        assertThat(S3.rows(table, TableRole.QUALITY)).isEmpty();
        assertThat(S3.rows(table, TableRole.OLD_VALUES)).isEmpty();
        String name = table.location().name();
        try (Stream<Path> objects = Files.walk(Cluster.SANDBOX.workFolder().resolve("s3/buckets/lake/warehouse/db"))) {
            assertThat(objects.filter(Files::isRegularFile)
                            .filter(file -> file.toString().matches(".*/" + name + "(_\\w+)?/.*")))
                    .isNotEmpty()
                    .noneMatch(file -> contentOf(file.toFile(), ISO_8859_1).contains("zz-"));
        }
    }

    @Tag("release")
    @Test
    void anErasureLeavesTheUndoOfLoadsElsewhere() throws IOException {
        Warehouse table = S3.table(dir, Warehouse.replacing("v string"));
        for (String row : List.of("a,secret", "b,old", "b,new")) {
            table.load(row.replace(',', '-'), "p,v\n" + row).succeeded();
        }

        table.run("delete", "--erase", "--where", "p = 'a'").succeeded();
        table.run("undo", "--load-id", "b-new").succeeded();

        assertThat(S3.rows(table)).containsExactly("b|old");
    }

    @Tag("release")
    @Test
    void queriesAndReferencesNeedNoMetastore() throws IOException {
        Warehouse known = S3.table(dir, Warehouse.merging("v string"));
        known.load("p,v\na,1\n").succeeded();

        Path settings = dir.resolve("without.properties");
        Files.write(
                settings,
                Files.readAllLines(Cluster.SANDBOX.settingsFile()).stream()
                        .filter(line -> !line.contains("metastore"))
                        .toList());
        Warehouse alone = new Warehouse(dir, Warehouse.replacing("v string"))
                .useSettings(settings)
                .unset("warehouse")
                .unset("Using_SPARK.active")
                .set("environment", "s3")
                .set("column.p.references", Cluster.nameOf(known) + ".p");

        alone.load("p,v\nb,1\n").failedWith(ErrorCode.RULE_REFERENCES);
        alone.load("p,v\na,2\n").succeeded();

        assertThat(Cluster.select(alone, CatalogKind.SPARK, "SELECT t.v FROM %s t"))
                .containsExactly("2");
    }

    @Test
    void aTableThatAnotherCatalogKeepsIsNotMadeASecondTime() throws IOException {
        Warehouse table = S3.table(dir, Warehouse.appending("v int"));
        table.load("p,v\na,1\n").succeeded();

        assertThat(table.set("iceberg.type", "hive")
                        .set("iceberg.uri", "")
                        .load("p,v\na,2\n")
                        .failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("holds an Iceberg table, and the metastore has no");
    }

    @Tag("release")
    @Test
    void aNameThatTheMetastoreHasTooIsRefusedUnlessTheRestCatalogHidesItsTable() throws IOException {
        Warehouse table = Wire.SHARED.table(dir, Warehouse.appending("v int"));
        table.set("warehouse", Cluster.SANDBOX.nameNode() + "/warehouse")
                .set("format", "parquet")
                .load("p,v\nold,1\n")
                .succeeded();
        table.set("warehouse", "s3a://other/warehouse")
                .set("format", "iceberg")
                .load("p,v\nnew,1\n")
                .succeeded();

        assertThat(table.runAlone("query", "SELECT p FROM " + Cluster.nameOf(table))
                        .failedWith(ErrorCode.CONFIG_INVALID))
                .contains("names two tables");

        Wire.SHARED.judgeBy((number, request) -> request.contains("/tables/") ? Wire.Fate.FORBID : Wire.Fate.PASS);
        assertThat(Cluster.select(table, CatalogKind.SPARK, "SELECT p FROM %s")).containsExactly("old");
    }

    @Test
    void loadsGoOnAfterTheJournalHasBeenLost() throws IOException {
        Warehouse table = S3.table(dir, Warehouse.appending("v int"));
        table.load("p,v\na,1\n").succeeded();
        table.load("p,v\na,2\n").succeeded();
        table.location().child("_taruca").delete();

        assertThat(table.load("p,v\na,3\n").succeeded().err()).contains("lacks the table's latest changes");

        assertThat(S3.rows(table)).containsExactly("a|1", "a|2", "a|3");
    }

    @Test
    void aLoadOnS3RunsThroughOozieWithNoSecretInItsJobOrItsLogs() throws Exception {
        Warehouse table = S3.table(dir, Warehouse.replacing("v int"));
        Location input = S3.locate("in/for-oozie.csv");
        input.writeText("p,v\na,1\n");

        assertThat(table.run("submit", "-Dhadoop.fs.s3a.secret.key=" + Lake.SECRET_KEY, input.uri())
                        .failedWith(ErrorCode.USAGE))
                .contains("looks like a secret")
                .doesNotContain(Lake.SECRET_KEY);
        String job = Cluster.jobOf(table.run("submit", input.uri()));
        Cluster.awaitSuccess(job);

        assertThat(S3.rows(table)).containsExactly("a|1");
        assertThat(Cluster.oozie().getJobInfo(job).getConf() + Cluster.launcherLog(job))
                .doesNotContain(Lake.SECRET_KEY);
    }
}
