package io.taruca.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The deliveries of a trial, and what each should do to the table. */
enum Workload {
    /** A delivery replaces its stores. */
    LOADS("""
            type = transaction
            column.store.partition.dropBeforeInsert = true
            column.store.partition.oneValuePerProcess = false
            column.day.partition.dropBeforeInsert = false
            column.day.partition.oneValuePerProcess = false
            """) {
        @Override
        List<Row> rows(int delivery, int store, SplittableRandom random) {
            return IntStream.range(0, ROWS_A_STORE)
                    .mapToObj(line -> new Row(store, line % DAYS, delivery, line))
                    .toList();
        }

        @Override
        int replaces(Row row) {
            return row.store();
        }
    },

    /** A delivery updates about half of the keys that began in its stores, moves some of them, and inserts others. */
    MERGES("type = master\ncolumn.line.primaryKey = true\n") {
        @Override
        List<Row> rows(int delivery, int store, SplittableRandom random) {
            List<Row> rows = new ArrayList<>();
            for (int key = store * ROWS_A_STORE; key < (store + 1) * ROWS_A_STORE; key++) {
                if (delivery == 0 || random.nextBoolean()) {
                    boolean moves = delivery > 0 && random.nextInt(10) == 0;
                    rows.add(new Row(moves ? random.nextInt(STORES) : store, key % DAYS, delivery, key));
                }
            }
            for (int day = 0; day < DAYS; day++) {
                rows.add(new Row(
                        store, day, delivery, STORES * ROWS_A_STORE + (delivery * STORES + store) * DAYS + day));
            }
            return rows;
        }

        @Override
        int replaces(Row row) {
            return row.line();
        }
    };

    static final int STORES = 12;
    private static final int DAYS = 3;
    private static final int ROWS_A_STORE = 150;

    record Row(int store, int day, int delivery, int line) {
        static final String COLUMNS = "store,day,delivery,line";

        String text() {
            return store + "," + day + "," + delivery + "," + line;
        }
    }

    final String definition;

    Workload(String own) {
        definition = """
                database = bench
                name = sales
                columns = store, day, delivery, line
                column.store.type = int
                column.delivery.type = int
                column.store.partition.position = 1
                column.day.partition.position = 2
                """ + own;
    }

    /** Delivery 0 is the first into its table. */
    abstract List<Row> rows(int delivery, int store, SplittableRandom random);

    /** A delivered row takes the place of the stored ones for which this is the same. */
    abstract int replaces(Row row);

    void apply(List<Row> delivered, List<Row> table) {
        Set<Integer> replaced = delivered.stream().map(this::replaces).collect(Collectors.toSet());
        table.removeIf(row -> replaced.contains(replaces(row)));
        table.addAll(delivered);
    }
}
