package io.taruca.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.io.Location;
import io.taruca.journal.StepName;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows, folders and tables that are not this load's. */
class OtherWritersTest {
    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v int"));
    }

    private Warehouse another(String name, String location) {
        return new Warehouse(dir, Warehouse.replacing("v int"))
                .set("name", name)
                .set("location", dir + "/warehouse/db/" + location);
    }

    @Test
    void aFolderBelongsToOneTableWithAllThatIsBeneathAndBesideIt() throws IOException {
        table.set("column.v.max", 1)
                .set("column.v.onViolation", "warn")
                .load("A", "p,v\na,2\n")
                .succeeded();
        for (String location : List.of("t", "t/p=a/inner", "t_dq", "t_dq/inner")) {
            another("u", location).load("p,v\na,1\n").failedWith(ErrorCode.LOCATION_TAKEN);
        }
        another("u", "t").run("undo", "--load-id", "A").failedWith(ErrorCode.LOCATION_TAKEN);
        assertThat(table.run("history", "--json").out().lines()).hasSize(1);
        table.location().child("_taruca/table.json").delete();
        another("renamed", "t").load("p,v\nb,1\n").succeeded();
        assertThat(table.rows()).containsExactly("a|2", "b|1");
    }

    @Test
    void aTableWhereASideTableWouldBeIsLeftAloneUntilThatIsNeeded() throws IOException {
        another("t_dq", "t_dq").load("p,v\na,1\n").succeeded();
        table.load("p,v\na,2\n").succeeded();
        table.set("column.v.onViolation", "warn").load("p,v\na,x\n").failedWith(ErrorCode.LOCATION_TAKEN);
    }

    @Test
    void aMergeDoesNotTakeInATableThatLiesInsideItsFolder() throws IOException {
        Warehouse inner = another("u", "t/inner");
        inner.load("p,v\na,1\n").succeeded();
        table.define(Warehouse.merging("v int")).load("p,v\nb,2\n").failedWith(ErrorCode.LOCATION_TAKEN);
        assertThat(inner.rows()).containsExactly("a|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void adoptionHoldsTheFilesToTheDefinition(String format) throws IOException {
        table.set("format", format)
                .plant("p=a/000000_0", "v bigint, w date, x timestamp, y decimal(5,2), z smallint", "1,,,,");
        assertThat(table.load("p,v\nb,1\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("v as bigint");
        table.define(Warehouse.replacing("v bigint", "w date", "x timestamp", "y decimal(5,2)"));
        assertThat(table.load("p,v,w,x,y\nb,1,,,\n").json().get("warnings").toString())
                .contains("[z]");
    }

    @Test
    void anUndoDoesNotTakeAnotherWritersFileWithIt() throws IOException {
        table.load("A", "p,v\na,1\n").succeeded();
        table.plant("p=a/000000_0", "v int", "2");
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED);
        assertThat(table.rows()).containsExactly("a|1", "a|2");
    }

    @Test
    void aMergeKeepsAFileThatArrivesAfterItsValidationAndRefusesOneThatItCannotCarry() throws IOException {
        table.set("columns", "k, v").define(Warehouse.merging("v int").replace("column.p.", "column.k."));
        table.load("k,v\na,1\n").succeeded();
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", "k,v\nb,2\n"));
        table.plant("000000_0", "k string, v int", "theirs,3");
        table.step(StepName.WRITE, "A");
        assertThat(table.mergedRows()).containsExactly("a|1", "b|2", "theirs|3");
        table.plant("000001_0", "k string, v int, note string", "wide,4,keep");
        assertThat(table.load("k,v\nwide,5\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("note");
        Location likeOurs = table.location().child("part-00000-" + new UUID(0, 0) + ".parquet");
        table.location().child("000001_0").renameTo(likeOurs);
        table.load("k,v\nwide,5\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE);
        likeOurs.delete();
        table.plant("HIVE_UNION_SUBDIR_1/000000_0", "k string, v int", "deep,6");
        assertThat(table.load("k,v\nc,5\n").failedWith(ErrorCode.TABLE_LAYOUT)).contains("HIVE_UNION_SUBDIR_1");
    }

    /** Key a is in Taruca's file, and key b in another writer's. */
    private Location shareAMasterTable() throws IOException {
        table.set("columns", "k, v").define(Warehouse.merging("v int").replace("column.p.", "column.k."));
        table.load("k,v\na,1\n").succeeded();
        table.plant("000000_0", "k string, v int", "b,2");
        return table.location().child("000000_0");
    }

    @Test
    void anUndoIsBlockedByANewFileUnderTheNameOfOneThatItWouldBringBack() throws IOException {
        shareAMasterTable();
        table.load("A", "k,v\nb,3\n").succeeded();
        table.plant("000000_0", "k string, v int", "c,4");
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED);
        assertThat(table.mergedRows()).containsExactly("a|1", "b|3", "c|4");
    }

    /** The first is just before the stored files are read, and the second just before they are moved aside. */
    @ParameterizedTest
    @ValueSource(strings = {"-scratch", "/pending"})
    void aMergeIsPreparedAgainIfAnotherWriterRenamesAFileUnderIt(String moment) throws IOException {
        Location theirs = shareAMasterTable();
        Fault renaming = new Fault(change -> {
            if (change.contains(moment) && theirs.exists()) {
                theirs.renameTo(theirs.plus("_copy_1"));
            }
        });
        assertThat(renaming.survives(StepName.LOAD, table.request("A", table.file("a.csv", "k,v\nb,3\n"))))
                .isTrue();
        assertThat(table.files()).doesNotContainKeys("/000000_0", "/000000_0_copy_1");
        assertThat(table.mergedRows()).containsExactly("a|1", "b|3");
    }

    @Test
    @Tag("slow")
    void aReferenceFindsTheRowsOfATableThatIsBetweenItsDropAndItsWrite() throws IOException {
        Warehouse known = another("known", "known").set("Using_SPARK.active", true);
        known.load("p,v\na,1\n").succeeded();
        known.step(StepName.VALIDATE_PARTITIONS, "B", known.file("b.csv", "p,v\na,1\nb,2\n"));
        known.step(StepName.DROP_PARTITIONS, "B");
        table.set("column.v.references", "db.known.v")
                .set("column.v.onViolation", "exclude")
                .set("maxRejectedRatio", 1);
        table.load("p,v\nx,1\nx,2\nx,3\n").succeeded();
        assertThat(table.rows()).containsExactly("x|1", "x|2");
    }
}
