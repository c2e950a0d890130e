package io.taruca.journal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.CatalogKind;
import io.taruca.mode.StoredText;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.Fault;
import io.taruca.testing.IcebergRows;
import io.taruca.testing.TryFolder;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Random merges with days, changed inputs under old ids, kills and undos, also with versions and an order, and in Delta and Iceberg beside Spark as a second writer. */
class MergeModelTest {
    private static final List<Map<String, String>> INPUTS =
            List.of(Map.of("a", "1", "b", "1"), Map.of("b", "2", "c", "2"), Map.of("a", "1"));

    enum Kind {
        LOAD,
        UNDO,
        LOAD_AROUND_ANOTHER_WRITER
    }

    record Move(Kind kind, int load, int input, int day, int killAt) {}

    /** A load that stands, with the rows that it found. */
    private static final class Published {
        final Move move;
        final Map<String, String> before;
        final List<String> endedBefore;
        final Set<String> files;
        boolean overwritten;

        Published(Move move, Map<String, String> before, List<String> endedBefore, Set<String> files) {
            this.move = move;
            this.before = before;
            this.endedBefore = endedBefore;
            this.files = files;
        }
    }

    private static final class Model {
        final List<Published> stack = new ArrayList<>();
        final boolean ordered;
        Map<String, String> rows = new TreeMap<>(Map.of("base", "0"));
        /** The keys and values that loads have replaced. */
        List<String> ended = new ArrayList<>();

        Model(boolean ordered) {
            this.ordered = ordered;
        }

        Optional<Published> own(Move move) {
            return stack.stream()
                    .filter(load -> load.move.load() == move.load())
                    .findFirst();
        }

        boolean undoable(Published load) {
            return load == stack.get(stack.size() - 1) && !load.overwritten;
        }

        boolean repeats(Move move) {
            return own(move)
                    .filter(load -> load.move.input() == move.input() && load.move.day() == move.day())
                    .isPresent();
        }

        boolean accepts(Move move) {
            return repeats(move)
                    || (own(move).map(this::undoable).orElse(true)
                            && (ordered
                                    || stack.stream()
                                            .noneMatch(load ->
                                                    load.move.load() != move.load() && load.move.day() > move.day())));
        }

        void takeBack(Published load) {
            stack.remove(load);
            String ofOtherWriter = rows.get("base");
            rows = new TreeMap<>(load.before);
            rows.put("base", ofOtherWriter);
            ended = new ArrayList<>(load.endedBefore);
        }

