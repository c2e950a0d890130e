package io.taruca.mode;

import io.taruca.check.DuplicateSearch;
import io.taruca.data.Audit;
import io.taruca.data.Batch;
import io.taruca.data.KeyTable;
import io.taruca.data.Keys;
import io.taruca.data.TableSchema;
import io.taruca.spill.KeyBuckets;
import io.taruca.spill.RowStore;
import io.taruca.spill.Stage;
import io.taruca.spill.StoreLayout;
import io.taruca.table.FileScan;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * The stored rows that may have one of the input's keys or unique values: those columns alone, with each row's status
 * and position, in the same buckets as the input's.
 */
final class StoredKeys implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final long DELETED = 1L << 62;
    private static final long REPEATED = 1L << 61;

    private final TableSchema schema;
    private final int[] columns;
    /** Negative in a table without audit columns. */
    private final int status;

    private final StoreLayout layout;
    private final StoreLayout incoming;
    private final boolean liveOnly;
    private long liveRows;

    private static final class LiveRows implements Stage.Result<LiveRows> {
        private static final long serialVersionUID = 1L;

        private long count;

        @Override
        public LiveRows plus(LiveRows other) {
            count += other.count;
            return this;
        }
    }

    /** Takes a batch of the input, each row with what {@link #forEach} found for it. */
    interface Pairs {
        void accept(Batch incoming, long[] found) throws IOException;
    }

    private StoredKeys(TableSchema schema, DuplicateSearch search) {
        this.schema = schema;
        this.columns = schema.indexesOf(search.columns());
        this.status = schema.merged() ? schema.names().indexOf(Audit.STATUS) : -1;
        this.incoming = search.values();
        this.liveOnly = !search.ofKey();
        this.layout = new StoreLayout(
                "stored " + incoming.name(),
                schema,
                IntStream.concat(Arrays.stream(columns), IntStream.of(status))
                        .filter(column -> column >= 0)
                        .toArray());
    }

    /** Scans {@code files} for the values in the columns of {@code search} that pass {@code filter}. A deleted row has a key, but no unique value. */
    static StoredKeys scan(
            List<NumberedFile> files, TableSchema schema, DuplicateSearch search, KeyFilter filter, Stage.Runner engine)
            throws IOException {
        StoredKeys keys = new StoredKeys(schema, search);

        keys.liveRows = engine.run(keys.new Scan(filter, NumberedFile.bytesToScan(files)), files, new LiveRows()).count;
        return keys;
    }

    StoreLayout layout() {
        return layout;
    }

    /** Of all the rows in the files. */
    long liveRows() {
        return liveRows;
    }

    /** Only this carries the filter, which the later stages do not need. */
    private final class Scan implements Stage<NumberedFile, LiveRows> {
        private static final long serialVersionUID = 1L;

        private final KeyFilter filter;
        private final long bytesAJob;

        Scan(KeyFilter filter, long bytesAJob) {
            this.filter = filter;
            this.bytesAJob = bytesAJob;
        }

        @Override
        public List<StoreLayout> fills() {
            return Collections.singletonList(layout);
        }

        @Override
        public Collection<String> groupsOf(NumberedFile file) {
            return Collections.emptyList();
        }

        @Override
        public long bytesAJob() {
            return bytesAJob;
        }

        @Override
        public LiveRows run(NumberedFile file, Workbench bench) throws IOException {
            LiveRows live = new LiveRows();
            KeyBuckets buckets = new KeyBuckets(bench.store(layout), columns);
            try (FileScan scan = file.scan(schema, layout.columns(), bench.fileSystems())) {
                for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                    live.count += countLive(batch);
                    buckets.add(batch, filter::mayHold);
                }
            }
            buckets.flush();
            return live;
        }
    }

    private int countLive(Batch batch) {
        int live = 0;
        for (int row = 0; row < batch.size(); row++) {
            live += isDeleted(batch, row) ? 0 : 1;
        }
        return live;
    }

    private boolean isDeleted(Batch batch, int row) {
        return status >= 0 && batch.column(status).numbers()[row] == Audit.DELETED;
    }

    /**
     * Gives {@code pairs} each row that {@code rows} has in one bucket, and what the table has under its value. Only the
     * stored rows whose positions {@code count} are sought. A bucket too large for memory takes several passes.
     */
    void forEach(String bucket, StoreLayout rows, LongPredicate count, Stage.Workbench bench, Pairs pairs)
            throws IOException {
        RowStore.Group stored = bench.store(layout).group(bucket);
        Keys keys = new Keys(rows.schema(), incoming.columns());
        for (LongPredicate pass : KeyBuckets.passes(stored)) {
            KeyTable table = tableOf(stored, pass, count);
            bench.store(rows).group(bucket).forEachLargeBatch(batch -> {
                keys.read(batch);
                long[] found = new long[batch.size()];
                int[] kept = {0};
                batch.retain(row -> {
                    if (!pass.test(keys.hash(row))) {
                        return false;
                    }
                    int number = table.find(keys, row);
                    found[kept[0]++] = number == KeyTable.ABSENT ? -1 : table.value(number);
                    return true;
                });
                pairs.accept(batch, found);
            });
        }
    }

    private KeyTable tableOf(RowStore.Group stored, LongPredicate pass, LongPredicate count) throws IOException {
        Keys keys = new Keys(schema, columns);
        KeyTable table = new KeyTable(keys);
        stored.forEachBatch(batch -> {
            keys.read(batch);
            for (int row = 0; row < batch.size(); row++) {
                long position = batch.origins()[row];
                boolean deleted = isDeleted(batch, row);
                if (pass.test(keys.hash(row)) && !(deleted && liveOnly) && count.test(position)) {
                    int known = table.size();
                    int number = table.add(keys, row, position | (deleted ? DELETED : 0));
                    if (number < known) {
                        table.setValue(number, table.value(number) | REPEATED);
                    }
                }
            }
        });
        return table;
    }

    /** Of something that {@link #forEach} found. */
    static WriteMode.Stored state(long found) {
        return found < 0
                ? WriteMode.Stored.NONE
                : (found & DELETED) != 0 ? WriteMode.Stored.DELETED : WriteMode.Stored.LIVE;
    }

    static long position(long found) {
        return found & ~(DELETED | REPEATED);
    }

    static boolean repeated(long found) {
        return found >= 0 && (found & REPEATED) != 0;
    }
}
