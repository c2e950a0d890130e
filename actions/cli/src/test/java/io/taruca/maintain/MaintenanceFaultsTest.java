package io.taruca.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.journal.StepName;
import io.taruca.step.Alter;
import io.taruca.step.Compact;
import io.taruca.step.Delete;
import io.taruca.step.Step;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Kills and other writers, at each point of each command. */
class MaintenanceFaultsTest {
    private static final int SAMPLE = 13;
    private static final String NARROW = Warehouse.appending("n int");
    private static final String WIDE = Warehouse.appending("n decimal(12,1)");
    private static final List<String> BEFORE = List.of("a|1", "a|2", "a|3", "b|2");

    @TempDir
    Path dir;

    private Warehouse loaded(String format) throws IOException {
        Warehouse table =
                new Warehouse(dir, NARROW).set("format", format).set("marker", dir + "/warehouse/markers/{p}");
        table.load("A", "p,n\na,1\na,2\nb,2\n").succeeded();
        table.load("B", "p,n\na,3\n").succeeded();
        return table;
    }

    private static Step step(String command, Warehouse table) {
        table.define(command.equals("alter") ? WIDE : NARROW);
        return switch (command) {
            case "compact" -> new Compact(Optional.empty());
            case "delete" -> new Delete("n = 2", false);
            default -> new Alter(List.of());
        };
    }

    private static List<String> after(String command, List<String> rows) {
        return rows.stream()
                .filter(row -> !(command.equals("delete") && row.endsWith("|2")))
                .map(row -> command.equals("alter") ? row + ".0" : row)
                .sorted()
                .toList();
    }

    private interface Trial {
        void run(Fault fault, int at) throws IOException;
    }

    /** Each trial begins with the warehouse as it is now. Delta and Iceberg are slow, so only a release tries all of their changes. */
    private void atEveryChange(Fault.Kind kind, String format, Trial trial) throws IOException {
        File warehouse = dir.resolve("warehouse").toFile();
        File copy = dir.resolve("copy").toFile();
        FileUtils.copyDirectory(warehouse, copy);
        for (int at = 0; ; at += format.equals("parquet") || Tables.RELEASE ? 1 : SAMPLE) {
            Fault fault = new Fault(kind, at);
            trial.run(fault, at);
            if (!fault.struck()) {
                assertThat(at).isGreaterThan(20);
                return;
            }
            FileUtils.deleteDirectory(warehouse);
            FileUtils.copyDirectory(copy, warehouse);
        }
    }

    static Stream<String> formats() {
        return Tables.RELEASE
                ? Stream.of("parquet", "orc", "avro", "delta", "iceberg")
                : Stream.of("parquet", "delta", "iceberg");
    }

    static Stream<Arguments> commandsInEachFormat() {
        return formats()
                .flatMap(format ->
                        Stream.of("compact", "delete", "alter").map(command -> Arguments.of(format, command)));
    }

    private void faultEveryChange(Fault.Kind kind, String format, String command) throws IOException {
        Warehouse table = loaded(format);
        Step step = step(command, table);
        atEveryChange(kind, format, (fault, at) -> {
            fault.survives(step, table.request("M"));
            if (!Tables.rows(table).equals(BEFORE) && Files.exists(dir.resolve("warehouse/markers/a"))) {
                assertThat(Tables.rows(table))
                        .as("beneath a marker, after fault %d", at)
                        .isEqualTo(after(command, BEFORE));
            }
            assertThat(new Fault(change -> {}).survives(step, table.request("M")))
                    .as("the run after fault %d", at)
                    .isTrue();
            assertThat(Tables.rows(table)).as("fault %d", at).isEqualTo(after(command, BEFORE));
            assertThat(dir.resolve("warehouse/markers/a")).hasContent("B");
            assertThat(Fault.survivesOnceRerun(at, StepName.UNDO, table.request("M")))
                    .isTrue();
            assertThat(Tables.rows(table)).as("undo after fault %d", at).isEqualTo(BEFORE);
        });
    }

    @ParameterizedTest
    @MethodSource("commandsInEachFormat")
    void aKillAtEveryChangeOfACommandOrItsUndoIsHealedByRunningItAgain(String format, String command)
            throws IOException {
        faultEveryChange(Fault.Kind.KILL, format, command);
    }

    @Test
    @Tag("release")
    void aFailureAtEveryChangeIsHealedByRunningItAgain() throws IOException {
        faultEveryChange(Fault.Kind.ERROR, "parquet", "delete");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aKilledErasureFinishesWhenItIsRunAgainUnderAnyId(String format) throws IOException {
        Warehouse table = EraseTest.withSecretEverywhere(dir, format);
        Step erase = new Delete("v = 'zz-secret'", true);
        atEveryChange(Fault.Kind.KILL, format, (fault, at) -> {
            fault.survives(erase, table.request("E"));
            assertThat(new Fault(change -> {}).survives(erase, table.request(at % 2 == 0 ? "E" : "again")))
                    .as("kill %d", at)
                    .isTrue();
            EraseTest.assertErased(table);
        });
    }

    private static Fault once(String change, Fault.Hook other) {
        AtomicBoolean done = new AtomicBoolean();
        return new Fault(coming -> {
            if (coming.matches(change) && !done.getAndSet(true)) {
                other.before(coming);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("commandsInEachFormat")
    void rowsThatALoadAddsMeanwhileAreNeitherLostNorDoubled(String format, String command) throws IOException {
        Warehouse table = loaded(format);
        var load = table.request("C", table.file("C.csv", "p,n\na,2\na,4\n"));
        Fault meanwhile = once("write .*plan.json.*", change -> Warehouse.execute(StepName.LOAD, load));
        assertThat(meanwhile.survives(step(command, table), table.request("M"))).isTrue();
        assertThat(Tables.rows(table)).isEqualTo(after(command, List.of("a|1", "a|2", "a|2", "a|3", "a|4", "b|2")));
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, compact",
        "parquet, delete",
        "delta, compact",
        "delta, delete",
        "delta, alter",
        "iceberg, compact",
        "iceberg, delete",
        "iceberg, alter"
    })
    void aFileThatAnotherToolAddsAtTheLastMomentStays(String format, String command) throws IOException {
        Warehouse table = loaded(format);
        Fault meanwhile = once("rename .*/pending]", change -> Tables.addFile(table, "theirs", "n int", "9"));
        assertThat(meanwhile.survives(step(command, table), table.request("M"))).isTrue();
        assertThat(Tables.rows(table)).isEqualTo(after(command, List.of("a|1", "a|2", "a|3", "a|9", "b|2")));
    }

    @Test
    void rowsThatAnotherToolRemovesAtTheLastMomentDoNotComeBack() throws IOException {
        Warehouse table = loaded("parquet");
        table.plant("p=a/theirs", "n int", "9");
        Fault meanwhile = once(
                "rename .*/pending]",
                change -> table.location().child("p=a/theirs").delete());
        assertThat(meanwhile.survives(step("compact", table), table.request("M")))
                .isTrue();
        assertThat(table.rows()).isEqualTo(BEFORE);
    }

    @Test
    void aFileIsStillSkippedWhileAKilledCompactionHasItsRowsAside() throws IOException {
        Warehouse table = loaded("parquet");
        Fault killed = once("rename .*/old/1]", change -> {
            throw new Fault.Killed();
        });
        assertThat(killed.survives(step("compact", table), table.request("M"))).isFalse();
        assertThat(table.run("load", "--json", dir.resolve("A.csv"), dir.resolve("B.csv"))
                        .status())
                .isEqualTo("skipped");
        assertThat(table.rows()).isEqualTo(BEFORE);
    }
}
