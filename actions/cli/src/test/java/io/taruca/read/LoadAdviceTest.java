package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The advice of each refusal that judges an input as a whole makes it load. */
class LoadAdviceTest {
    private static final String HEADER = "p,n\n";

    @TempDir
    Path dir;

    private Warehouse table() {
        return new Warehouse(dir, Warehouse.replacing("n int"));
    }

    private static Arguments fault(ErrorCode code, String cure, String keys, String content, String... rows) {
        return Arguments.of(code, cure, keys, content, List.of(rows));
    }

    static Stream<Arguments> faults() {
        String excluding = "column.n.max = 5\ncolumn.n.onViolation = exclude\n";
        return Stream.of(
                fault(
                        ErrorCode.TOO_MANY_REJECTED,
                        "maxRejectedRatio",
                        excluding,
                        HEADER + "a,1\na,2\na,9\n",
                        "a|1",
                        "a|2"),
                fault(
                        ErrorCode.TOTAL_MISMATCH,
                        "input.decimalSeparator",
                        "input.trailerLines = 1\ncolumn.n.totalPattern = ^T (.+)\n",
                        HEADER + "a,1000\nT 1,000\n",
                        "a|1000"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void theAdvisedSettingCures(ErrorCode code, String cure, String keys, String content, List<String> rows)
            throws IOException {
        Warehouse table = table().define(Warehouse.replacing("n int") + keys);
        table.followAdvice(table.load(content).failedWith(code), cure)
                .load(content)
                .succeeded();
        assertThat(table.rows()).isEqualTo(rows);
    }

    @Test
    void severalValuesOfAPartitionLoadOnceTheyAreAllowed() throws IOException {
        String key = "column.p.partition.oneValuePerProcess";
        Warehouse table = table().set(key, true);
        table.followAdvice(table.load(HEADER + "a,1\nb,2\n").failedWith(ErrorCode.PARTITION_MULTIPLE_VALUES), key)
                .load(HEADER + "a,1\nb,2\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("a|1", "b|2");
    }

    @Test
    void aFullMergeLoadsWithTheAdvisedShareOfDeletions() throws IOException {
        Warehouse table = table().define(Warehouse.merging("n int")).set("mode", "full");
        table.load(HEADER + "a,1\nb,2\nc,3\n").succeeded();
        assertThat(table.followAdvice(
                                table.load(HEADER + "a,1\n").failedWith(ErrorCode.TOO_MANY_DELETED), "maxDeletedRatio")
                        .load(HEADER + "a,1\n")
                        .json()
                        .findValue("rowsDeleted")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void aFileThatIsCutOffLoadsWhenItIsSentWhole() throws IOException {
        Warehouse table = table().set("input.trailerLines", 1)
                .set("input.rowCountPattern", "^T(\\d+)")
                .set("column.n.totalPattern", " (\\d+)");
        assertThat(table.load(HEADER + "a,1\nT2 3\n").failedWith(ErrorCode.ROW_COUNT_MISMATCH))
                .contains("sent again");
        assertThat(table.load(HEADER + "a,1\na,1\nT2 3\n").failedWith(ErrorCode.TOTAL_MISMATCH))
                .contains("sent again");
        table.load(HEADER + "a,1\na,2\nT2 3\n").succeeded();
        assertThat(table.rows()).containsExactly("a|1", "a|2");
    }

    @Test
    void aRepeatedFileAndAnEarlierDayLoadWithForce() throws IOException {
        Warehouse table = table().define(Warehouse.appending("n int"));
        table.load("A", HEADER + "a,1\n").succeeded();
        assertThat(table.load("B", HEADER + "a,1\n").failedWith(ErrorCode.INPUT_REPEATED))
                .contains("--force");
        table.run("load", "--force", dir.resolve("B.csv")).succeeded();
        assertThat(table.rows()).containsExactly("a|1", "a|1");

        table.define(Warehouse.merging("n int"))
                .set("name", "master")
                .run("load", "--day", "2017-05-02", dir.resolve("A.csv"))
                .succeeded();
        Path earlier = table.file("C.csv", HEADER + "a,2\n");
        assertThat(table.run("load", "--day", "2017-05-01", earlier).failedWith(ErrorCode.DAY_OUT_OF_ORDER))
                .contains("--force");
        table.run("load", "--day", "2017-05-01", "--force", earlier).succeeded();
        assertThat(table.mergedRows()).containsExactly("a|2");
    }

    @Test
    void rowsThatTheAdviceNamesLoadOnceTheyAreTakenOut() throws IOException {
        Warehouse table = table().set("column.n.max", 5)
                .set("column.n.onViolation", "exclude")
                .set("maxRejectedRatio", 0.9);
        assertThat(table.load(HEADER + "a,1\nb,9\n").failedWith(ErrorCode.SCOPE_ALL_EXCLUDED))
                .contains("take them out", "line 3");
        table.load(HEADER + "a,1\n").succeeded();

        table.define(Warehouse.merging("n int"))
                .set("name", "master")
                .set("column.n.unique", true)
                .set("column.n.onViolation", "error");
        assertThat(table.load(HEADER + "a,1\na,2\n").failedWith(ErrorCode.KEY_DUPLICATE))
                .contains("line 3");
        assertThat(table.load(HEADER + "a,1\nb,1\n").failedWith(ErrorCode.RULE_UNIQUE))
                .contains("line 3");
        table.load(HEADER + "a,1\n").succeeded();
        assertThat(table.mergedRows()).containsExactly("a|1");
    }

    @Test
    void aLineThatIsTakenForATotalsRowLoadsAsARow() throws IOException {
        Warehouse table = table();
        assertThat(table.load(HEADER + "Total,1\n").failedWith(ErrorCode.ROW_NOT_DATA))
                .contains("`input.trailerLines = 0`");
        table.set("input.trailerLines", 0).load(HEADER + "Total,1\n").succeeded();
        assertThat(table.rows()).containsExactly("Total|1");
    }

    @Test
    void aMegabyteOfRecordsLoadsWithTheirLength() throws IOException {
        Warehouse table = table().set("input.format", "fixedWidth")
                .set("input.header", false)
                .set("column.p.width", 1)
                .set("column.n.width", 9);
        String records = "a000000001".repeat(110_000);
        assertThat(table.load(records).failedWith(ErrorCode.LIMIT_EXCEEDED)).contains("input.recordLength");
        table.set("input.recordLength", 10).load(records).succeeded();
        assertThat(table.rows()).hasSize(110_000).containsOnly("a|1");
    }
}
