package io.taruca.journal;

import static io.taruca.journal.StepName.DROP_PARTITIONS;
import static io.taruca.journal.StepName.LOAD;
import static io.taruca.journal.StepName.RECOVER;
import static io.taruca.journal.StepName.UNDO;
import static io.taruca.journal.StepName.VALIDATE_PARTITIONS;
import static io.taruca.journal.StepName.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.ErrorCode;
import io.taruca.io.Location;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The journal's promises, which must hold on local disk and on HDFS. */
public abstract class JournalScenarios {
    private static final String OLD = "p,v\na,old\nb,old\nc,old\n";
    private static final String NEW = "p,v\na,new\nb,new\nd,new\n";
    private static final List<String> BEFORE = List.of("a|old", "b|old", "c|old");
    private static final List<String> AFTER = List.of("a|new", "b|new", "c|old", "d|new");

    @TempDir
    protected Path dir;

    protected Warehouse table;
    protected Path input;

    /** The warehouse of a test that works in {@code folder}. */
    protected abstract String warehouse(Path folder);

    @BeforeEach
    protected void loadTheOldRows() throws IOException {
        Path folder = Files.createTempDirectory(dir, "table");
        table = new Warehouse(folder, Warehouse.replacing("v string")).set("warehouse", warehouse(folder));
        table.step(LOAD, "first", table.file("old.csv", OLD));
        input = table.file("new.csv", NEW);
    }

    private void validateAndDrop() throws IOException {
        table.step(VALIDATE_PARTITIONS, "A", input);
        table.step(DROP_PARTITIONS, "A");
    }

    private interface Trial {
        void run(Fault fault, int at) throws IOException;
    }

    private void atEveryChange(Fault.Kind kind, Trial trial) throws IOException {
        for (int at = 0; ; at++) {
            Fault fault = new Fault(kind, at);
            trial.run(fault, at);
            if (!fault.struck()) {
                assertThat(at).isGreaterThan(5);
                return;
            }
            loadTheOldRows();
        }
    }

    private void loseAStagedFile() throws IOException {
        Location journal = table.location().child("_taruca");
        String file = journal.fileSizes().keySet().stream()
                .filter(path -> path.contains("/data/p=b/"))
                .findFirst()
                .orElseThrow();
        journal.plus(file).delete();
    }

    @Test
    protected void aKillAtEveryChangeOfALoadOrAnUndoIsHealedByRunningItAgain() throws IOException {
        faultEveryChangeOfALoad(Fault.Kind.KILL);
        loadTheOldRows();
        faultEveryChangeOfAnUndo(Fault.Kind.KILL);
    }

    void faultEveryChangeOfALoad(Fault.Kind kind) throws IOException {
        atEveryChange(kind, (fault, at) -> {
            boolean survived = fault.survives(LOAD, table.request("A", input));
            if (kind != Fault.Kind.KILL) {
                assertThat(table.rows())
                        .as("right after fault %d", at)
                        .isIn(survived ? List.of(AFTER) : List.of(BEFORE, AFTER));
            }
            table.step(LOAD, "A", input);
            assertThat(table.rows()).as("fault %d", at).isEqualTo(AFTER);
            table.step(UNDO, "A");
            assertThat(table.rows()).as("undo after fault %d", at).isEqualTo(BEFORE);
        });
    }

    @Test
    protected void aKillAtEveryChangeOfARecoveryIsHealedByTheNextLoad() throws IOException {
        atEveryChange(Fault.Kind.KILL, (fault, at) -> {
            validateAndDrop();
            fault.survives(RECOVER, table.request("any"));
            table.load("B", "p,v\nz,other\n").succeeded();
            assertThat(table.rows()).as("kill %d", at).containsExactly("a|new", "b|new", "c|old", "d|new", "z|other");
        });
    }

    @Test
    protected void aKillAtEveryChangeOfARevertStillBringsTheOldRowsBack() throws IOException {
        atEveryChange(Fault.Kind.KILL, (fault, at) -> {
            validateAndDrop();
            Fault halfway = new Fault(change -> {
                if (change.startsWith("rename") && change.endsWith("/t/p=b]")) {
                    throw new Fault.Killed();
                }
            });
            assertThat(halfway.survives(WRITE, table.request("A"))).isFalse();
            loseAStagedFile();
            fault.survives(WRITE, table.request("A"));
            table.step(RECOVER, "any");
            assertThat(table.rows()).as("kill %d", at).isEqualTo(BEFORE);
        });
    }

