package io.taruca.bench;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;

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
        int partition(int partitions, SplittableRandom random) {
            return random.nextInt(partitions);
        }

        @Override
        Object value(int column, long id, SplittableRandom random) {
            return switch (column) {
                case 0 -> id;
                case 1 -> "C" + (1_000_000 + random.nextInt(2_000_000));
                case 2 -> "product-" + random.nextInt(3000);
                case 3 -> random.nextInt(20) == 0 ? "" : random.nextInt(500);
                case 4 -> BigDecimal.valueOf(random.nextInt(1_000_000), 2);
                case 5 -> BigDecimal.valueOf(random.nextInt(10_000_000), 4);
                case 6 ->
                    day(random) + " "
                            + DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(random.nextInt(86_400)));
                case 7 -> day(random);
                default -> word(random) + " " + word(random) + " " + word(random);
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
        int partition(int partitions, SplittableRandom random) {
            return (int) (partitions * Math.pow(random.nextDouble(), 3));
        }

        @Override
        Object value(int column, long id, SplittableRandom random) {
            return switch (column) {
                case 0 -> 7_000_000_000L + id;
                case 1 -> Instant.ofEpochMilli(1_700_000_000_000L + id * 7);
                case 2 -> Long.toHexString(random.nextLong());
                case 3 -> "/" + word(random) + "/" + random.nextInt(1 << random.nextInt(20));
                case 4 -> "\"Browser/" + random.nextInt(40) + " (X11, like Gecko)\"";
                case 5 -> random.nextInt(10) > 0 ? 200 : 400 + random.nextInt(5);
                case 6 -> random.nextBoolean();
                case 7 -> Math.exp(random.nextDouble(-2, 6));
                default -> random.nextInt(4) > 0 ? "" : "\"" + word(random) + ", 検索\"";
            };
        }
    };

    static final int COLUMNS = 9;

    private static final List<String> WORDS = List.of(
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
            "promo");

    private final String columns;

    RowKind(String... columns) {
        this.columns = String.join(";", columns);
    }

    /** Each as "name type". */
    List<String> columns() {
        return List.of(columns.split(";"));
    }

    abstract int partition(int partitions, SplittableRandom random);

    abstract Object value(int column, long id, SplittableRandom random);

    private static LocalDate day(SplittableRandom random) {
        return LocalDate.ofEpochDay(19_000 + random.nextInt(730));
    }

    private static String word(SplittableRandom random) {
        return WORDS.get(random.nextInt(WORDS.size()));
    }
}
