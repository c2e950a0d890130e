package io.taruca.journal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Fault;
import io.taruca.testing.TryFolder;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random loads, single steps, kills and undos, against a model that knows nothing of files. */
class JournalModelTest {
    private static final int LOADS = 4;
    private static final List<StepName> STEPS = List.of(
            StepName.LOAD,
            StepName.LOAD,
            StepName.VALIDATE_PARTITIONS,
            StepName.VALIDATE_PARTITIONS,
            StepName.DROP_PARTITIONS,
            StepName.WRITE,
            StepName.UNDO,
            StepName.RECOVER);

    /** {@code killAt} may lie beyond the step's end, and then nothing happens. */
    record Move(StepName step, int load, int killAt) {}

    /** A stack of published loads. A scope shows the rows of the newest load that has it. */
    private static final class Model {
        final List<Set<String>> scopes;
        final List<Integer> published = new ArrayList<>();
        final Set<Integer> staged = new HashSet<>();
        final boolean dropHidesRows;
        int pending = -1;

        Model(List<Set<String>> scopes, boolean dropHidesRows) {
            this.dropHidesRows = dropHidesRows;
            this.scopes = scopes;
        }

        void settle() {
            if (pending >= 0) {
                published.add(pending);
                staged.remove(pending);
                pending = -1;
            }
        }

        /** Returns false where Taruca must refuse. */
        boolean apply(StepName step, int load, boolean known) {
            if (!known && step != StepName.LOAD && step != StepName.VALIDATE_PARTITIONS && step != StepName.RECOVER) {
                return false;
            }
            if (step == StepName.VALIDATE_PARTITIONS
                    ? pending == load
                    : step != StepName.DROP_PARTITIONS || pending != load) {
                settle();
            }
            if ((step == StepName.LOAD || step == StepName.VALIDATE_PARTITIONS) && !published.contains(load)) {
                staged.add(load);
            }
            if (step == StepName.UNDO) {
                return undo(load);
            }
            if (step == StepName.WRITE
                    && staged.contains(load)
                    && published.stream().anyMatch(other -> overlap(other, load))) {
                return false;
            }
            if (step != StepName.VALIDATE_PARTITIONS && step != StepName.RECOVER && staged.contains(load)) {
                pending = load;
                if (step != StepName.DROP_PARTITIONS) {
                    settle();
                }
            }
            return true;
        }

        private boolean undo(int load) {
            int at = published.indexOf(load);
            if (at < 0) {
                return !staged.contains(load);
            }
            return published.subList(at + 1, published.size()).stream().noneMatch(other -> overlap(other, load))
                    && published.remove((Object) load);
        }

        private boolean overlap(int one, int other) {
            return !Collections.disjoint(scopes.get(one), scopes.get(other));
        }

        List<String> rows() {
            Map<String, String> rows = new TreeMap<>();
            published.forEach(load -> scopes.get(load).forEach(scope -> rows.put(scope, scope + "|" + load)));
            if (pending >= 0 && dropHidesRows) {
                rows.keySet().removeAll(scopes.get(pending));
            }
            return List.copyOf(rows.values());
        }
    }

    @Provide
    Arbitrary<List<Set<String>>> scopes() {
        return Arbitraries.of("a", "b", "c", "d").set().ofMinSize(1).list().ofSize(LOADS);
    }

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.of(STEPS),
                        Arbitraries.integers().between(0, LOADS - 1),
                        Arbitraries.integers().between(0, 80))
                .as(Move::new)
                .list()
                .ofMinSize(5)
                .ofMaxSize(16);
    }

    @Property(tries = 60, seed = "7")
    void theTableAgreesWithTheModel(@ForAll("scopes") List<Set<String>> scopes, @ForAll("moves") List<Move> moves)
            throws IOException {
        try (TryFolder folder = TryFolder.create()) {
            Path dir = folder.path();
            play(new Warehouse(dir, Warehouse.replacing("v string")), new Model(scopes, true), moves);
        }
    }

    @Property(tries = 15, seed = "7")
    void soDoesAnIcebergTable(@ForAll("scopes") List<Set<String>> scopes, @ForAll("moves") List<Move> moves)
            throws IOException {
        try (TryFolder folder = TryFolder.create()) {
            play(
                    new Warehouse(folder.path(), Warehouse.replacing("v string")).set("format", "iceberg"),
                    new Model(scopes, false),
                    moves);
        }
    }

    private static void play(Warehouse table, Model model, List<Move> moves) throws IOException {
        Map<Integer, Path> files = new HashMap<>();
        for (int load = 0; load < LOADS; load++) {
            String value = "," + load + "\n";
            files.put(
                    load,
                    table.file(
                            load + ".csv",
                            model.scopes.get(load).stream()
                                    .map(scope -> scope + value)
                                    .collect(joining("", "p,v\n", ""))));
        }
        Set<Integer> known = new HashSet<>();
        for (Move move : moves) {
            String id = "L" + move.load();
            boolean succeeded =
                    Fault.survivesOnceRerun(move.killAt(), move.step(), table.request(id, files.get(move.load())));
            assertThat(succeeded)
                    .as("%s succeeds", move)
                    .isEqualTo(model.apply(move.step(), move.load(), known.contains(move.load())));
            if (move.step() == StepName.LOAD || move.step() == StepName.VALIDATE_PARTITIONS) {
                known.add(move.load());
            }
            assertThat(table.rows()).as("after %s", move).isEqualTo(model.rows());
        }
    }
}