    void faultEveryChangeOfAnUndo(Fault.Kind kind) throws IOException {
        atEveryChange(kind, (fault, at) -> {
            table.step(LOAD, "A", input);
            fault.survives(UNDO, table.request("A"));
            table.step(UNDO, "A");
            assertThat(table.rows()).as("fault %d", at).isEqualTo(BEFORE);
            assertThat(table.location().child("p=d").exists()).isFalse();
        });
    }

    @ParameterizedTest
    @CsvSource({"a, a|other b|new c|old d|new", "c, a|new b|new c|other d|new"})
    protected void aLoadBetweenAnothersDropAndWriteFinishesThatOneFirst(String scope, String rows) throws IOException {
        validateAndDrop();
        assertThat(table.rows()).containsExactly("c|old");
        table.load("B", "p,v\n" + scope + ",other\n").succeeded();
        assertThat(table.run("write", "--load-id", "A").succeeded().err()).contains("published already");
        table.step(DROP_PARTITIONS, "A");
        assertThat(table.rows()).containsExactly(rows.split(" "));
    }

    @Test
    protected void aWriteThatFailsTwicePutsTheOldRowsBackEachTimeAndThenPublishes() throws IOException {
        validateAndDrop();
        Fault lastRename = new Fault(change -> {
            if (change.startsWith("rename") && change.endsWith("/t/p=d]")) {
                throw new AccessDeniedException("p=d");
            }
        });
        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(() -> Warehouse.execute(WRITE, table.request("A").ioDecorator(lastRename)))
                    .hasMessageStartingWith("STORAGE_FAILED: permission denied: p=d\nThe table is as it was");
            assertThat(table.rows()).isEqualTo(BEFORE);
        }
        table.step(WRITE, "A");
        assertThat(table.rows()).isEqualTo(AFTER);
    }

    private void together(List<Callable<?>> jobs) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<?> job : jobs.stream().map(threads::submit).toList()) {
                job.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    private Callable<?> loading(String id, Path file) {
        return () -> {
            table.step(LOAD, id, file);
            return id;
        };
    }

    @Test
    protected void twoLaunchersWithOneIdPublishOnce() throws Exception {
        table.set("column.p.partition.dropBeforeInsert", false);
        together(List.of(loading("A", input), loading("A", input)));
        assertThat(table.rows()).containsExactly("a|new", "a|old", "b|new", "b|old", "c|old", "d|new");
        assertThat(new Journal(table.location()).record("A").orElseThrow().sequences())
                .hasSize(1);
    }

    @Test
    protected void overlappingLoadsAllSucceedAndAreNeverMixed() throws Exception {
        List<Callable<?>> loads = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            loads.add(
                    loading("L" + i, table.file(i + ".csv", "p,v\na,%1$d\nb,%1$d\nc,%1$d\nown%1$d,x\n".formatted(i))));
        }
        together(loads);
        List<String> rows = table.rows();
        String winner = rows.get(0).substring(2);
        assertThat(rows).startsWith("a|" + winner, "b|" + winner, "c|" + winner).hasSize(9);
    }

    @Test
    protected void oneFileAppendedUnderTwoIdsIsSkippedOnceAndAcceptedAgainAfterAnUndo() throws IOException {
        table.set("column.p.partition.dropBeforeInsert", false);
        table.step(VALIDATE_PARTITIONS, "A", input);
        table.step(VALIDATE_PARTITIONS, "B", input);
        table.step(VALIDATE_PARTITIONS, "C", input, table.file("more.csv", "p,v\nz,more\n"));
        for (String id : List.of("A", "B", "C")) {
            table.step(DROP_PARTITIONS, id);
            table.step(WRITE, id);
        }
        assertThat(table.rows()).containsExactly("a|new", "a|old", "b|new", "b|old", "c|old", "d|new", "z|more");
        assertThat(table.run("load", "--json", input).json().get("status").asText())
                .isEqualTo("skipped");
        table.step(UNDO, "A");
        assertThat(table.run("load", "--json", input).effects())
                .containsExactly("appended p=a", "appended p=b", "created p=d");
        table.run("load", "--force", input).succeeded();
        assertThat(table.rows()).filteredOn("d|new"::equals).hasSize(2);
    }

    @Test
    protected void undoGoesNewestFirstButIsNotHeldUpByOtherScopes() throws IOException {
        table.step(LOAD, "A", input);
        table.load("B", "p,v\nb,newer\n").succeeded();
        table.load("C", "p,v\nc,unrelated\n").succeeded();
        assertThat(table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED))
                .contains("load B");
        table.step(UNDO, "B");
        table.step(UNDO, "A");
        table.step(WRITE, "A");
        assertThat(table.rows()).containsExactly("a|old", "b|old", "c|unrelated");
    }

    @Test
    protected void retentionDeletesOldFilesButSparesAPendingLoadAndTheRecords() throws IOException {
        table.load("B", "p,v\nc,second\n").succeeded();
        validateAndDrop();
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofDays(30));
        Warehouse.execute(
                LOAD, table.request("C", table.file("c.csv", "p,v\nz,late\n")).clock(later));
        table.run("undo", "--load-id", "B").failedWith(ErrorCode.UNDO_EXPIRED);
        assertThat(table.location().child("_taruca").fileSizes().keySet())
                .filteredOn(path -> path.endsWith(".parquet"))
                .hasSize(2);
        table.step(DROP_PARTITIONS, "first");
        table.step(WRITE, "first");
        table.step(UNDO, "A");
        assertThat(table.rows()).containsExactly("a|old", "b|old", "c|second", "z|late");
    }

    @Test
    protected void aStagedFileThatVanishesAfterTheDropBringsTheOldRowsBack() throws IOException {
        validateAndDrop();
        loseAStagedFile();
        table.run("write", "--load-id", "A").failedWith(ErrorCode.STAGING_DAMAGED);
        assertThat(table.rows()).isEqualTo(BEFORE);
        table.run("drop-partitions", "--load-id", "A").failedWith(ErrorCode.STAGING_DAMAGED);
        table.step(LOAD, "A", input);
        assertThat(table.rows()).isEqualTo(AFTER);
    }

    @Test
    protected void aChangedDefinitionStopsTheDropButNotAPendingLoad() throws IOException {
        table.step(VALIDATE_PARTITIONS, "A", input);
        table.define(Warehouse.replacing("v string", "w int"))
                .run("drop-partitions", "--load-id", "A")
                .failedWith(ErrorCode.DEFINITION_CHANGED);
        table.define(Warehouse.replacing("v string")).step(DROP_PARTITIONS, "A");
        table.define(Warehouse.replacing("other int")).step(WRITE, "A");
        assertThat(table.rows()).isEqualTo(AFTER);
    }

    @Test
    protected void stepsOutOfOrderOrOnAChangedInputAreRefused() throws IOException {
        table.run("write", "--load-id", "A").failedWith(ErrorCode.LOAD_UNKNOWN);
        table.step(VALIDATE_PARTITIONS, "A", input);
        table.run("write", "--load-id", "A").failedWith(ErrorCode.STEP_ORDER);
        Files.writeString(input, NEW + "e,late\n");
        table.run("drop-partitions", "--load-id", "A").failedWith(ErrorCode.INPUT_CHANGED);
        assertThat(table.rows()).isEqualTo(BEFORE);
    }

    @ParameterizedTest
    @CsvSource({"true, a|fixed b|old", "false, a|fixed a|old b|old"})
    protected void aNewAttemptReplacesThatLoadsOwnRows(boolean replacing, String rows) throws IOException {
        table.set("column.p.partition.dropBeforeInsert", replacing);
        table.load("A", "p,v\na,wrong\nx,wrong\n").succeeded();
        assertThat(table.load("A", "p,v\na,fixed\n").failedWith(ErrorCode.LOAD_ID_REUSED))
                .contains("p=x", "taruca undo --load-id A");
        assertThat(table.load("A", "p,v\na,fixed\nx,fixed\n").effects())
                .containsExactly("replaced p=a", "replaced p=x");
        assertThat(table.rows()).containsExactly((rows + " c|old x|fixed").split(" "));
        table.step(UNDO, "A");
        assertThat(table.rows()).isEqualTo(BEFORE);
    }

    @Test
    protected void aHeldLockIsWaitedForOnlySoLong() throws IOException {
        try (TableLock held = new Journal(table.location()).lock(Duration.ZERO, Clock.systemUTC(), message -> {})) {
            table.set("lockTimeout", "PT0.2S").run("recover").failedWith(ErrorCode.LOCK_TIMEOUT);
            held.checkHeld();
        }
        table.run("recover").succeeded();
    }
}
