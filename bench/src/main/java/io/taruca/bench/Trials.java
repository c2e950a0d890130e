package io.taruca.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.taruca.bench.Workload.Row;
import io.taruca.common.Texts;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Real kills and concurrent loads, of each {@link Workload}. After each, DuckDB compares the table with a model. */
final class Trials {
    private static final int KILLED = 137;
    private static final List<Integer> ALL_STORES =
            IntStream.range(0, Workload.STORES).boxed().toList();

    private final Run run;
    private final Workload workload;
    private final Path warehouse;
    private final Path table;
    private final Journal journal;
    private final SplittableRandom random;
    private final Map<Integer, List<Row>> deliveries = new HashMap<>();
    private final List<Row> expected = new ArrayList<>();

    private Trials(Run run, Workload workload) throws IOException {
        this.run = run;
        this.workload = workload;
        this.random = new SplittableRandom(run.options().seed);
        this.warehouse = Files.createDirectory(run.work().resolve(workload.name()));
        this.table = run.definition(workload.definition + "warehouse = " + warehouse + "\n");
        this.journal = new Journal(
                new Location(new LocalFileIO(), warehouse.resolve(Table.PATH).toString()));
    }

    static Outcome kills(Run run) throws Exception {
        int wanted = run.options().kills.orElse(run.options().size.of(100, 1));
        List<String> figures = new ArrayList<>();
        for (Workload workload : Workload.values()) {
            figures.add("%s of %s, %d of them while publishing"
                    .formatted(
                            Texts.count(wanted, "kill"),
                            Texts.lower(workload.name()),
                            new Trials(run, workload).kill(wanted)));
        }
        return Outcome.holds(String.join("; ", figures) + "; no row lost or doubled");
    }

    /** The merges run without the catalog, at which they would take turns. */
    static Outcome concurrent(Run run) throws Exception {
        int count = run.options().size.of(8, 2);
        new Trials(run, Workload.LOADS).together(count, true);
        Trials merges = new Trials(run, Workload.MERGES);
        merges.complete(ALL_STORES);
        merges.together(count, false);
        return Outcome.holds(
                count + " loads at once, then as many merges, on disjoint and overlapping rows: all succeeded,"
                        + " no row lost or doubled, and the catalog agrees with the loads");
    }

    /** Writes a new delivery's file, and returns its number. */
    private int deliver(List<Integer> stores) throws IOException {
        int delivery = deliveries.size();
        List<Row> rows = stores.stream()
                .flatMap(store -> workload.rows(delivery, store, random).stream())
                .toList();
        deliveries.put(delivery, rows);
        Files.writeString(
                file(delivery), rows.stream().map(Row::text).collect(joining("\n", Row.COLUMNS + "\n", "\n")));
        return delivery;
    }

    private Path file(int delivery) {
        return warehouse.resolve(delivery + ".csv");
    }

    private Command.Taruca load(int delivery, boolean catalog) {
        return Command.taruca(
                "load",
                "--table",
                table,
                "-DUsing_SPARK.active=" + catalog,
                "--load-id",
                "d" + delivery,
                file(delivery));
    }

    private void expect(int delivery) {
        workload.apply(requireNonNull(deliveries.get(delivery)), expected);
    }

    private void complete(List<Integer> stores) throws IOException, InterruptedException {
        int delivery = deliver(stores);
        run.execute(load(delivery, false));
        expect(delivery);
    }

    private List<Integer> someStores() {
        int first = random.nextInt(Workload.STORES);
        return ALL_STORES.stream()
                .filter(store -> store == first || random.nextBoolean())
                .toList();
    }

