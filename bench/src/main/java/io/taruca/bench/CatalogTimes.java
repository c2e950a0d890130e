package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.Sql;
import io.taruca.common.Libraries;
import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.fs.Disks;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import io.taruca.table.CatalogKind;
import io.taruca.table.Partitions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What registering partitions costs in the sandbox, for each catalog. */
final class CatalogTimes {
    private static final int NEW_PARTITIONS = 2000;
    private static final int OLD_PARTITIONS = 10_000;
    private static final int ROUNDS = 3;

    private final Path work;
    private final Path settingsFile;
    private final Path definition;
    private final String run = "r" + System.currentTimeMillis();

    CatalogTimes(Path work, Path settingsFile) throws IOException {
        this.work = work;
        this.settingsFile = settingsFile.toAbsolutePath();
        this.definition = Files.writeString(work.resolve("table.properties"), """
                database = bench
                type = transaction
                columns = day, store, v
                column.day.type = date
                column.day.partition.position = 1
                column.day.partition.dropBeforeInsert = false
                column.day.partition.oneValuePerProcess = false
                column.store.partition.position = 2
                column.store.partition.dropBeforeInsert = true
                column.store.partition.oneValuePerProcess = false
                """);
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private static double seconds(Work work) throws IOException, InterruptedException {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    void run() throws IOException, InterruptedException {
        Libraries.silence();
        load("batch", 0, NEW_PARTITIONS, Set.of());
        for (CatalogKind kind : CatalogKind.values()) {
            compareWithSingleStatements(kind);
        }
        load("large", 0, OLD_PARTITIONS, Set.of(CatalogKind.HIVE));
        int next = OLD_PARTITIONS;
        for (CatalogKind kind : CatalogKind.values()) {
            double[] empty = new double[ROUNDS];
            double[] large = new double[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                int partition = next++;
                empty[round] = seconds(() -> load("empty" + partition, partition, 1, Set.of(kind)));
                large[round] = seconds(() -> load("large", partition, 1, Set.of(kind)));
            }
            Arrays.sort(empty);
            Arrays.sort(large);
            System.out.printf(
                    Locale.ROOT,
                    "%s: one partition into an empty table %.1f s, into one of %,d %.1f s%n",
                    kind,
                    empty[ROUNDS / 2],
                    OLD_PARTITIONS,
                    large[ROUNDS / 2]);
        }
    }

    /** A day has 50 stores. */
    private static List<String> values(int partition) {
        return List.of(LocalDate.ofEpochDay(partition / 50).toString(), "s" + partition % 50);
    }

    private void load(String name, int first, int partitions, Set<CatalogKind> catalogs)
            throws IOException, InterruptedException {
        Path input = Files.writeString(
                work.resolve("input.csv"),
                IntStream.range(first, first + partitions)
                        .mapToObj(i -> String.join(",", values(i)) + ",x\n")
                        .collect(joining("", "day,store,v\n", "")));
        Processes.run(
                Processes.taruca(
                        "load",
                        "--table",
                        definition.toString(),
                        "--settings",
                        settingsFile.toString(),
                        "-Dname=" + run + name,
                        "-DUsing_SPARK.active=" + catalogs.contains(CatalogKind.SPARK),
                        "-DUsing_HIVE.active=" + catalogs.contains(CatalogKind.HIVE),
                        input.toString()),
                work);
    }

    /** Both ways use one open connection, on the same folders. */
    private void compareWithSingleStatements(CatalogKind kind) throws IOException, InterruptedException {
        Disks local = new Disks(Map.of());
        Config config = new Config(
                PropertiesFile.read(local.locate(settingsFile.toString())),
                PropertiesFile.read(local.locate(definition.toString())),
                PropertiesFile.of("-D", Map.of("name", run + "batch")));
        try (Context context = new Context(ImmutableRequest.builder()
                        .config(config)
                        .log(System.err::println)
                        .build());
                Catalog catalog = context.connect(kind)) {
            String table = "bench." + run + "batch";
            CatalogTable entry =
                    new CatalogTable(catalog, context.site(), context.table().shape());
            catalog.run("CREATE DATABASE IF NOT EXISTS bench");
            catalog.run("CREATE EXTERNAL TABLE " + table
                    + "_" + kind + " (v string) PARTITIONED BY (day date, store string) STORED AS PARQUET LOCATION "
                    + Sql.literal(context.site().location().uri()));
            double single = seconds(() -> {
                for (int i = 0; i < NEW_PARTITIONS; i++) {
                    List<String> values = values(i);
                    catalog.run("ALTER TABLE " + table + "_" + kind + " ADD IF NOT EXISTS PARTITION (day = '"
                            + values.get(0)
                            + "', store = '" + values.get(1) + "') LOCATION "
                            + Sql.literal(context.site()
                                    .location()
                                    .child(Partitions.path(List.of("day", "store"), values))
                                    .uri()));
                }
            });
            catalog.run("DROP TABLE IF EXISTS " + table);
            double batched =
                    seconds(() -> Config.require(entry.reconcile(List.of()).added() == NEW_PARTITIONS));
            System.out.printf(
                    Locale.ROOT,
                    "%s: %,d new partitions in %.1f s, against %.1f s with one statement each%n",
                    kind,
                    NEW_PARTITIONS,
                    batched,
                    single);
        }
    }
}
