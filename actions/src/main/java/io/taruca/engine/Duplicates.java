package io.taruca.engine;

import static java.util.stream.Collectors.joining;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.Machine;
import io.taruca.common.Parallel;
import io.taruca.common.Texts;
import io.taruca.table.Column;
import io.taruca.table.Row;
import io.taruca.table.Severity;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Finds the rows that repeat a key or a unique value, in buckets that each fit in memory. */
final class Duplicates {
    private static final int BUCKET_BITS = 9;

    /** A map of values takes several times their own bytes. */
    private static final long BYTES_A_PASS = Machine.HEAP / Machine.THREADS / 40;

    private final Shape shape;
    private final String names;
    private final int[] indexes;
    private final RowCodec codec;
    private final ErrorCode code;
    private final Severity severity;

    private Duplicates(Shape shape, List<String> columns, ErrorCode code, Severity severity) {
        this.shape = shape;
        this.names = String.join(", ", columns);
        this.indexes = shape.indexesOf(columns);
        this.codec = new RowCodec(shape, indexes);
        this.code = code;
        this.severity = severity;
    }

    /** One for the key, and one for each unique column. */
    static List<Duplicates> of(Table table) {
        Shape shape = table.inputShape();
        List<Duplicates> all = new ArrayList<>();
        table.columns().stream()
                .filter(Column::primaryKey)
                .map(Column::onViolation)
                .min(Comparator.naturalOrder())
                .ifPresent(stated -> {
                    // Where rows are addressed by key, both cannot be kept.
                    boolean oneRowAKey = table.merged() || table.format().keyed();
                    all.add(new Duplicates(
                            shape,
                            shape.key(),
                            ErrorCode.KEY_DUPLICATE,
                            oneRowAKey && stated == Severity.WARN ? Severity.ERROR : stated));
                });
        table.columns().stream()
                .filter(Column::unique)
                .forEach(column -> all.add(new Duplicates(
                        shape, Collections.singletonList(column.name()), ErrorCode.RULE_UNIQUE, column.onViolation())));
        return all;
    }

    RowStore newStore(int sharers) {
        return new RowStore(shape, indexes, sharers);
    }

    /** One thread's way into a store of values. */
    final class Collector {
        private final RowStore.Appender appender;
        private final RowStore.Appender.Lane[] lanes = new RowStore.Appender.Lane[1 << BUCKET_BITS];
        private final Bytes value = new Bytes(64);

        private Collector(RowStore store) {
            appender = store.appender();
        }

        void add(Row row) throws IOException {
            for (int index : indexes) {
                if (row.isNull(index)) {
                    return;
                }
            }
            int bucket = encode(row, value).hashCode() >>> (Integer.SIZE - BUCKET_BITS);
            if (lanes[bucket] == null) {
                lanes[bucket] = appender.lane(String.valueOf(bucket));
            }
            lanes[bucket].add(row);
        }

        void flush() throws IOException {
            appender.flush();
        }
    }

    Collector collector(RowStore store) {
        return new Collector(store);
    }

    private Bytes encode(Row row, Bytes value) {
        value.clear();
        codec.encode(row, value);
        return value;
    }

    Repeats find(RowStore store, int threads) throws IOException {
        Repeats repeats = new Repeats();
        Parallel.forEach(store.groups(), threads, bucket -> {
            int passes = (int) (bucket.bytes() / BYTES_A_PASS) + 1;
            for (int pass = 0; pass < passes; pass++) {
                int own = pass;
                find(bucket, value -> passes == 1 || Math.floorMod(value.hashCode(), passes) == own, repeats);
            }
        });
        return repeats;
    }

    /** Rows come in any order, so which is the first of its value is known only once all have been seen. */
    private void find(RowStore.Group bucket, Predicate<Bytes> inPass, Repeats repeats) throws IOException {
        Map<Bytes, Long> firstOfValue = new HashMap<>();
        Bytes value = new Bytes(64);
        AtomicLong seen = new AtomicLong();
        bucket.forEach(row -> {
            if (inPass.test(encode(row, value))) {
                firstOfValue.merge(value.copy(), row.origin(), Math::min);
                seen.lazySet(seen.get() + 1);
            }
        });
        if (seen.get() > firstOfValue.size()) {
            bucket.forEach(row -> {
                Long first = firstOfValue.get(encode(row, value));
                if (first != null && first != row.origin()) {
                    repeats.add(row.origin(), first);
                }
            });
        }
    }

    Breach breach(Repeats repeats, Violations violations) {
        return new Breach(repeats.rows(), names, severity, code, "Remove or correct the repeated rows.", row -> {
            String values = Arrays.stream(indexes)
                    .mapToObj(i -> Texts.value(row.text(i, shape.fields().get(i).type(), shape.zone())))
                    .collect(joining(", "));
            return values + " in " + (code == ErrorCode.KEY_DUPLICATE ? "the key " : "column ") + names + " is also on "
                    + repeats.firstWithValueOf(row.origin())
                            .map(violations::place)
                            .orElse("an earlier line");
        });
    }
}
