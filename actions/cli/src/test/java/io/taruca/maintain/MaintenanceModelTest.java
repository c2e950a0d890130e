package io.taruca.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.step.Alter;
import io.taruca.step.Compact;
import io.taruca.step.Delete;
import io.taruca.step.Step;
import io.taruca.testing.Fault;
import io.taruca.testing.TryFolder;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random loads, commands, kills and undos, against a model that knows nothing of files. */
class MaintenanceModelTest {
    enum Kind {
        LOAD,
        /** Leaves a load between its drop and its write, for the next move to finish. */
        BEGIN_LOAD,
        RELOAD,
        COMPACT,
        DELETE_ROWS,
        DELETE_PARTITION,
        ALTER,
        UNDO
    }

    /** {@code killAt} may lie beyond the step's end, and then nothing happens. */
    record Move(Kind kind, int choice, int killAt) {}

    /** The table after a change that stands. A row is its partition and a number, and each alter adds a decimal. */
    record State(String id, List<String> rows, int decimals) {}

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class),
                        Arbitraries.integers().between(0, 5),
                        Arbitraries.integers().between(0, 70))
                .as(Move::new)
                .list()
                .ofMinSize(6)
                .ofMaxSize(14);
    }

    @Provide
    Arbitrary<String> formats() {
        return Arbitraries.of("parquet", "orc", "avro", "delta", "iceberg");
    }

    @Property(tries = 12, seed = "11")
    void theTableAgreesWithTheModel(
            @ForAll("formats") String format, @ForAll boolean appends, @ForAll("moves") List<Move> moves)
            throws IOException {
        try (TryFolder folder = TryFolder.create()) {
            Warehouse table = new Warehouse(folder.path(), Warehouse.appending("n decimal(5,0)"))
                    .set("format", format)
                    .set("column.p.partition.dropBeforeInsert", !appends);
            table.load("first", "p,n\na,100\nb,101\n").succeeded();
            Deque<State> states = new ArrayDeque<>(List.of(new State("first", List.of("a|100", "b|101"), 0)));
            for (int i = 0; i < moves.size(); i++) {
                play(table, appends, moves.get(i), i, states);
                if (!new Journal(table.location()).pendingChange().isPresent()) {
                    String zeros = states.getFirst().decimals() == 0
                            ? ""
                            : "." + "0".repeat(states.getFirst().decimals());
                    assertThat(Tables.rows(table))
                            .as("after move %d", i)
                            .isEqualTo(states.getFirst().rows().stream()
                                    .map(row -> row + zeros)
                                    .sorted()
                                    .toList());
                }
            }
        }
    }

    private static void play(Warehouse table, boolean appends, Move move, int number, Deque<State> states)
            throws IOException {
        State now = states.getFirst();
        String id = "M" + number;
        String partition = "abc".substring(move.choice() % 3, move.choice() % 3 + 1);
        List<String> rows = new ArrayList<>(now.rows());
        int decimals = now.decimals() + (move.kind() == Kind.ALTER ? 1 : 0);
        table.set("column.n.type", "decimal(" + (5 + decimals) + "," + decimals + ")");
        Step step = Step.named(StepName.LOAD);
        Path input =
                table.file(id + ".csv", "p,n\n%1$s,%2$d\n%1$s,%3$d\n".formatted(partition, 2 * number, 2 * number + 1));
        switch (move.kind()) {
            case LOAD, BEGIN_LOAD -> {
                rows.removeIf(row -> !appends && row.startsWith(partition));
                rows.addAll(List.of(partition + "|" + 2 * number, partition + "|" + (2 * number + 1)));
                if (move.kind() == Kind.BEGIN_LOAD) {
                    table.step(StepName.VALIDATE_PARTITIONS, id, input);
                    step = Step.named(StepName.DROP_PARTITIONS);
                }
            }
            case RELOAD -> {
                if (appends && rows.containsAll(List.of("a|100", "b|101"))) {
                    // It is skipped, or refused if a delete has touched the files that have its rows.
                    Warehouse.Result result = table.run("load", input.resolveSibling("first.csv"));
                    assertThat(result.out() + result.err()).containsPattern("Skipped load|INPUT_REPEATED: .* delete M");
                }
                return;
            }
            case COMPACT -> step = new Compact(Optional.empty());
            case DELETE_ROWS -> {
                step = new Delete("n % 3 = " + move.choice() % 3, false);
                rows.removeIf(row -> Integer.parseInt(row.substring(2)) % 3 == move.choice() % 3);
            }
            case DELETE_PARTITION -> {
                step = new Delete("p = '" + partition + "'", false);
                rows.removeIf(row -> row.startsWith(partition));
            }
            case ALTER -> step = new Alter(List.of());
            case UNDO -> {
                if (states.size() > 1) {
                    assertThat(Fault.survivesOnceRerun(
                                    move.killAt(),
                                    StepName.UNDO,
                                    table.request(states.pop().id())))
                            .as("%s succeeds", move)
                            .isTrue();
                }
                return;
            }
        }
        assertThat(Fault.survivesOnceRerun(move.killAt(), step, table.request(id, input)))
                .as("%s succeeds", move)
                .isTrue();
        if (new Journal(table.location()).record(id).orElseThrow().stage() != LoadRecord.Stage.SKIPPED) {
            states.push(new State(id, rows, decimals));
        } else {
            assertThat(rows).isEqualTo(now.rows());
        }
    }
}
