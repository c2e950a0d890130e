package io.taruca.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;

/** What is merged into a table that holds a {@link Data}. An updated row stays in its partition, and gets new values. */
enum Changes {
    /** Updates 1% of the rows, all in two partitions. */
    TWO_PARTITIONS,
    /** Updates 1% of the rows. */
    SPREAD,
    /** Updates one row. */
    ONE,
    /** Sends the whole table again, with 1% updated and one key in 100,000 missing. */
    FULL,
    /** A tenth of the table's size: updates 9% of the rows, and inserts 1%. */
    TENTH;

    /** {@code live} is how many rows the table has afterwards, and {@code deleted} how many more are marked so. */
    record Input(Path folder, long updated, long deleted, long live) {}

    /** The input is kept between runs. */
    Input generateIn(Path cache, Data table) throws IOException {
        Path folder = cache.resolve(table.name() + name().toLowerCase(Locale.ROOT));
        Path done = folder.resolve("_SUCCESS");
        if (!Files.exists(done)) {
            try (OutputStream out = table.create(Files.createDirectories(folder), 0)) {
                write(table, out);
            }
            Files.createFile(done);
        }
        return new Input(folder, updated(table), deleted(table), table.rows() + inserted(table) - deleted(table));
    }

    private long updated(Data table) {
        return this == ONE ? 1 : table.rows() * (this == TENTH ? 9 : 1) / 100;
    }

    private long inserted(Data table) {
        return this == TENTH ? table.rows() / 100 : 0;
    }

    private long deleted(Data table) {
        return this == FULL ? Math.max(1, table.rows() / 100_000) : 0;
    }

    private boolean reaches(int partition) {
        return this != TWO_PARTITIONS || partition < 2;
    }

    private void write(Data table, OutputStream out) throws IOException {
        SplittableRandom random = new SplittableRandom(table.seed() + 1);
        Sample changed = new Sample(updated(table) + deleted(table), candidates(table), random);
        Sample missing = new Sample(deleted(table), updated(table) + deleted(table), random);
        table.forEachRow((id, partition, line) -> {
            if (reaches(partition) && changed.next()) {
                if (!missing.next()) {
                    table.row(id, partition, random, line).writeTo(out);
                }
            } else if (this == FULL) {
                line.writeTo(out);
            }
        });
        Line line = new Line();
        for (long id = table.rows(); id < table.rows() + inserted(table); id++) {
            table.row(id, table.kind().partition(table.partitions(), id, random), random, line)
                    .writeTo(out);
        }
    }

    private long candidates(Data table) throws IOException {
        if (this != TWO_PARTITIONS) {
            return table.rows();
        }
        long[] count = {0};
        table.forEachRow((id, partition, line) -> count[0] += reaches(partition) ? 1 : 0);
        return count[0];
    }

    /** Picks exactly {@code wanted} of a known number of items as they pass, each as likely as any other. */
    private static final class Sample {
        private final SplittableRandom random;
        private long wanted;
        private long left;

        Sample(long wanted, long items, SplittableRandom random) {
            this.wanted = wanted;
            this.left = items;
            this.random = random;
        }

        boolean next() {
            boolean picked = random.nextLong(left--) < wanted;
            wanted -= picked ? 1 : 0;
            return picked;
        }
    }
}
