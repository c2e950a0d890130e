package io.taruca.history;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.journal.StepName;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.Fault;
import io.taruca.testing.TryFolder;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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

/** Random appends of known and changed inputs under old and new ids, with kills and undos. */
class AppendModelTest {
    /** The partitions in which each file has a row. */
    private static final List<List<String>> FILES =
            List.of(List.of("a"), List.of("a", "b"), List.of("b"), List.of("c"));

    /** With no files, it is an undo. */
    record Move(int load, Set<Integer> files, int killAt) {}

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, 2),
                        Arbitraries.integers()
                                .between(0, FILES.size() - 1)
                                .set()
                                .ofMaxSize(3),
                        Arbitraries.integers().between(0, 90))
                .as(Move::new)
                .list()
                .ofMinSize(5)
                .ofMaxSize(12);
    }

    @Property(tries = 40, seed = "12")
    void everyFileIsInTheTableOnceOrNotAtAll(@ForAll("moves") List<Move> moves, @ForAll boolean delta)
            throws IOException {
        try (TryFolder folder = TryFolder.create()) {
            Path dir = folder.path();
            play(
                    new Warehouse(dir, Warehouse.appending("v int")).set("format", delta ? "delta" : "parquet"),
                    moves,
                    delta);
        }
    }

    private static void play(Warehouse table, List<Move> moves, boolean delta) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (List<String> partitions : FILES) {
            paths.add(table.file(
                    paths.size() + ".csv",
                    partitions.stream()
                            .map(partition -> partition + "," + paths.size() + "\n")
                            .collect(joining("", "p,v\n", ""))));
        }
        Map<Integer, Integer> loadOfFile = new TreeMap<>();
        for (Move move : moves) {
            var request = table.request(
                    "L" + move.load(), move.files().stream().map(paths::get).toArray(Path[]::new));
            boolean succeeded = Fault.survivesOnceRerun(
                    move.killAt(), move.files().isEmpty() ? StepName.UNDO : StepName.LOAD, request);
            Set<Integer> own = loadOfFile.keySet().stream()
                    .filter(file -> loadOfFile.get(file) == move.load())
                    .collect(toSet());
            Set<Integer> fresh = move.files().stream()
                    .filter(file -> loadOfFile.getOrDefault(file, move.load()) == move.load())
                    .collect(toSet());
            boolean allowed = move.files().isEmpty() || partitionsOf(fresh).containsAll(partitionsOf(own));
            if (!move.files().isEmpty() || !own.isEmpty()) {
                assertThat(succeeded).as("%s succeeds", move).isEqualTo(allowed);
            }
            if (allowed) {
                loadOfFile.keySet().removeAll(own);
                fresh.forEach(file -> loadOfFile.put(file, move.load()));
            }
            assertThat(delta ? DeltaRows.of(table.location()) : table.rows())
                    .as("after %s", move)
                    .containsExactlyInAnyOrderElementsOf(loadOfFile.keySet().stream()
                            .flatMap(file -> FILES.get(file).stream().map(partition -> partition + "|" + file))
                            .toList());
        }
    }

    private static Set<String> partitionsOf(Set<Integer> files) {
        return files.stream().flatMap(file -> FILES.get(file).stream()).collect(toSet());
    }
}
