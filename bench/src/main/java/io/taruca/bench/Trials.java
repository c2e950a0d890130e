package io.taruca.bench;

import static java.util.Objects.requireNonNull;

import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Real kills and real concurrent processes. DuckDB reads the table's files, so the judge shares no code with Taruca. */
final class Trials {
    private static final int STORES = 12;
    private static final int DAYS = 3;
    private static final int ROWS_A_DAY = 50;
    private static final int KILLED = 137;

    private final Path work;
    private final Path table;
    private final Path folder;
    private final SplittableRandom random;
    /** Which delivery each store should hold. */
    private final Map<Integer, Integer> expected = new TreeMap<>();

    Trials(Path work, long seed) throws IOException {
        this.work = work;
        this.random = new SplittableRandom(seed);
        this.folder = work.resolve(Race.TABLE);
        this.table = Files.writeString(work.resolve("table.properties"), """
                database = bench
                name = sales
                type = transaction
                columns = store, day, delivery, line
                column.store.type = int
                column.delivery.type = int
                column.store.partition.position = 1
                column.store.partition.dropBeforeInsert = true
                column.store.partition.oneValuePerProcess = false
                column.day.partition.position = 2
                column.day.partition.dropBeforeInsert = false
                column.day.partition.oneValuePerProcess = false
                warehouse = %s
                """.formatted(work));
    }

    private List<String> load(int delivery, List<Integer> stores, boolean catalog) throws IOException {
        StringBuilder rows = new StringBuilder("store,day,delivery,line\n");
        for (int store : stores) {
            IntStream.range(0, DAYS * ROWS_A_DAY)
                    .forEach(line -> rows.append(store + "," + line % DAYS + "," + delivery + "," + line + "\n"));
        }
        Path file = Files.writeString(work.resolve(delivery + ".csv"), rows);
        return Processes.taruca(
                "load",
                "--table",
                table.toString(),
                "-D",
                "Using_SPARK.active=" + catalog,
                "--load-id",
                "d" + delivery,
                file.toString());
    }

    private List<Integer> someStores() {
        int first = random.nextInt(STORES);
        return IntStream.range(0, STORES)
                .filter(store -> store == first || random.nextBoolean())
                .boxed()
                .toList();
    }

    /** Half are aimed at the few milliseconds in which a load is pending, which chance alone would seldom hit. */
    void kills(int wanted) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Processes.run(load(0, IntStream.range(0, STORES).boxed().toList(), false), work);
        long duration = System.nanoTime() - start;
        IntStream.range(0, STORES).forEach(store -> expected.put(store, 0));
        Journal state = new Journal(new Location(new LocalFileIO(), folder.toString()));
        int kills = 0;
        int whilePending = 0;
        for (int delivery = 1; kills < wanted; delivery += 2) {
            List<Integer> stores = someStores();
            List<String> command = load(delivery, stores, false);
            Process load = Processes.start(command, work, work.resolve("load.log"));
            boolean aimed = random.nextBoolean();
            while (aimed && load.isAlive() && state.pendingChange().isEmpty()) {
                Thread.sleep(1);
            }
            TimeUnit.NANOSECONDS.sleep(random.nextLong(aimed ? 25_000_000 : duration));
            kills += load.destroyForcibly().waitFor() == KILLED ? 1 : 0;
            boolean pending = state.pendingChange().isPresent();
            whilePending += pending ? 1 : 0;
            heal(
                    delivery,
                    stores,
                    command,
                    pending
                            || state.record("d" + delivery)
                                    .filter(record -> !record.stage().unpublished())
                                    .isPresent());
            check("after kill " + kills);
        }
        System.out.printf(
                "%d kills, %d of them between drop and the end of write: no row lost or doubled%n",
                kills, whilePending);
    }

    /** By the load itself, by recover or by another load. The last two finish it only if it had begun to publish. */
    private void heal(int delivery, List<Integer> stores, List<String> command, boolean begun)
            throws IOException, InterruptedException {
        int way = random.nextInt(3);
        if (way == 0 || begun) {
            stores.forEach(store -> expected.put(store, delivery));
        }
        if (way == 2) {
            List<Integer> others = someStores();
            others.forEach(store -> expected.put(store, delivery + 1));
            Processes.run(load(delivery + 1, others, false), work);
        } else {
            Processes.run(
                    way == 0
                            ? command
                            : Processes.taruca(
                                    "recover", "--table", table.toString(), "-D", "Using_SPARK.active=false"),
                    work);
        }
    }

    /** First each process has its own store, then they overlap. The catalog is on. */
    void concurrent(int processes) throws IOException, InterruptedException {
        Map<Integer, List<Integer>> deliveries = new HashMap<>();
        for (int round = 0; round < 2; round++) {
            List<Process> running = new ArrayList<>();
            for (int i = 0; i < processes; i++) {
                int delivery = round * processes + i;
                deliveries.put(delivery, round == 0 ? List.of(i) : someStores());
                running.add(Processes.start(
                        load(delivery, requireNonNull(deliveries.get(delivery)), true),
                        work,
                        work.resolve(i + ".log")));
            }
            for (int i = 0; i < processes; i++) {
                if (running.get(i).waitFor() != 0) {
                    throw new IllegalStateException("a load failed: " + Files.readString(work.resolve(i + ".log")));
                }
            }
            new Journal(new Location(new LocalFileIO(), folder.toString()))
                    .records().stream()
                            .sorted(Comparator.comparing(
                                    record -> record.sequences().get(0)))
                            .map(record -> Integer.valueOf(record.loadId().substring(1)))
                            .forEach(delivery -> requireNonNull(deliveries.get(delivery))
                                    .forEach(store -> expected.put(store, delivery)));
            check("in round " + round);
            String counted = Processes.run(
                    Processes.taruca(
                            "query", "--json", "-D", "warehouse=" + work, "SELECT count(*) n FROM bench.sales"),
                    work);
            if (!counted.contains("{\"n\":" + expected.size() * DAYS * ROWS_A_DAY + "}")) {
                throw new IllegalStateException("Spark's catalog gives " + counted);
            }
            System.out.printf(
                    "%d processes, %s scopes: all succeeded, no row lost or doubled, and the catalog agrees%n",
                    processes, round == 0 ? "disjoint" : "overlapping");
        }
    }

    private void check(String when) {
        Map<Integer, String> wanted = new TreeMap<>();
        expected.forEach((store, delivery) ->
                wanted.put(store, "[" + delivery + "] " + DAYS * ROWS_A_DAY + " " + DAYS * ROWS_A_DAY));
        Map<Integer, String> found = new TreeMap<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            ResultSet rows = sql.executeQuery(
                    "SELECT store, concat_ws(' ', list(DISTINCT delivery)::text, count(*), count(DISTINCT line)) FROM read_parquet('"
                            + folder + "/store=*/*/*', hive_partitioning = true) GROUP BY store");
            while (rows.next()) {
                found.put(rows.getInt(1), rows.getString(2));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        if (!found.equals(wanted)) {
            throw new IllegalStateException(when + ", the table holds " + found + " and should hold " + wanted);
        }
    }
}
