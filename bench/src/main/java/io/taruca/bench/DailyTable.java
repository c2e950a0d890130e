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

/** A table in the sandbox with one row a partition. */
record DailyTable(Playground sandbox, String suffix) {
    /** Partitions a day. */
    int stores() {
        return sandbox.run().options().size.of(50, 2);
    }

    static int partitionsOfLarge(Playground sandbox) {
        return sandbox.run().options().size.of(10_000, 4);
    }

    String name() {
        return sandbox.prefix() + suffix;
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

    List<String> values(int partition) {
        return List.of(LocalDate.ofEpochDay(partition / stores()).toString(), "s" + partition % stores());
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
        int day = table.stores();
        int last = partitionsOfLarge(sandbox) - day;
        if (!sandbox.hdfs("/warehouse/bench/" + table.name()).exists()) {
            for (int first = 0; first < last; first += day) {
                try (Context context =
                        new Context(sandbox.request(table.definition(), Map.of("Using_SPARK.active", "false"))
                                .addInputs(table.input(first, day).toString())
                                .build())) {
                    new Load().execute(context);
                }
            }
            table.load(last, day, Set.of(CatalogKind.HIVE));
        }
        return table;
    }
}
