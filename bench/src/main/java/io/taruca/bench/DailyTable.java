package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import io.taruca.config.CatalogKind;
import io.taruca.step.Context;
import io.taruca.step.Load;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** A table in the sandbox with one row a partition, and 50 stores a day. */
record DailyTable(Playground sandbox, String suffix) {
    static final int LARGE = 10_000;

    String name() {
        return sandbox.run() + suffix;
    }

    Path definition() throws IOException {
        return Files.writeString(sandbox.work().resolve(name() + ".properties"), """
                database = bench
                name = %s
                type = transaction
                columns = day, store, v
                column.day.type = date
                column.day.partition.position = 1
                column.day.partition.dropBeforeInsert = false
                column.day.partition.oneValuePerProcess = false
                column.store.partition.position = 2
                column.store.partition.dropBeforeInsert = true
                column.store.partition.oneValuePerProcess = false
                """.formatted(name()));
    }

    static List<String> values(int partition) {
        return List.of(LocalDate.ofEpochDay(partition / 50).toString(), "s" + partition % 50);
    }

    Path input(int first, int partitions) throws IOException {
        return Files.writeString(
                sandbox.work().resolve("input.csv"),
                IntStream.range(first, first + partitions)
                        .mapToObj(i -> String.join(",", values(i)) + ",x\n")
                        .collect(joining("", "day,store,v\n", "")));
    }

    /** Returns the load's id. */
    String load(int first, int partitions, Set<CatalogKind> catalogs) throws IOException, InterruptedException {
        String id = UUID.randomUUID().toString();
        sandbox.taruca(
                "load",
                "--load-id=" + id,
                "--table",
                definition(),
                "-DUsing_SPARK.active=" + catalogs.contains(CatalogKind.SPARK),
                "-DUsing_HIVE.active=" + catalogs.contains(CatalogKind.HIVE),
                input(first, partitions));
        return id;
    }

    /** Registered, with 10,000 partitions from 200 daily loads. It is made once a run, inside this process. */
    static DailyTable large(Playground sandbox) throws IOException, InterruptedException {
        DailyTable table = new DailyTable(sandbox, "large");
        if (!sandbox.hdfs("/warehouse/bench/" + table.name()).exists()) {
            for (int first = 0; first < LARGE - 50; first += 50) {
                try (Context context =
                        new Context(sandbox.request(table.definition(), Map.of("Using_SPARK.active", "false"))
                                .addInputs(table.input(first, 50).toString())
                                .build())) {
                    new Load().execute(context);
                }
            }
            table.load(LARGE - 50, 50, Set.of(CatalogKind.HIVE));
        }
        return table;
    }
}
