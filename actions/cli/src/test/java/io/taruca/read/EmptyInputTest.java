package io.taruca.read;

import static io.taruca.testing.Packed.write;
import static io.taruca.testing.Packed.zip;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import io.taruca.testing.Packed;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmptyInputTest {
    private static final String ROW = "p,v\na,1\n";

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v int"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"delimited", "json", "parquet", "orc", "avro"})
    void aFinishedJobMayHaveEmptyParts(String format) throws IOException {
        Path part = dir.resolve("job/part-9");
        table.set("column.p.value", "a");
        if (format.equals("delimited") || format.equals("json")) {
            write(part, format.equals("json") ? "{\"v\":1}" : "v\n1\n");
        } else {
            Warehouse other = new Warehouse(Files.createDirectory(dir.resolve("other")), Warehouse.replacing("v int"));
            other.set("format", format).load(ROW).succeeded();
            write(
                    part,
                    Files.readAllBytes(Path.of(other.location().path()
                            + other.files().keySet().iterator().next())));
        }
        write(dir.resolve("job/k=1/part-0"));
        for (Packed codec : Packed.values()) {
            write(dir.resolve("job/part-" + codec + codec.extension), codec.of(""));
        }
        table.set("input.format", format).run("load", part.getParent()).failedWith(ErrorCode.INPUT_EMPTY);

        write(dir.resolve("job/_SUCCESS"));
        assertThat(table.run("load", "--json", part.getParent()).json().get("warnings"))
                .isEmpty();
        assertThat(table.rows()).containsExactly("a|1");
    }

    @ParameterizedTest
    @CsvSource({
        "replace, parquet",
        "append, parquet",
        "full, parquet",
        "replace, delta",
        "full, delta",
    })
    void aDeliveryWithoutRowsChangesNoRowAndWritesItsMarker(String mode, String format) throws IOException {
        table.define(
                        switch (mode) {
                            case "replace" -> Warehouse.replacing("v int");
                            case "append" -> Warehouse.appending("v int");
                            default -> Warehouse.merging("v int") + "mode = full\n";
                        })
                .set("format", format)
                .set("input.allowEmpty", true)
                .set("marker", dir + "/flags/{day}")
                .set("businessDate", "2017-05-01");
        Path header = table.file("header.csv", "p,v\n");
        table.step(StepName.VALIDATE_PARTITIONS, "first", header);
        for (StepName step : List.of(
                StepName.DROP_PARTITIONS,
                StepName.WRITE,
                StepName.CREATE_METADATA_SPARK,
                StepName.CREATE_METADATA_HIVE)) {
            table.step(step, "first");
        }
        assertThat(table.history("first").get("status").asText()).isEqualTo("skipped");
        assertThat(dir.resolve("flags/2017-05-01")).hasContent("first");

        assertThat(table.load("first", ROW).status()).isEqualTo("loaded");
        var files = table.files();
        assertThat(files).hasSize(1);
        int day = 2;
        for (Path input : List.of(
                header,
                header,
                table.file("zero.csv", ""),
                write(dir.resolve("a.zip"), zip()),
                table.file("job/_SUCCESS", "").getParent())) {
            table.set("businessDate", "2017-05-0" + day);
            assertThat(table.run("load", "--json", input).status()).isEqualTo("skipped");
            assertThat(dir.resolve("flags/2017-05-0" + day++)).exists();
            assertThat(table.files()).isEqualTo(files);
        }
        table.load("first", "p,v\n").failedWith(ErrorCode.LOAD_ID_REUSED);
    }

    @Test
    @Tag("slow")
    void aFirstDeliveryWithoutRowsCreatesTheTableForThoseWhoWaitOnItsMarker() throws IOException {
        table.set("Using_SPARK.active", true).set("input.allowEmpty", true).set("marker", dir + "/done");
        table.load("p,v\n").succeeded();
        assertThat(dir.resolve("done")).exists();
        assertThat(table.query(CatalogKind.SPARK, "SELECT count(*) FROM db.t")).containsExactly("0");
    }

    @Test
    void aMarkerOfAPartitionIsWrittenOnlyIfTheValueIsGiven() throws IOException {
        table.set("input.allowEmpty", true).set("marker", dir + "/flags/{p}");
        table.load("").succeeded();
        assertThat(dir.resolve("flags")).doesNotExist();

        table.set("column.p.fromFileName", "(\\w+)").load("").succeeded();
        table.unset("column.p.fromFileName").set("column.p.value", "x");
        table.load("v\n1\n").succeeded();
        Files.delete(dir.resolve("flags/x"));
        table.run("load", write(dir.resolve("a.zip"), zip())).succeeded();
        assertThat(dir.resolve("flags").toFile().list()).containsExactlyInAnyOrder("input", "x");
        assertThat(table.rows()).containsExactly("x|1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void controlRecordsAloneAreStillChecked(boolean header) throws IOException {
        table.set("input.allowEmpty", true).set("input.header", header).set("input.skipLines", 1);
        table.load("a,1\n").failedWith(ErrorCode.ROW_NOT_DATA);
        table.set("input.rowCountPattern", "COUNT (\\d+)");
        assertThat(table.load("COUNT 0\n").json().get("linesLeftOut").asInt()).isEqualTo(1);
        table.load("COUNT 3\n").failedWith(ErrorCode.ROW_COUNT_MISMATCH);

        table.set("input.trailerLines", 1);
        assertThat(table.load("BEGIN\nCOUNT 0\n").json().get("linesLeftOut").asInt())
                .isEqualTo(2);
        table.load("BEGIN\nCOUNT 3\n").failedWith(ErrorCode.ROW_COUNT_MISMATCH);
        table.load("COUNT 0\n").failedWith(ErrorCode.ROW_COUNT_MISMATCH);
    }

    @Test
    void aBareFolderOrAWrongHeaderIsNoDelivery() throws IOException {
        table.set("input.allowEmpty", true);
        table.run("load", Files.createDirectory(dir.resolve("bare"))).failedWith(ErrorCode.INPUT_NOT_FOUND);
        table.load("x,y\n").failedWith(ErrorCode.HEADER_MISSING_COLUMN);
    }
}
