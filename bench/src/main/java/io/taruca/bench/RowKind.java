package io.taruca.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What the generated rows are like. */
enum RowKind {
    /** Short unquoted values in no order, spread evenly over the partitions. */
    SALES(
            "id bigint",
            "customer string",
            "product string",
            "quantity int",
            "price decimal(12,2)",
            "weight double",
            "sold timestamp",
            "shipped date",
            "note string") {
        @Override
        long key(long id) {
            return id;
        }

        @Override
        int partition(int partitions, long id, SplittableRandom random) {
            return random.nextInt(partitions);
        }

        @Override
        Line value(int column, long id, SplittableRandom random, Line line) {
            return switch (column) {
                case 0 -> line.number(key(id));
                case 1 -> line.ascii('C').number(1_000_000 + random.nextInt(2_000_000));
                case 2 -> line.ascii("product-").number(random.nextInt(3000));
                case 3 -> random.nextInt(20) == 0 ? line : line.number(random.nextInt(500));
                case 4 -> line.decimal(random.nextInt(1_000_000), 2);
                case 5 -> line.decimal(random.nextInt(10_000_000), 4);
                case 6 -> line.date(day(random)).ascii(' ').time(random.nextInt(86_400));
                case 7 -> line.date(day(random));
                default ->
                    line.bytes(word(random))
                            .ascii(' ')
                            .bytes(word(random))
                            .ascii(' ')
                            .bytes(word(random));
            };
        }
    },

    /** A web log: in order of time, with quoted text, many nulls, and a few partitions that get most of the rows. */
    EVENTS(
            "id bigint",
            "seen timestamp",
            "session string",
            "page string",
            "agent string",
            "status smallint",
            "cached boolean",
            "latency double",
            "referrer string") {
        @Override
        long key(long id) {
            return 7_000_000_000L + id;
        }

        @Override
        int partition(int partitions, long id, SplittableRandom random) {
            return (int) (partitions * Math.pow(random.nextDouble(), 3));
        }

        @Override
        Line value(int column, long id, SplittableRandom random, Line line) {
            return switch (column) {
                case 0 -> line.number(key(id));
                case 1 -> line.instant(1_700_000_000_000L + id * 7);
                case 2 -> line.ascii(Long.toHexString(random.nextLong()));
                case 3 ->
                    line.ascii('/').bytes(word(random)).ascii('/').number(random.nextInt(1 << random.nextInt(20)));
                case 4 -> line.ascii("\"Browser/").number(random.nextInt(40)).ascii(" (X11, like Gecko)\"");
                case 5 -> line.number(random.nextInt(10) > 0 ? 200 : 400 + random.nextInt(5));
                case 6 -> line.ascii(String.valueOf(random.nextBoolean()));
                case 7 -> line.ascii(String.valueOf(Math.exp(random.nextDouble(-2, 6))));
                default ->
                    random.nextInt(4) > 0
                            ? line
                            : line.ascii('"').bytes(word(random)).bytes(SEARCH);
            };
        }
    },

    /** A bank's postings: see {@link Ledger}. */
    LEDGER(Ledger.COLUMNS.toArray(String[]::new)) {
        @Override
        long key(long id) {
            return Ledger.key(id);
        }

        @Override
        int partition(int partitions, long id, SplittableRandom random) {
            return Ledger.branch(partitions, id);
        }

        @Override
        Line value(int column, long id, SplittableRandom random, Line line) {
            return Ledger.value(column, id, random, line);
        }
    };

    static final int COLUMNS = 9;

    private static final byte[] SEARCH = ", 検索\"".getBytes(UTF_8);
    private static final byte[][] WORDS = Stream.of(
                    "fresh",
                    "boxed",
                    "late",
                    "fragile",
                    "returned",
                    "gift",
                    "bulk",
                    "express",
                    "north",
                    "south",
                    "café",
                    "promo")
            .map(word -> word.getBytes(UTF_8))
            .toArray(byte[][]::new);

    private final String columns;

    RowKind(String... columns) {
        this.columns = String.join(";", columns);
    }

    /** Each as "name type". */
    List<String> columns() {
        return List.of(columns.split(";"));
    }

    /** The first column of the row with that number. */
    abstract long key(long id);

    abstract int partition(int partitions, long id, SplittableRandom random);

    /** Adds the value to {@code line}, and returns that. */
    abstract Line value(int column, long id, SplittableRandom random, Line line);

    private static int day(SplittableRandom random) {
        return 19_000 + random.nextInt(730);
    }

    private static byte[] word(SplittableRandom random) {
        return WORDS[random.nextInt(WORDS.length)];
    }
}
