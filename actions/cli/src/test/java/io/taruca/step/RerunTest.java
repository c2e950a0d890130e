package io.taruca.step;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.data.TableRole;
import io.taruca.journal.StepName;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a load, a rerun and an undo mean. */
class RerunTest {
    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v string"));
    }

    @Test
    void aRerunStoresRowsOnlyIfTheyWereRemovedByHandAndSaysWhich() throws IOException {
        table.load("A", "p,v\na,1\n").succeeded();
        JsonNode again = table.load("A", "p,v\na,1\n").json();
        assertThat(again.get("status").asText() + again.get("rowsWritten")).isEqualTo("skipped0");
        assertThat(table.run("plan", "--json", "--load-id", "A", dir.resolve("A.csv"))
                        .status())
                .isEqualTo("skipped");
        assertThat(table.run("write", "--json", "--load-id", "A").status()).isEqualTo("skipped");
        table.location().child("p=a").delete();
        assertThat(table.load("A", "p,v\na,1\n").status()).isEqualTo("loaded");
        assertThat(table.rows()).containsExactly("a|1");
    }

    @Test
    void historyTellsARefusedAttemptAPendingLoadAndAnUndoApart() throws IOException {
        table.load("A", "p,v\na,1\n").succeeded();
        table.load("A", "p,v\na,1,2\n").failedWith(ErrorCode.ROW_FIELD_COUNT);
        assertThat(table.history("A").toString()).contains("\"status\":\"loaded\"", "ROW_FIELD_COUNT", "refusedFiles");
        table.step(StepName.VALIDATE_PARTITIONS, "B", table.file("b.csv", "p,v\na,2\n"));
        assertThat(table.run("drop-partitions", "--json", "--load-id", "B").status())
                .isEqualTo("pending");
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(table.history("B").get("status").asText()).isEqualTo("undone");
        assertThat(table.history("undo-2-B").get("status").asText()).isEqualTo("undo");
    }

    private Path marker() {
        table.set("marker", dir + "/flags/{p}");
        return dir.resolve("flags/a");
    }

    @Test
    void theLoadThatFinishesAnotherWritesItsMarkers() throws IOException {
        Path marker = marker();
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", "p,v\na,1\n"));
        table.step(StepName.DROP_PARTITIONS, "A");
        table.load("B", "p,v\nb,2\n").succeeded();
        assertThat(marker).hasContent("A");
    }

    @Test
    void aMarkerComesBackAfterAFailedWriteAndAnOldLoadsRerunLeavesIt() throws IOException {
        Path marker = marker();
        table.load("A", "p,v\na,1\n").succeeded();
        Fault failing = new Fault(change -> {
            if (change.contains("new/data/p=a, ")) {
                assertThat(marker).doesNotExist();
                throw new IOException("disk error");
            }
        });
        assertThat(failing.survives(StepName.LOAD, table.request("B", table.file("b.csv", "p,v\na,2\n"))))
                .isFalse();
        assertThat(marker).hasContent("A");
        table.step(StepName.WRITE, "B");
        table.load("A", "p,v\na,1\n").succeeded();
        assertThat(marker).hasContent("B");
    }

    @Test
    void aKillAtAnyChangeNeverLeavesAMarkerWithoutItsRows() throws IOException {
        for (int at = 0; ; at++) {
            table = new Warehouse(Files.createTempDirectory(dir, "t"), Warehouse.replacing("v string"));
            Path marker = marker();
            Files.deleteIfExists(marker);
            table.load("A", "p,v\na,A\n").succeeded();
            Fault kill = new Fault(Fault.Kind.KILL, at);
            Path input = table.file("b.csv", "p,v\na,B\n");
            kill.survives(StepName.LOAD, table.request("B", input));
            if (Files.exists(marker)) {
                assertThat(table.rows())
                        .as("kill %d", at)
                        .containsExactly("a|" + Files.readString(marker).trim());
            }
            table.step(StepName.LOAD, "B", input);
            assertThat(marker).as("kill %d", at).hasContent("B");
            table.step(StepName.UNDO, "B");
            assertThat(marker).as("kill %d", at).hasContent("A");
            if (!kill.struck()) {
                return;
            }
        }
    }

    @Test
    void aMergeThatChangesNothingIsSkippedButMarksItsDayAndHoldsItsRows() throws IOException {
        table.define(Warehouse.merging("v string")).set("marker", dir + "/flags/{day}");
        table.set("businessDate", "2020-01-01").load("A", "p,v\na,1\n").succeeded();
        assertThat(table.set("businessDate", "2020-01-03")
                        .load("B", "p,v\na,1\n")
                        .status())
                .isEqualTo("skipped");
        assertThat(dir.resolve("flags/2020-01-03")).hasContent("B");
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED);
        assertThat(table.set("businessDate", "2020-01-02").load("p,v\na,2\n").failedWith(ErrorCode.DAY_OUT_OF_ORDER))
                .contains("2020-01-03", "--force");
        table.run("load", "--feed", "other", table.file("other.csv", "p,v\nb,2\n"))
                .succeeded();
        table.run("load", "--force", dir.resolve("input.csv")).succeeded();
        assertThat(table.mergedRows()).containsExactly("a|2", "b|2");
    }

    @Test
    void aLoadIsPreparedAgainWithItsOwnSettingsAndHeldToItsDay() throws IOException {
        table.define(Warehouse.merging("v string")).set("column.v.value", "{day}");
        table.run("validate-partitions", "--load-id", "A", "--day", "2020-01-02", table.file("a.csv", "p\na\n"))
                .succeeded();
        table.run("validate-partitions", "--load-id", "late", "--day", "2020-01-01", dir.resolve("a.csv"))
                .succeeded();
        table.run("load", "--day", "2020-01-01", table.file("b.csv", "p\nb\n")).succeeded();
        table.run("write", "--load-id", "A").succeeded();
        table.run("write", "--load-id", "late").failedWith(ErrorCode.DAY_OUT_OF_ORDER);
        assertThat(table.mergedRows()).containsExactly("a|2020-01-02", "b|2020-01-01");
    }

    @Tag("release")
    @ParameterizedTest
    @ValueSource(strings = "orc")
    @Tag("slow")
    void aCorrectedMergeStartsAnewInAnotherFileFormat(String format) throws IOException {
        aCorrectedMergeStartsFromTheRowsBeforeItsFirstAttempt(format);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta", "iceberg"})
    @Tag("slow")
    void aCorrectedMergeStartsFromTheRowsBeforeItsFirstAttempt(String format) throws IOException {
        table.define(Warehouse.merging("r int", "v string"))
                .set("format", format)
                .set("column.r.partition.position", 1)
                .set("column.v.traceOldValue", true);
        table.load("p,r,v\na,1,old\nb,2,old\n").succeeded();
        table.load("A", "p,r,v\na,1,wrong\nx,2,wrong\n").succeeded();
        assertThat(table.load("A", "p,r,v\nc,1,right\n").failedWith(ErrorCode.LOAD_ID_REUSED))
                .contains("r=2", "undo");
        table.load("A", "p,r,v\nc,1,right\nb,2,old\n").succeeded();
        String all = "SELECT p, r, v, mdm_processchange FROM "
                + (format.equals("iceberg")
                        ? "db.t"
                        : format + ".`" + table.location().uri() + "`") + " ORDER BY p";
        assertThat(table.query(CatalogKind.SPARK, all))
                .containsExactly("a|1|old|NULL", "b|2|old|NULL", "c|1|right|NULL");
        assertThat(table.rows(TableRole.OLD_VALUES)).isEmpty();
        table.run("undo", "--load-id", "A").succeeded();
        assertThat(table.query(CatalogKind.SPARK, all)).containsExactly("a|1|old|NULL", "b|2|old|NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta", "iceberg"})
    @Tag("slow")
    void theColumnsOfAnUndoneFirstLoadMayBeDefinedAnewInTheCatalogToo(String format) throws IOException {
        table.set("format", format)
                .set("Using_SPARK.active", true)
                .load("A", "p,v\na,5\n")
                .succeeded();
        table.run("undo", "--load-id", "A").succeeded();
        table.set("column.v.type", "int").load("p,v\na,5\n").succeeded();
        assertThat(table.query(CatalogKind.SPARK, "SELECT typeof(v), v FROM db.t"))
                .containsExactly("int|5");
        table.set("column.v.type", "bigint").load("p,v\na,5\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE);
    }

    @Test
    void anUndoneLoadsNewColumnMayBeDefinedAnewButNotTheOthers() throws IOException {
        table.load("p,v\na,1\n").succeeded();
        table.set("columns", "p, v, w").load("B", "p,v,w\nb,2,3\n").succeeded();
        table.run("undo", "--load-id", "B").succeeded();
        table.run("load", "-D", "column.v.type=int", dir.resolve("B.csv")).failedWith(ErrorCode.SCHEMA_INCOMPATIBLE);
        table.run("load", "-D", "column.w.type=decimal(3,1)", dir.resolve("B.csv"))
                .succeeded();
        assertThat(table.rows()).containsExactly("a|1", "b|2|3.0");
    }
}
