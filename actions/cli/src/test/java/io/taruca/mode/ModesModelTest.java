package io.taruca.mode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.journal.StepName;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.Fault;
import io.taruca.testing.TryFolder;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random merges in every mode into partitions of several files, with moves, kills, corrections and undos. */
class ModesModelTest {
    private static final List<String> MODES = List.of("upsert", "full", "insertOnly", "updateOnly");
    private static final int KEYS = 1000;
    private static final int PARTITIONS = 3;

    private record Row(int partition, int value, boolean live) {}

    private record Published(String id, Map<Integer, Row> before) {}

    @Property(tries = 2, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inFolders(@ForAll long seed) throws IOException {
        play("parquet", new Random(seed));
    }

    @Property(tries = 1, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inDelta(@ForAll long seed) throws IOException {
        play("delta", new Random(seed));
    }

    private static void play(String format, Random random) throws IOException {
        try (TryFolder folder = TryFolder.create()) {
            Warehouse table = new Warehouse(folder.path(), Warehouse.merging("r int", "v int"))
                    .set("format", format)
                    .set("column.r.partition.position", 1)
                    .set("targetFileSize", "1KB")
                    .set("maxDeletedRatio", 1);
            Map<Integer, Row> rows = new TreeMap<>();
            for (int key = 0; key < KEYS; key++) {
                rows.put(key, new Row(key % PARTITIONS, 0, true));
            }
            table.load(csv(rows)).succeeded();
            assertThat(table.files()).hasSizeGreaterThan(PARTITIONS);
            Deque<Published> loads = new ArrayDeque<>();
            for (int move = 0; move < 12; move++) {
                String mode = MODES.get(move % MODES.size());
                Map<Integer, Row> input = input(rows, mode, move, random);
                table.set("mode", mode);
                int kind = loads.isEmpty() ? 0 : random.nextInt(5);
                if (kind < 3) {
                    loads.push(new Published("L" + move, rows));
                    var request = table.request("L" + move, table.file("input.csv", csv(input)));
                    assertThat(Fault.survivesOnceRerun(random.nextInt(90), StepName.LOAD, request))
                            .isTrue();
                    rows = merged(rows, input, mode);
                } else if (kind == 3) {
                    // A correction must reach every partition that the load has altered.
                    for (int partition = 0; partition < PARTITIONS; partition++) {
                        input.put(partition, new Row(partition, move, true));
                    }
                    table.load(loads.element().id(), csv(input)).succeeded();
                    rows = merged(loads.element().before(), input, mode);
                } else {
                    undo(table, loads.element(), random);
                    rows = loads.pop().before();
                }
                assertHolds(table, rows, "move " + move);
            }
            while (!loads.isEmpty()) {
                undo(table, loads.element(), random);
                assertHolds(table, loads.pop().before(), "a last undo");
            }
        }
    }

    private static void undo(Warehouse table, Published load, Random random) throws IOException {
        assertThat(Fault.survivesOnceRerun(random.nextInt(60), StepName.UNDO, table.request(load.id())))
                .isTrue();
    }

    /** A few changed, moved and new keys. In full mode also nearly all the others, as they are. */
    private static Map<Integer, Row> input(Map<Integer, Row> stored, String mode, int move, Random random) {
        Map<Integer, Row> input = new TreeMap<>();
        stored.forEach((key, row) -> {
            if (mode.equals("full") && row.live() && random.nextInt(300) > 0) {
                input.put(key, row);
            }
        });
        for (int i = 0; i < 4; i++) {
            input.put(
                    random.nextInt(KEYS * 4 / 3), new Row(random.nextInt(PARTITIONS), random.nextInt(2) * move, true));
        }
        stored.forEach((key, row) -> {
            if (!row.live() && random.nextBoolean()) {
                input.put(key, new Row(row.partition(), row.value(), true));
            }
        });
        return input;
    }

    private static Map<Integer, Row> merged(Map<Integer, Row> stored, Map<Integer, Row> input, String mode) {
        Map<Integer, Row> rows = new TreeMap<>(stored);
        if (mode.equals("full")) {
            rows.replaceAll((key, row) -> new Row(row.partition(), row.value(), false));
        }
        input.forEach((key, row) -> {
            Row old = stored.get(key);
            if (old == null ? !mode.equals("updateOnly") : !old.live() || !mode.equals("insertOnly")) {
                rows.put(key, row);
            }
        });
        return rows;
    }

    private static String csv(Map<Integer, Row> rows) {
        return rows.entrySet().stream()
                .map(row -> row.getKey() + "," + row.getValue().partition() + ","
                        + row.getValue().value() + "\n")
                .collect(joining("", "p,r,v\n", ""));
    }

    private static void assertHolds(Warehouse table, Map<Integer, Row> rows, String when) throws IOException {
        List<String> found =
                table.location().child("_delta_log").exists() ? DeltaRows.of(table.location()) : table.rows();
        assertThat(found.stream()
                        .map(row -> row.replaceFirst("(\\|[^|]*){4}(\\|-?\\d)$", "$2"))
                        .sorted()
                        .toList())
                .as("after %s", when)
                .isEqualTo(rows.entrySet().stream()
                        .map(row -> row.getValue().partition() + "|" + row.getKey() + "|"
                                + row.getValue().value() + (row.getValue().live() ? "|2" : "|-1"))
                        .sorted()
                        .toList());
    }
}
