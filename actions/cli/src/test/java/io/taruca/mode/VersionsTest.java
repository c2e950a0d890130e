package io.taruca.mode;

import static io.taruca.mode.StoredText.counts;
import static io.taruca.mode.StoredText.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionsTest {
    @TempDir
    Path dir;

    private Warehouse versioned() {
        return new Warehouse(dir, Warehouse.merging("v string")).set("mode", "scd2");
    }

    private static Warehouse onDay(Warehouse table, int day) {
        return table.set("businessDate", "2020-01-0" + day);
    }

    private static List<String> versions(Warehouse table) throws IOException {
        return rows(table).stream()
                .map(row -> row.replaceAll("2020-01-0(\\d)T00:00:00Z", "day $1"))
                .toList();
    }

    @Test
    void eachChangeDeletionAndRevivalIsAVersion() throws IOException {
        Warehouse table = versioned().set("deleteWhen", "v = '-'");
        onDay(table, 1).load("p,v\nx,a\ny,a\n").succeeded();
        assertThat(counts(onDay(table, 2).load("p,v\nx,b\ny,a\n")))
                .isEqualTo("read 2, written 1, updated 1, unchanged 1");
        onDay(table, 2).load("p,v\nx,c\n").succeeded();
        onDay(table, 3).load("p,v\nx,-\n").succeeded();
        onDay(table, 5).load("p,v\nx,c\n").succeeded();
        onDay(table, 4).load("p,v\nx,d\n").failedWith(ErrorCode.DAY_OUT_OF_ORDER);
        assertThat(versions(table))
                .containsExactlyInAnyOrder(
                        "x|a|2|day 1|day 2",
                        "x|b|2|day 2|day 2",
                        "x|c|2|day 2|day 3",
                        "x|c|-1|day 3|day 5",
                        "x|c|2|day 5|NULL",
                        "y|a|2|day 1|NULL");
    }

    @Test
    void aVersionBeginsAtTheLoadsTimeOrAtMidnightInTheTablesZone() throws IOException {
        Warehouse table = versioned().set("timestampZone", "America/Santiago");
        table.load("A", "p,v\nx,a\n").succeeded();
        List<String> cells = List.of(table.rows().get(0).split("\\|"));
        assertThat(cells.get(7)).isEqualTo(cells.get(2));
        onDay(table, 1).load("A", "p,v\nx,a\n").succeeded();
        assertThat(rows(table)).containsExactly("x|a|2|2020-01-01T03:00:00Z|NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta", "iceberg"})
    void anEndedVersionHoldsNeitherItsKeyNorItsUniqueValue(String format) throws IOException {
        Warehouse table = versioned().set("format", format).set("column.v.unique", true);
        table.load("p,v\nx,a\n").succeeded();
        table.load("p,v\nx,b\n").succeeded();
        table.load("p,v\ny,b\n").failedWith(ErrorCode.RULE_UNIQUE);
        assertThat(counts(table.load("p,v\nx,b\ny,a\n"))).isEqualTo("read 2, written 1, inserted 1, unchanged 1");
    }

    @Test
    void aColumnThatIsAddedLaterFollowsTheValidity() throws IOException {
        Warehouse table = versioned();
        onDay(table, 1).load("p,v\nx,a\n").succeeded();
        onDay(table, 2)
                .define(Warehouse.merging("v string", "w int"))
                .load("p,v,w\nx,a,1\ny,b,2\n")
                .succeeded();
        assertThat(versions(table))
                .containsExactly("x|a|2|day 1|day 2|NULL", "x|a|2|day 2|NULL|1", "y|b|2|day 2|NULL|2");
    }

    @ParameterizedTest
    @CsvSource({"upsert, scd2, 7", "scd2, upsert, 5"})
    void aTableTakesUpOrGivesUpVersionsOnlyOnceItsLoadsAreUndone(String before, String after, int auditColumns)
            throws IOException {
        Warehouse table = versioned().set("mode", before);
        table.load("A", "p,v\nx,a\n").succeeded();
        assertThat(table.set("mode", after).load("p,v\nx,b\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("mode = scd2");
        table.run("undo", "--load-id", "A").succeeded();
        table.load("p,v\nx,b\n").succeeded();
        assertThat(table.rows())
                .singleElement()
                .asString()
                .startsWith("x|b|")
                .matches("[^|]*(\\|[^|]*){" + (1 + auditColumns) + "}");
    }
}
