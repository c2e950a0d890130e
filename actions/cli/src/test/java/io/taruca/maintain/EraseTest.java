package io.taruca.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.data.TableRole;
import io.taruca.journal.StepName;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EraseTest {
    private static final String SECRET = "zz-secret";

    @TempDir
    Path dir;

    /** Key 1 has the secret in the table, in replaced files, in both side tables, in a report and in a staged load. */
    static Warehouse withSecretEverywhere(Path dir, String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.merging("v string", "n int", "m int"))
                .set("format", format)
                .set("compression", "none")
                .set("column.v.traceOldValue", true)
                .set("column.n.onViolation", "warn");
        table.load("A", "p,v,n,m\n1,zz-former,bad,1\n2,other,bad,1\n3," + SECRET + ",1,1\n")
                .succeeded();
        table.load("B", "p,v,n,m\n1," + SECRET + ",worse,1\n2,another,1,1\n3,changed,1,1\n")
                .succeeded();
        table.load("refused", "p,v,n,m\n1," + SECRET + ",1,bad\n").failedWith(ErrorCode.VALUE_INVALID);
        table.step(
                StepName.VALIDATE_PARTITIONS, "staged", table.file("staged.csv", "p,v,n,m\n4,new,1,1\n2,more,1,1\n"));
        return table;
    }

    static void assertErased(Warehouse table) throws IOException {
        assertThat(Tables.filesWith(table, "zz-")).isEmpty();
        assertThat(Tables.rows(table)).containsExactly("2|another|1|1", "3|changed|1|1");
        assertThat(Tables.rows(table, TableRole.OLD_VALUES)).containsExactly("2|other|another|v");
        assertThat(Tables.rows(table, TableRole.QUALITY))
                .singleElement()
                .asString()
                .contains("other");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta", "iceberg"})
    void afterwardsTheValueIsInNoFileAndOtherRowsAreWhereTheyWere(String format) throws IOException {
        Warehouse table = withSecretEverywhere(dir, format);
        List<Path> places = Tables.filesWith(table, SECRET);
        assertThat(places.toString())
                .contains(
                        "t_dq/",
                        "t_oldvalue/",
                        "/rejected/",
                        "/staging/",
                        format.equals("iceberg") ? "/metadata/" : "/done/");
        String where = "v = '" + SECRET + "'";
        assertThat(table.run("delete", "--erase", "--plan", "--load-id", "E", "--where", where)
                        .succeeded()
                        .out())
                .contains("Would erase 1 row", "could no longer be undone: A, B, E");
        assertThat(Tables.filesWith(table, SECRET)).isEqualTo(places);

        assertThat(table.run("delete", "--erase", "--load-id", "E", "--where", where)
                        .succeeded()
                        .out())
                .contains(
                        "2 rows of t_dq",
                        "2 rows of t_oldvalue",
                        "1 report",
                        "files of staged",
                        "can no longer be undone: A, B, E");
        assertErased(table);
        assertThat(table.history("E").get("status").asText()).isEqualTo("erased");
        table.run("undo", "--load-id", "E").failedWith(ErrorCode.UNDO_EXPIRED);
        assertThat(table.run("delete", "--erase", "--json", "--where", where).status())
                .isEqualTo("skipped");

        table.run("write", "--load-id", "staged").failedWith(ErrorCode.STAGING_DAMAGED);
        table.step(StepName.LOAD, "staged", dir.resolve("staged.csv"));
        table.step(StepName.UNDO, "staged");
        assertErased(table);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta", "iceberg"})
    void rowsThatWereDeletedEarlierAreErasedAndLoadsElsewhereCanStillBeUndone(String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string"))
                .set("format", format)
                .set("compression", "none");
        table.load("undone", "p,v\nc," + SECRET + "\n").succeeded();
        table.step(StepName.UNDO, "undone");
        table.load("A", "p,v\na," + SECRET + "\na,stays\n").succeeded();
        // Delta writes a checkpoint at its tenth commit.
        for (int i = 0; i < 9; i++) {
            table.load("B" + i, "p,v\nb," + i + "\n").succeeded();
        }
        table.run("delete", "--load-id", "D", "--where", "v LIKE 'zz%'").succeeded();
        assertThat(Tables.filesWith(table, SECRET).toString())
                .contains(format.equals("delta") ? "checkpoint" : format.equals("iceberg") ? "-m0.avro" : "/old/");
        table.step(StepName.VALIDATE_PARTITIONS, "staged", table.file("staged.csv", "p,v\nd,clean\n"));

        JsonNode erased = table.run("delete", "--erase", "--json", "--where", "v LIKE 'zz%'")
                .json();
        assertThat(erased.get("status").asText()).isEqualTo("erased");
        assertThat(erased.get("noLongerUndoable")).hasToString("[\"A\",\"D\"]");
        assertThat(Tables.filesWith(table, SECRET)).isEmpty();
        table.step(StepName.UNDO, "B8");
        table.step(StepName.WRITE, "staged");
        assertThat(Tables.rows(table)).containsExactly("a|stays", "b|7", "d|clean");
    }

    @Test
    void aViolationWhoseRowCannotBeHeldToTheConditionGoesTooAndAnErasedFileIsNotLoadedAgain() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("d date", "n int"))
                .set("column.d.format", "dd/MM/yyyy")
                .set("column.d.onViolation", "warn")
                .set("column.n.onViolation", "warn");
        table.load("A", "p,d,n\na,01/02/2020,first\n").succeeded();
        table.load("B", "p,d,n\nb,02/01/2020,second\nb,unknown,1\n").succeeded();
        assertThat(table.run("delete", "--erase", "--where", "d = '2020-02-01'")
                        .succeeded()
                        .out())
                .contains("2 rows of t_dq, of which 1 could not be held to the condition");
        assertThat(table.rows(TableRole.QUALITY)).singleElement().asString().contains("second");
        table.run("load", dir.resolve("A.csv")).failedWith(ErrorCode.INPUT_REPEATED);
    }

    @Test
    void aFileThatAnotherDeltaWriterHasNotCommittedYetIsNamedAndLeft() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("v string")).set("format", "delta");
        table.load("p,v\na," + SECRET + "\n").succeeded();
        table.plant("p=a/theirs.parquet", "v string", SECRET);
        assertThat(table.run("delete", "--erase", "--where", "v LIKE 'zz%'")
                        .succeeded()
                        .err())
                .contains("theirs.parquet may hold erased rows");
        assertThat(table.files()).containsOnlyKeys("/p=a/theirs.parquet");
    }

    @Test
    @Tag("slow")
    @Tag("release")
    void whatSparkWroteIntoDeltasLogIsErasedAndSparkGoesOnUsingTheTable() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("v string"))
                .set("format", "delta")
                .set("compression", "none");
        for (int i = 0; i < 11; i++) {
            table.load("p,v\na," + i + "\na," + SECRET + "\n").succeeded();
        }
        String name = "delta.`" + table.location().uri() + "`";
        table.query(CatalogKind.SPARK, "DELETE FROM " + name + " WHERE v = '" + SECRET + "'");
        assertThat(table.run("delete", "--erase", "--json", "--where", "v = '" + SECRET + "'")
                        .status())
                .isEqualTo("erased");
        assertThat(Tables.filesWith(table, SECRET)).isEmpty();
        table.query(CatalogKind.SPARK, "INSERT INTO " + name + " VALUES ('a', 'later')");
        assertThat(table.query(CatalogKind.SPARK, "SELECT count(*), max(v) FROM " + name))
                .containsExactly("12|later");
        assertThat(table.query(CatalogKind.SPARK, "DESCRIBE HISTORY " + name)).hasSize(13);
    }
}