    /**
     * Half are aimed at the few milliseconds in which a load is pending, which chance alone would seldom hit. Returns how
     * many landed there.
     */
    private int kill(int wanted) throws IOException, InterruptedException, SQLException {
        complete(ALL_STORES);
        // The first load into a master table merges nothing, so the second is the one to time.
        long start = System.nanoTime();
        complete(someStores());
        long duration = System.nanoTime() - start;
        int kills = 0;
        int whilePending = 0;
        while (kills < wanted) {
            int delivery = deliver(someStores());
            Path log = run.work().resolve("load.log");
            Process load = run.launcher().start(load(delivery, false), run.work(), log);
            boolean aimed = kills % 2 == 0;
            try {
                while (aimed && load.isAlive() && journal.pendingChange().isEmpty()) {
                    Thread.sleep(1);
                }
                TimeUnit.NANOSECONDS.sleep(random.nextLong(aimed ? 25_000_000 : duration));
            } finally {
                load.destroyForcibly();
            }
            int status = load.waitFor();
            if (status != 0 && status != KILLED) {
                throw new IllegalStateException("a load failed by itself: " + Files.readString(log));
            }
            kills += status == KILLED ? 1 : 0;
            boolean pending = journal.pendingChange().isPresent();
            whilePending += pending ? 1 : 0;
            heal(
                    delivery,
                    pending
                            || journal.record("d" + delivery)
                                    .filter(record -> !record.stage().unpublished())
                                    .isPresent());
            check("after kill " + kills);
        }
        return whilePending;
    }

    /** By the load itself, by recover or by another load. The last two finish it only if it had begun to publish. */
    private void heal(int delivery, boolean begun) throws IOException, InterruptedException {
        int way = random.nextInt(3);
        if (way == 0 || begun) {
            expect(delivery);
        }
        switch (way) {
            case 0 -> run.execute(load(delivery, false));
            case 1 -> run.execute(Command.taruca("recover", "--table", table, "-DUsing_SPARK.active=false"));
            default -> complete(someStores());
        }
    }

    /** First each load has its own store, then they overlap. */
    private void together(int count, boolean catalog) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            for (boolean disjoint : List.of(true, false)) {
                List<Callable<String>> loads = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    Command load = load(deliver(disjoint ? List.of(i) : someStores()), catalog);
                    loads.add(() -> run.execute(load));
                }
                for (Future<String> load : threads.invokeAll(loads)) {
                    load.get();
                }
                expectInJournalsOrder();
                check(disjoint ? "after disjoint loads" : "after overlapping loads");
                if (catalog) {
                    checkCatalog();
                }
            }
        } finally {
            threads.shutdown();
        }
    }

    private void expectInJournalsOrder() throws IOException {
        List<Integer> order = journal.records().stream()
                .sorted(Comparator.comparing(record -> record.sequences().get(0)))
                .map(record -> Integer.valueOf(record.loadId().substring(1)))
                .toList();
        if (order.size() != deliveries.size()) {
            throw new IllegalStateException("of " + deliveries.size() + " loads, the journal has " + order);
        }
        expected.clear();
        order.forEach(this::expect);
    }

    private void checkCatalog() throws IOException, InterruptedException {
        String counted = run.execute(
                Command.taruca("query", "--json", "-Dwarehouse=" + warehouse, "SELECT count(*) n FROM bench.sales"));
        if (!counted.contains("{\"n\":" + expected.size() + "}")) {
            throw new IllegalStateException("Spark's catalog gives " + counted);
        }
    }

    private void check(String when) throws SQLException {
        List<String> wanted = expected.stream().map(Row::text).sorted().toList();
        List<String> found = Duck.rows("SELECT " + Row.COLUMNS + " FROM read_parquet("
                        + Duck.literal(warehouse.resolve(Table.PATH) + "/store=*/*/*") + ", hive_partitioning = true)")
                .stream()
                .sorted()
                .toList();
        if (!found.equals(wanted)) {
            throw new IllegalStateException("%s, %s: the table has %d rows for %d, lacks %s and should not have %s"
                    .formatted(
                            workload,
                            when,
                            found.size(),
                            wanted.size(),
                            someOnlyIn(wanted, found),
                            someOnlyIn(found, wanted)));
        }
    }

    private static List<String> someOnlyIn(List<String> rows, List<String> others) {
        return rows.stream().filter(row -> !others.contains(row)).limit(10).toList();
    }
}
