package io.taruca.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.journal.StepName;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppendedFilesTest {
    private static final String ROWS = "p,v\na,1\n";

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.appending("v int"));
    }

    private Warehouse.Result load(String name, String content, Object... options) throws IOException {
        return table.run(
                "load",
                Stream.concat(Stream.of(options), Stream.of("--json", table.file(name, content)))
                        .toArray());
    }

    @Test
    void oneContentIsAnotherFileForEachDayThatItIsGiven() throws IOException {
        table.set("column.p.type", "date").set("column.p.value", "{day}");
        load("stock.csv", "v\n1\n").failedWith(ErrorCode.USAGE);
        assertThat(load("stock.csv", "v\n1\n", "--day", "2020-01-01").status()).isEqualTo("loaded");
        assertThat(load("stock.csv", "v\n1\n", "--day", "2020-01-02").status()).isEqualTo("loaded");
        table.set("column.p.value", "20200102").set("columns", "p, v, w").set("column.w.value", "new");
        assertThat(load("stock.csv", "v\n1\n").status()).isEqualTo("skipped");
        assertThat(table.rows()).containsExactly("2020-01-01|1", "2020-01-02|1");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40_000})
    void aFileThatHasGrownIsRefusedAndItsAdviceLoadsEachRowOnce(int rows) throws IOException {
        String content = "p,v\n" + "a,1\n".repeat(rows);
        load("log.csv", content, "--load-id", "A").succeeded();
        assertThat(load("log.csv", content + "b,2\n").failedWith(ErrorCode.INPUT_REPEATED))
                .contains("--load-id A", "--force");
        load("log.csv", content + "b,2\n", "--load-id", "A").succeeded();
        assertThat(table.rows()).hasSize(rows + 1);
        assertThat(load("log.csv", content.substring(0, content.length() - 2) + "7\nc,3\nc,4\n")
                        .status())
                .isEqualTo("loaded");
    }

    @Test
    void aCopyThatAnotherLoadPublishesMeanwhileIsRefusedAtTheWrite() throws IOException {
        table.step(StepName.VALIDATE_PARTITIONS, "B", table.file("copy.csv", ROWS));
        load("first.csv", ROWS).succeeded();
        table.run("write", "--load-id", "B").failedWith(ErrorCode.INPUT_REPEATED);
        table.run("plan", dir.resolve("copy.csv")).failedWith(ErrorCode.INPUT_REPEATED);
        load("copy.csv", ROWS, "--force").succeeded();
        assertThat(table.rows()).containsExactly("a|1", "a|1");
    }

    @Test
    void oneKnownFileDoesNotStandForTwoAndFilesWithoutRowsRepeatNothing() throws IOException {
        table.file("in/monday.csv", "p,v\n");
        load("in/x/part.csv", ROWS, dir.resolve("in/monday.csv")).succeeded();
        table.file("in/y/part.csv", ROWS);
        table.run("load", dir.resolve("in")).failedWith(ErrorCode.INPUT_REPEATED);
        load("b.csv", "p,v\nb,2\n", table.file("tuesday.csv", "p,v\n")).succeeded();
        assertThat(table.rows()).containsExactly("a|1", "b|2");
    }

    @Test
    void ofOneLoadsFilesOnlyThoseWhoseRowsAreGoneAreLoadedAgain() throws IOException {
        table.file("in/b.csv", "p,v\nb,2\n");
        table.file("in/c.csv", "p,v\nc,3\nd,3\n");
        Path folder = table.file("in/a.csv", ROWS).getParent();
        table.run("load", folder).succeeded();
        table.location().child("p=a").delete();
        assertThat(table.run("load", "--json", folder).effects()).containsExactly("created p=a");
        table.location().child("p=d").delete();
        assertThat(table.run("load", folder).failedWith(ErrorCode.INPUT_REPEATED))
                .contains("c.csv", "partly removed");
    }

    @Test
    void aFileThatAnotherToolCompactedIsNeitherDoubledNorCalledUndone() throws IOException {
        load("a.csv", ROWS, "--load-id", "A").succeeded();
        table.location().child("p=a").delete();
        table.plant("p=a/000000_0", "v int", "1");
        assertThat(load("a.csv", ROWS).failedWith(ErrorCode.INPUT_REPEATED)).contains("rewritten");
        load("a.csv", "p,v\na,2\n", "--load-id", "A").failedWith(ErrorCode.LOAD_ID_REUSED);
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED);
        assertThat(table.rows()).containsExactly("a|1");
    }
}
