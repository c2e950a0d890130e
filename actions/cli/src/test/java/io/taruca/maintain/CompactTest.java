package io.taruca.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.standalone.Operation;
import io.delta.standalone.actions.FileAction;
import io.taruca.common.ErrorCode;
import io.taruca.journal.StepName;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactTest {
    private static final List<String> ROWS = List.of("a|1", "a|2", "a|3", "b|1", "b|2", "c|3");

    @TempDir
    Path dir;

    private Warehouse loaded(String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("v int"))
                .set("format", format)
                .set("marker", dir + "/markers/{p}");
        table.load("A", "p,v\na,1\nb,1\n").succeeded();
        table.load("B", "p,v\na,2\nb,2\n").succeeded();
        table.load("C", "p,v\na,3\nc,3\n").succeeded();
        return table;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta", "iceberg"})
    void smallFilesAreJoinedOnceAndComeBackWithAnUndo(String format) throws IOException {
        Warehouse table = loaded(format);
        List<String> before = Tables.files(table);
        assertThat(table.run("compact", "--plan").succeeded().out())
                .contains("Would compact db.t", "5 files taken out and 2 written");
        assertThat(Tables.files(table)).isEqualTo(before);

        assertThat(table.run("compact", "--json", "--load-id", "K").effects())
                .containsExactly("replaced p=a", "replaced p=b");
        assertThat(Tables.files(table)).hasSize(3);
        assertThat(Tables.rows(table)).isEqualTo(ROWS);
        assertThat(dir.resolve("markers/a")).hasContent("C");
        assertThat(table.run("compact", "--json").status()).isEqualTo("skipped");
        assertThat(table.run("compact", "--json", "--load-id", "K").status()).isEqualTo("skipped");
        assertThat(table.history("K").get("status").asText()).isEqualTo("compacted");
        assertThat(table.history("K").get("rowsWritten").asInt()).isEqualTo(5);

        assertThat(table.run("load", "--json", dir.resolve("A.csv")).status()).isEqualTo("skipped");
        assertThat(table.run("undo", "--load-id", "C").failedWith(ErrorCode.UNDO_BLOCKED))
                .contains("Undo K first");
        table.step(StepName.UNDO, "K");
        assertThat(Tables.files(table)).isEqualTo(before);
        assertThat(dir.resolve("markers/a")).hasContent("C");
        table.step(StepName.UNDO, "C");
        assertThat(Tables.rows(table)).containsExactly("a|1", "a|2", "b|1", "b|2");
    }

    @Test
    void aCompactedLoadIsNeverDoubled() throws IOException {
        Warehouse table = loaded("parquet");
        table.run("compact", "--load-id", "K").succeeded();
        table.load("D", "p,v\na,4\n").succeeded();
        table.run("compact").succeeded();
        assertThat(table.load("A", "p,v\na,1\nb,1\n").status()).isEqualTo("skipped");
        assertThat(table.run("load", "--json", dir.resolve("B.csv"), dir.resolve("D.csv"))
                        .status())
                .isEqualTo("skipped");
        table.load("copy", "p,v\na,1\nb,1\n").failedWith(ErrorCode.INPUT_REPEATED);
        assertThat(table.load("A", "p,v\na,9\nb,9\n").failedWith(ErrorCode.LOAD_ID_REUSED))
                .contains("has since rewritten");
        table.load("K", "p,v\na,9\n").failedWith(ErrorCode.LOAD_ID_REUSED);
        table.run("compact", "--load-id", "B").failedWith(ErrorCode.LOAD_ID_REUSED);
        assertThat(Tables.rows(table)).hasSize(7);
        assertThat(table.history("K").get("status").asText()).isEqualTo("compacted");
    }

    @Test
    void theConditionPicksWholePartitions() throws IOException {
        Warehouse table = loaded("parquet");
        table.run("compact", "--where", "p = 'a' AND v > 1").failedWith(ErrorCode.USAGE);
        table.run("compact", "--where", "rand() < 0.5").failedWith(ErrorCode.USAGE);
        assertThat(table.run("compact", "--json", "--where", "p > 'a'").effects())
                .containsExactly("replaced p=b");
    }

    @Test
    void filesThatShrinkWhenJoinedAreJoinedFurtherInTheSameRun() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("v int"));
        for (int i = 0; i < 8; i++) {
            table.load("p,v\na," + i + "\n").succeeded();
        }
        long size = Collections.max(table.files().values());
        table.set("targetFileSize", size + "B");
        assertThat(table.run("compact", "--json").status()).isEqualTo("skipped");
        table.set("targetFileSize", size * 5 / 2 + "B");
        assertThat(table.run("compact", "--json").json().get("filesWritten").asInt())
                .isEqualTo(1);
        assertThat(table.rows()).hasSize(8).doesNotHaveDuplicates();
        assertThat(table.run("compact", "--json").status()).isEqualTo("skipped");
    }

    @Test
    void deltaIsToldThatNoRowChangesSoATableThatOnlyAppendsAllowsIt() throws IOException {
        Warehouse table = loaded("delta");
        var log = DeltaRows.log(table.location());
        var transaction = log.startTransaction();
        transaction.updateMetadata(transaction
                .metadata()
                .copyBuilder()
                .configuration(Map.of("delta.appendOnly", "true"))
                .build());
        transaction.commit(List.of(), new Operation(Operation.Name.SET_TABLE_PROPERTIES), "another tool");
        table.run("delete", "--where", "v = 1").failedWith(ErrorCode.TABLE_UNSUPPORTED);
        table.run("compact").succeeded();
        assertThat(log.getChanges(4, true).next().getActions())
                .filteredOn(FileAction.class::isInstance)
                .hasSize(7)
                .noneMatch(action -> ((FileAction) action).isDataChange());
        assertThat(log.update().getAllFiles()).allMatch(file -> file.getStats().contains("minValues"));
        assertThat(DeltaRows.of(table.location())).isEqualTo(ROWS);
    }

    @Test
    void anotherToolsFileIsJoinedUnlessItHasAColumnThatWouldBeLost() throws IOException {
        Warehouse table = loaded("parquet");
        table.plant("p=c/theirs.parquet", "v int, w string", "7,kept");
        assertThat(table.run("compact").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("has the column w");
        table.define(Warehouse.appending("v int", "w string"))
                .load("p,v,w\nd,1,x\n")
                .succeeded();
        table.run("compact").succeeded();
        assertThat(table.rows()).contains("c|7|kept", "c|3|NULL").hasSize(8);
    }

    @Test
    void aTableWithoutFilesOfItsOwnOrWithoutAFolderIsRefused() throws IOException {
        new Warehouse(dir, Warehouse.appending("v int")).run("compact").failedWith(ErrorCode.STEP_ORDER);
        assertThat(new Warehouse(dir, Warehouse.merging("v int"))
                        .set("format", "hbase")
                        .set("createExternalTable", false)
                        .run("compact")
                        .failedWith(ErrorCode.TABLE_UNSUPPORTED))
                .contains("that server's own tools");
    }

    @Test
    void aTableThatOnlyAnotherToolHasWrittenIsCompactedAndGivenBack() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("v int"));
        table.plant("p=a/000000_0", "v int", "1");
        table.plant("p=a/000000_0_copy_1", "v int", "2");
        table.plant("p=b/000000_0", "v int", "3");
        Map<String, Long> before = table.files();
        table.run("alter").failedWith(ErrorCode.STEP_ORDER);
        assertThat(table.run("compact", "--json", "--load-id", "K").effects()).containsExactly("replaced p=a");
        assertThat(table.rows()).containsExactly("a|1", "a|2", "b|3");
        table.step(StepName.UNDO, "K");
        assertThat(table.files()).isEqualTo(before);
    }
}
