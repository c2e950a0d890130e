package io.taruca.mode;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.journal.StepName;
import io.taruca.mode.MergeModel.Line;
import io.taruca.testing.Fault;
import io.taruca.testing.TryFolder;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random merges in every mode into partitions of several files, with moves, deletions, kills, corrections and undos. */
class ModesModelTest {
    private static final List<String> MODES = List.of("upsert", "full", "insertOnly", "updateOnly", "selectiveUpdate");
    private static final List<String> VERSIONS = List.of("scd2");
    private static final List<Set<String>> LACKS = List.of(Set.of(), Set.of("r"), Set.of("v"));
    private static final int KEYS = 1000;
    private static final int PARTITIONS = 3;

    private record Published(String id, MergeModel before) {}

    @Property(tries = 1, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inFolders(@ForAll long seed) throws IOException {
        play("parquet", MODES, false, new Random(seed));
        play("parquet", MODES, true, new Random(seed));
    }

    @Property(tries = 1, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void withVersions(@ForAll long seed) throws IOException {
        play("parquet", VERSIONS, true, new Random(seed));
    }

    @Property(tries = 1, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inDelta(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        play("delta", MODES, random.nextBoolean(), random);
    }

    @Property(tries = 1, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inIceberg(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        play("iceberg", MODES, random.nextBoolean(), random);
    }

    @net.jqwik.api.Tag("release")
    @Property(tries = 3, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void inEveryCombination(@ForAll long seed) throws IOException {
        for (String format : List.of("parquet", "delta", "iceberg")) {
            for (List<String> modes : List.of(MODES, VERSIONS)) {
                play(format, modes, false, new Random(seed));
                play(format, modes, true, new Random(seed));
            }
        }
    }

    private static void play(String format, List<String> modes, boolean ordered, Random random) throws IOException {
        try (TryFolder folder = TryFolder.create()) {
            boolean versions = modes.equals(VERSIONS);
            Warehouse table = new Warehouse(folder.path(), Warehouse.merging("r int", "v int", "o int"))
                    .set("format", format)
                    .set("column.p.type", "int")
                    .set("column.r.partition.position", 1)
                    .set("targetFileSize", "1KB")
                    .set("maxDeletedRatio", 1)
                    .set("input.distinct", true)
                    .set("deleteWhen", "op = 'D'")
                    .set("orderBy", ordered ? "o" : "")
                    .set("mode", modes.get(0))
                    .set("businessDate", "2020-01-01");
            List<Line> first = IntStream.range(0, KEYS)
                    .mapToObj(key -> new Line(key, key % PARTITIONS, key, 2, key % 97 == 5, Set.of()))
                    .toList();
            Warehouse.execute(StepName.LOAD, table.request("first", files(table, first)));
            MergeModel model = MergeModel.empty().after(first, modes.get(0), ordered, 1);
            assertThat(table.files()).hasSizeGreaterThan(PARTITIONS);
            Deque<Published> loads = new ArrayDeque<>();
            for (int move = 0; move < 12; move++) {
                String mode = modes.get(move % modes.size());
                int day = !ordered ? 1 + move / 2 : mode.equals("full") ? 20 : 1 + random.nextInt(9);
                table.set("mode", mode).set("businessDate", "2020-01-%02d".formatted(day));
                int kind = loads.isEmpty() ? 0 : random.nextInt(6);
                if (kind == 5) {
                    undo(table, loads.element(), random);
                    model = loads.pop().before();
                } else {
                    boolean corrects = kind == 4;
                    if (!corrects) {
                        loads.push(new Published("L" + move, model));
                    }
                    Published load = loads.element();
                    List<Line> lines = input(load.before(), mode, ordered, corrects, random);
                    var request = table.request(load.id(), files(table, lines));
                    if (corrects) {
                        Warehouse.execute(StepName.LOAD, request);
                    } else {
                        assertThat(Fault.survivesOnceRerun(random.nextInt(90), StepName.LOAD, request))
                                .isTrue();
                    }
                    model = load.before().after(lines, mode, ordered, day);
                    assertCounts(table.history(load.id()), model, lines.size());
                }
                assertThat(StoredText.rows(table)).as("after move %d", move).isEqualTo(model.rows(versions));
            }
            while (!loads.isEmpty()) {
                undo(table, loads.element(), random);
                assertThat(StoredText.rows(table))
                        .as("after a last undo")
                        .isEqualTo(loads.pop().before().rows(versions));
            }
        }
    }

    private static void undo(Warehouse table, Published load, Random random) throws IOException {
        assertThat(Fault.survivesOnceRerun(random.nextInt(60), StepName.UNDO, table.request(load.id())))
                .isTrue();
    }

    /** Changes to a few keys, often the same ones, and some copies. In full mode also nearly all the other keys, as they are. */
    private static List<Line> input(MergeModel stored, String mode, boolean ordered, boolean corrects, Random random) {
        Map<Integer, List<Line>> byKey = new TreeMap<>();
        stored.current().forEach((key, row) -> {
            if (row.live() ? random.nextInt(300) < (mode.equals("full") ? 299 : 1) : random.nextInt(4) == 0) {
                byKey.put(key, List.of(new Line(key, row.r(), row.v(), row.o(), false, Set.of())));
            }
        });
        boolean deletions = random.nextInt(3) > 0;
        for (int i = 0; i < 20; i++) {
            int key = i < 4 ? random.nextInt(KEYS * 4 / 3) : KEYS - 12 + random.nextInt(24);
            byKey.put(key, versions(key, ordered ? 1 + random.nextInt(3) : 1, mode, deletions, random));
        }
        // A correction must reach every partition that the load has altered.
        for (int partition = 0; corrects && partition < PARTITIONS; partition++) {
            byKey.put(partition, List.of(new Line(partition, partition, random.nextInt(), 3, false, Set.of())));
        }
        List<Line> lines = new ArrayList<>();
        byKey.values().forEach(lines::addAll);
        for (int i = 0; i < 3; i++) {
            lines.add(lines.get(random.nextInt(lines.size())));
        }
        Collections.shuffle(lines, random);
        return lines;
    }

    /** Each with another order. */
    private static List<Line> versions(int key, int count, String mode, boolean deletions, Random random) {
        Set<String> lacks = LACKS.get(mode.equals("selectiveUpdate") ? random.nextInt(LACKS.size()) : 0);
        List<Line> lines = new ArrayList<>();
        for (int order = random.nextInt(5); lines.size() < count; order += 1 + random.nextInt(2)) {
            boolean deletes = deletions && random.nextInt(3) == 0;
            Integer partition = deletes && random.nextBoolean() ? null : Integer.valueOf(random.nextInt(PARTITIONS));
            Integer value = random.nextInt(4) == 0 ? null : Integer.valueOf(random.nextInt(3));
            lines.add(new Line(key, partition, value, order, deletes, lacks));
        }
        return lines;
    }

    /** One for each set of columns. */
    private static Path[] files(Warehouse table, List<Line> lines) throws IOException {
        List<Path> files = new ArrayList<>();
        for (var file : lines.stream().collect(groupingBy(Line::lacks)).entrySet()) {
            files.add(table.file(
                    "input" + String.join("", file.getKey()) + ".csv",
                    file.getValue().stream().map(Line::csv).collect(joining("", Line.header(file.getKey()), ""))));
        }
        return files.toArray(Path[]::new);
    }

    private static void assertCounts(JsonNode load, MergeModel model, int lines) {
        assertThat(load.get("rowsRead").asInt()).isEqualTo(lines);
        for (String name :
                List.of("rowsInserted", "rowsUpdated", "rowsDeleted", "rowsUnchanged", "rowsIgnored", "rowsFiltered")) {
            assertThat(load.get(name).asInt()).as(name).isEqualTo(model.count(name));
        }
    }
}
