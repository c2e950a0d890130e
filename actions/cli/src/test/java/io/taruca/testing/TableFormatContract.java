package io.taruca.testing;

import static io.taruca.journal.StepName.DROP_PARTITIONS;
import static io.taruca.journal.StepName.LOAD;
import static io.taruca.journal.StepName.UNDO;
import static io.taruca.journal.StepName.VALIDATE_PARTITIONS;
import static io.taruca.journal.StepName.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.ErrorCode;
import io.taruca.data.Batch;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Journal;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.step.Context;
import io.taruca.table.CommitResult;
import io.taruca.table.FileScan;
import io.taruca.table.Presence;
import io.taruca.table.StoredFile;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every table format must do. Each load has one row for a value of p, so a partition and a key mean the same. */
public abstract class TableFormatContract {
    private static final List<String> BEFORE = List.of("a|old", "b|old");
    private static final List<String> AFTER = List.of("a|new", "b|old", "c|new");

    @TempDir
    protected Path dir;

    protected Warehouse table;
    private Path input;
    private TableSchema schema;
    private TableHandle handle;

    /** A table of this format with the strings p and v, in which a load replaces the rows of the p that it has. */
    protected abstract Warehouse define() throws IOException;

    /** As another tool would, gives p = "a" a row whose v is "theirs". */
    protected abstract void writeBesideTaruca() throws Exception;

    @BeforeEach
    protected void open() throws IOException {
        table = define();
        input = table.file("new.csv", "p,v\na,new\nc,new\n");
        try (Context context = new Context(table.request("any").build())) {
            schema = context.definition().schema();
            handle = context.table().handle();
        }
    }

    /** New each time, as in another process. */
    private TableOperations operations() {
        return TableFormat.of(schema.format()).operations(handle);
    }

    private List<String> rows() throws IOException {
        Location scratch = handle.fileSystems()
                .locate(Files.createTempDirectory(dir, "scan").toString());
        List<String> rows = new ArrayList<>();
        for (StoredFile file : operations()
                .scan(schema, operations().snapshot(schema), scratch, List.of())
                .files()) {
            try (FileScan scan = new FileScan(
                    file.location(),
                    file.size(),
                    file.partition(),
                    schema,
                    new int[] {0, 1},
                    0,
                    handle.fileSystems())) {
                for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                    for (int row = 0; row < batch.size(); row++) {
                        rows.add(batch.column(0).string(row) + "|"
                                + batch.column(1).string(row));
                    }
                }
            }
        }
        return rows.stream().sorted().toList();
    }

    private List<String> files() throws IOException {
        return operations().snapshot(schema).files().stream()
                .map(file -> file.path() + " " + file.size())
                .sorted()
                .toList();
    }

    private void loadTheOldRows() throws IOException {
        table.step(LOAD, "first", table.file("old.csv", "p,v\na,old\nb,old\n"));
    }

    private void validateAndDrop() throws IOException {
        table.step(VALIDATE_PARTITIONS, "A", input);
        table.step(DROP_PARTITIONS, "A");
    }

    private Change changeOf(String loadId) throws IOException {
        return new Journal(handle.location()).attemptsOf(loadId).get(0);
    }

    /** Strikes between the commit and the journal's note of it. */
    private static Fault afterTheCommit(Fault.Hook fault) {
        return new Fault(change -> {
            if (change.startsWith("rename") && change.endsWith("/pending/published]")) {
                fault.before(change);
            }
        });
    }

    @Test
    protected void readingANewTableFindsNoRowsAndCreatesNothing() throws IOException {
        operations().checkLayout(schema);
        assertThat(operations().snapshot(schema).files()).isEmpty();
        assertThat(rows()).isEmpty();
        assertThat(handle.location().exists()).isFalse();
    }

    @Test
    protected void rowsCountOnlyFromTheirCommitAndUndoesTakeThemBackInTurn() throws IOException {
        loadTheOldRows();
        List<String> before = files();
        table.step(VALIDATE_PARTITIONS, "A", input);
        assertThat(rows()).isEqualTo(BEFORE);
        table.step(DROP_PARTITIONS, "A");
        assertThat(rows()).contains("b|old").isSubsetOf(BEFORE);
        table.step(WRITE, "A");
        assertThat(rows()).isEqualTo(AFTER);
        assertThat(Presence.of(changeOf("A"), operations())).isEqualTo(Presence.THERE);
        assertThat(operations().snapshot(schema, Set.of("p=c")).files())
                .allMatch(file -> file.partition().equals("p=c"));
        table.step(UNDO, "A");
        assertThat(rows()).isEqualTo(BEFORE);
        assertThat(files()).isEqualTo(before);
        table.step(UNDO, "first");
        assertThat(rows()).isEmpty();
    }

    @Test
    protected void aCommitThatIsRepeatedAfterAKillCountsOnceAndCanBeUndone() throws IOException {
        loadTheOldRows();
        validateAndDrop();
        assertThat(afterTheCommit(change -> {
                            throw new Fault.Killed();
                        })
                        .survives(WRITE, table.request("A")))
                .isFalse();
        try (TableLock lock =
                new Journal(handle.location()).lock(Duration.ofMinutes(1), Clock.systemUTC(), message -> {})) {
            assertThat(operations().commit(lock.pending().orElseThrow()).outcome())
                    .isEqualTo(CommitResult.Outcome.COMMITTED);
        }
        assertThat(rows()).isEqualTo(AFTER);
        table.step(WRITE, "A");
        table.step(UNDO, "A");
        assertThat(rows()).isEqualTo(BEFORE);
    }

    @Test
    protected void aFailureAfterTheCommitKeepsItWholeOrTakesItBackWholeAndSaysWhich() throws IOException {
        loadTheOldRows();
        validateAndDrop();
        Fault failing = afterTheCommit(change -> {
            throw new IOException("disk error");
        });
        assertThatThrownBy(() -> Warehouse.execute(WRITE, table.request("A").ioDecorator(failing)))
                .hasMessageContaining(rows().equals(AFTER) ? "The rows are in the table" : "The table is as it was");
        assertThat(rows()).isIn(List.of(BEFORE, AFTER));
        table.step(WRITE, "A");
        assertThat(rows()).isEqualTo(AFTER);
    }

    @Test
    protected void anUndoIsRefusedOrSparesAnotherWritersRow() throws Exception {
        loadTheOldRows();
        table.step(LOAD, "A", input);
        writeBesideTaruca();
        List<String> withTheirs = rows();
        Warehouse.Result undo = table.run("undo", "--load-id", "A");
        if (undo.exitCode() == 0) {
            assertThat(rows()).containsExactly("a|old", "a|theirs", "b|old");
        } else {
            undo.failedWith(ErrorCode.UNDO_BLOCKED);
            assertThat(rows()).contains("a|theirs").isEqualTo(withTheirs);
        }
    }

    @Test
    protected void expiryDeletesWhatWasReplacedAndChangesNoRow() throws IOException {
        loadTheOldRows();
        int replacedFiles = operations().snapshot(schema, Set.of("p=a")).files().size();
        table.step(LOAD, "A", input);
        Change change = changeOf("A");
        List<StoredFile> replaced =
                operations().replacedBy(change, new Journal(handle.location()).kept(change.sequence()));
        assertThat(replaced).hasSize(replacedFiles);
        Warehouse.execute(
                StepName.RECOVER, table.request("any").clock(Clock.offset(Clock.systemUTC(), Duration.ofDays(30))));
        for (StoredFile file : replaced) {
            assertThat(file.location().exists()).isFalse();
        }
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_EXPIRED);
        assertThat(rows()).isEqualTo(AFTER);
    }
}