        void load(Move move, Set<String> written) {
            if (!repeats(move)) {
                own(move).ifPresent(this::takeBack);
                stack.add(new Published(move, new TreeMap<>(rows), List.copyOf(ended), written));
                INPUTS.get(move.input()).forEach((key, value) -> {
                    String old = rows.get(key);
                    if (old == null || (ordered ? value.compareTo(old) > 0 : !value.equals(old))) {
                        rows.put(key, value);
                        Optional.ofNullable(old).ifPresent(replaced -> ended.add(key + "|" + replaced));
                    }
                });
            }
        }
    }

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.of(Kind.LOAD, Kind.LOAD, Kind.UNDO, Kind.LOAD_AROUND_ANOTHER_WRITER),
                        Arbitraries.of(0, 1, 2),
                        Arbitraries.of(0, 1, 2),
                        Arbitraries.of(1, 2, 2, 3),
                        Arbitraries.integers().between(0, 90))
                .as(Move::new)
                .list()
                .ofSize(10);
    }

    @Property(tries = 2, seed = "4", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inFolders(@ForAll("moves") List<Move> moves) throws IOException {
        play("parquet", moves);
    }

    @Property(tries = 1, seed = "4", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void withVersions(@ForAll("moves") List<Move> moves) throws IOException {
        play("parquet", true, false, moves);
        play("parquet", true, true, moves);
    }

    @net.jqwik.api.Tag("slow")
    @Property(tries = 1, seed = "9", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inDelta(@ForAll("moves") List<Move> moves) throws IOException {
        play("delta", moves);
    }

    @net.jqwik.api.Tag("slow")
    @Property(tries = 1, seed = "9", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inIceberg(@ForAll("moves") List<Move> moves) throws IOException {
        play("iceberg", moves);
    }

    @net.jqwik.api.Tag("slow")
    @net.jqwik.api.Tag("release")
    @Property(tries = 3, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inEachWithFurtherMoves(@ForAll("moves") List<Move> moves) throws IOException {
        play("parquet", moves);
        play("delta", moves);
        play("delta", true, true, moves);
        play("iceberg", moves);
        play("iceberg", true, true, moves);
    }

    private static void play(String format, List<Move> moves) throws IOException {
        play(format, false, false, moves);
    }

    private static void play(String format, boolean versions, boolean ordered, List<Move> moves) throws IOException {
        try (TryFolder folder = TryFolder.create()) {
            Path dir = folder.path();
            Warehouse table = new Warehouse(dir, Warehouse.merging("v string"))
                    .set("format", format)
                    .set("mode", versions ? "scd2" : "upsert")
                    .set("orderBy", ordered ? "v" : "");
            table.load("p,v\nbase,0\n").succeeded();
            Model model = new Model(ordered);
            for (Move move : moves) {
                if (move.kind() == Kind.UNDO) {
                    undo(table, model, move);
                } else {
                    load(
                            table,
                            model,
                            move,
                            !format.equals("parquet") && move.kind() == Kind.LOAD_AROUND_ANOTHER_WRITER);
                }
                List<String> expected = new ArrayList<>();
                model.rows.forEach((key, value) -> expected.add(key + "|" + value + "|2"));
                if (versions) {
                    model.ended.forEach(row -> expected.add(row + "|2 ended"));
                }
                assertThat(StoredText.rows(table).stream()
                                .map(row -> row.replaceFirst("\\|[^|]*Z\\|NULL$", "")
                                        .replaceFirst("\\|[^|]*Z\\|[^|]*Z$", " ended")))
                        .as("after %s", move)
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    private static void undo(Warehouse table, Model model, Move move) throws IOException {
        boolean succeeded = Fault.survivesOnceRerun(move.killAt(), StepName.UNDO, table.request("L" + move.load()));
        model.own(move).ifPresent(load -> {
            assertThat(succeeded).as("%s succeeds", move).isEqualTo(model.undoable(load));
            if (succeeded) {
                model.takeBack(load);
            }
        });
    }

    private static void load(Warehouse table, Model model, Move move, boolean anotherWriter) throws IOException {
        Path input = table.file(
                "L" + move.load() + ".csv",
                new TreeMap<>(INPUTS.get(move.input()))
                        .entrySet().stream()
                                .map(row -> row.getKey() + "," + row.getValue() + "\n")
                                .collect(joining("", "p,v\n", "")));
        var request = table.set("businessDate", "2020-01-0" + move.day()).request("L" + move.load(), input);
        // A new attempt that the other writer gets in the way of would stay staged, which the model does not follow.
        boolean interleaved =
                anotherWriter && model.accepts(move) && model.own(move).isEmpty();
        if (interleaved) {
            Warehouse.execute(StepName.VALIDATE_PARTITIONS, request);
        }
        if (anotherWriter) {
            Set<String> rewritten = liveFiles(table);
            String value = model.rows.get("base") + "+";
            table.query(
                    CatalogKind.SPARK,
                    "UPDATE "
                            + (IcebergRows.isTable(table.location())
                                    ? "db.t"
                                    : "delta.`" + table.location().uri() + "`")
                            + " SET v = '" + value + "' WHERE p = 'base'");
            model.rows.put("base", value);
            rewritten.removeAll(liveFiles(table));
            model.stack.forEach(load -> load.overwritten |= !Collections.disjoint(load.files, rewritten));
        }
        Set<String> before = liveFiles(table);
        boolean succeeded =
                Fault.survivesOnceRerun(move.killAt(), interleaved ? StepName.WRITE : StepName.LOAD, request);
        assertThat(succeeded).as("%s succeeds", move).isEqualTo(model.accepts(move));
        if (succeeded) {
            Set<String> written = liveFiles(table);
            written.removeAll(before);
            model.load(move, written);
        }
    }

    /** Only Delta and Iceberg have a second writer, whose rewriting of a load's file rules out its undo. */
    private static Set<String> liveFiles(Warehouse table) throws IOException {
        Set<String> paths = new HashSet<>();
        if (table.location().child("_delta_log").exists()) {
            DeltaRows.log(table.location()).update().getAllFiles().forEach(file -> paths.add(file.getPath()));
        }
        if (IcebergRows.isTable(table.location())) {
            // A file keeps its name when an undo brings it back.
            IcebergRows.files(IcebergRows.table(table.location()))
                    .forEach(uri -> paths.add(uri.substring(uri.lastIndexOf('/'))));
        }
        return paths;
    }
}
