package io.taruca.engine;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.table.Column;
import io.taruca.table.Row;
import io.taruca.table.Severity;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the rows that repeat a key or a unique value, in buckets that each fit in memory. */
final class Duplicates implements Closeable {
    private static final int BUCKET_BITS = 9;

    private final Shape shape;
    private final List<Column> columns;
    private final int[] indexes;
    private final RowCodec codec;
    private final RowStore store;
    private final ErrorCode code;
    private final Severity severity;

    private Duplicates(Shape shape, List<Column> columns, ErrorCode code, Severity severity) {
        this.shape = shape;
        this.columns = columns;
        this.indexes = shape.indexesOf(columns.stream().map(Column::name).collect(toList()));
        this.codec = new RowCodec(shape, indexes);
        this.store = new RowStore(shape, indexes);
        this.code = code;
        this.severity = severity;
    }

    /** One for the key, and one for each unique column. */
    static List<Duplicates> of(Table table) {
        List<Duplicates> all = new ArrayList<>();
        List<Column> key = table.columns().stream().filter(Column::primaryKey).collect(toList());
        if (!key.isEmpty()) {
            Severity stated =
                    Collections.min(key.stream().map(Column::onViolation).collect(toList()));
            // Where rows are addressed by key, both cannot be kept.
            boolean oneRowAKey = table.merged() || table.format().keyed();
            all.add(new Duplicates(
                    table.inputShape(),
                    key,
                    ErrorCode.KEY_DUPLICATE,
                    oneRowAKey && stated == Severity.WARN ? Severity.ERROR : stated));
        }
        table.columns().stream()
                .filter(Column::unique)
                .forEach(column -> all.add(new Duplicates(
                        table.inputShape(),
                        Collections.singletonList(column),
                        ErrorCode.RULE_UNIQUE,
                        column.onViolation())));
        return all;
    }

    /** One thread's way in. */
    final class Collector {
        private final RowStore.Appender appender = store.appender();
        private final RowStore.Appender.Lane[] lanes = new RowStore.Appender.Lane[1 << BUCKET_BITS];
        private final Bytes value = new Bytes(64);

        void add(Row row) throws IOException {
            for (int index : indexes) {
                if (row.isNull(index)) {
                    return;
                }
            }
            value.clear();
            codec.encode(row, value);
            int bucket = value.hashCode() >>> (Integer.SIZE - BUCKET_BITS);
            if (lanes[bucket] == null) {
                lanes[bucket] = appender.lane(String.valueOf(bucket));
            }
            lanes[bucket].add(row);
        }

        void flush() throws IOException {
            appender.flush();
        }
    }

    Collector collector() {
        return new Collector();
    }

    /** Every row with a value that an earlier row has. */
    Breach find(Violations violations) throws IOException {
        Origins repeats = new Origins();
        Map<Long, Long> earlier = new ConcurrentHashMap<>();
        Parallel.forEach(store.groups(), Parallel.CORES, bucket -> {
            Map<Bytes, Long> firstSeen = new HashMap<>();
            bucket.forEach(row -> {
                Bytes value = new Bytes(0);
                codec.encode(row, value);
                Long other = firstSeen.putIfAbsent(value, row.origin());
                if (other != null) {
                    long first = Math.min(other, row.origin());
                    long repeat = Math.max(other, row.origin());
                    firstSeen.put(value, first);
                    repeats.add(repeat);
                    if (earlier.size() < Violations.MAX_ERRORS) {
                        earlier.put(repeat, first);
                    }
                }
            });
        });
        String names = columns.stream().map(Column::name).collect(joining(", "));
        return new Breach(repeats, names, severity, code, "Remove or correct the repeated rows.", row -> {
            String values = Arrays.stream(indexes)
                    .mapToObj(i -> Texts.quote(row.text(i, shape.fields().get(i).type(), shape.zone())))
                    .collect(joining(", "));
            Long first = earlier.get(row.origin());
            return values + " in " + (code == ErrorCode.KEY_DUPLICATE ? "the key " : "column ") + names + " is also on "
                    + (first == null ? "an earlier line" : violations.place(first));
        });
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
