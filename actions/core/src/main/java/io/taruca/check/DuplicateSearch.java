package io.taruca.check;

import static java.util.stream.Collectors.joining;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.Machine;
import io.taruca.common.Texts;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.Column;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.spill.MemoryBudget;
import io.taruca.spill.RowCodec;
import io.taruca.spill.RowStore;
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
public final class DuplicateSearch {
    private static final int BUCKET_BITS = 9;

    /** A map of values takes several times their own bytes. */
    private static final long BYTES_A_PASS = Machine.HEAP / Machine.THREADS / 40;

    private final TableSchema schema;
    private final String names;
    private final int[] indexes;
    private final RowCodec codec;
    private final ErrorCode code;
    private final Severity severity;

    private DuplicateSearch(TableSchema schema, List<String> columns, ErrorCode code, Severity severity) {
        this.schema = schema;
        this.names = String.join(", ", columns);
        this.indexes = schema.indexesOf(columns);
        this.codec = new RowCodec(schema, indexes);
        this.code = code;
        this.severity = severity;
    }

    /** One for the key, and one for each unique column. */
    public static List<DuplicateSearch> of(TableDefinition table) {
        TableSchema schema = table.inputSchema();
        List<DuplicateSearch> all = new ArrayList<>();
        table.columns().stream()
                .filter(Column::primaryKey)
                .map(Column::onViolation)
                .min(Comparator.naturalOrder())
                .ifPresent(stated -> {
                    // Where rows are addressed by key, both cannot be kept.
                    boolean oneRowAKey = schema.keyed();
                    all.add(new DuplicateSearch(
                            schema,
                            schema.key(),
                            ErrorCode.KEY_DUPLICATE,
                            oneRowAKey && stated == Severity.WARN ? Severity.ERROR : stated));
                });
        table.columns().stream()
                .filter(Column::unique)
                .forEach(column -> all.add(new DuplicateSearch(
                        schema,
                        Collections.singletonList(column.name()),
                        ErrorCode.RULE_UNIQUE,
                        column.onViolation())));
        return all;
    }

    public RowStore newStore(int sharers) {
        return new RowStore(schema, indexes, sharers);
    }

    /** One thread's way into a store of values. */
    public final class Collector {
        private final RowStore.Appender appender;
        private final RowStore.Appender.Lane[] lanes = new RowStore.Appender.Lane[1 << BUCKET_BITS];
        private final Bytes value = new Bytes(64);

        private Collector(RowStore store) {
            appender = store.appender();
        }

        public void add(Row row) throws IOException {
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

        public void flush() throws IOException {
            appender.flush();
        }
    }

    public Collector collector(RowStore store) {
        return new Collector(store);
    }

    private Bytes encode(Row row, Bytes value) {
        value.clear();
        codec.encode(row, value);
        return value;
    }

    public Duplicates find(RowStore store, int threads) throws IOException {
        Duplicates duplicates = new Duplicates();
        MemoryBudget.PROCESS.forEach(store.groups(), threads, bucket -> {
            int passes = (int) (bucket.bytes() / BYTES_A_PASS) + 1;
            for (int pass = 0; pass < passes; pass++) {
                int own = pass;
                find(bucket, value -> passes == 1 || Math.floorMod(value.hashCode(), passes) == own, duplicates);
            }
        });
        return duplicates;
    }

    /** Rows come in any order, so which is the first of its value is known only once all have been seen. */
    private void find(RowStore.Group bucket, Predicate<Bytes> inPass, Duplicates duplicates) throws IOException {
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
                    duplicates.add(row.origin(), first);
                }
            });
        }
    }

    public ViolatingRows violating(Duplicates duplicates, Violations violations) {
        return new ViolatingRows(
                duplicates.rows(), names, severity, code, "Remove or correct the repeated rows.", row -> {
                    String values = Arrays.stream(indexes)
                            .mapToObj(i -> Texts.value(
                                    row.text(i, schema.fields().get(i).type(), schema.zone())))
                            .collect(joining(", "));
                    return values + " in " + (code == ErrorCode.KEY_DUPLICATE ? "the key " : "column ") + names
                            + " is also on "
                            + duplicates
                                    .firstWithValueOf(row.origin())
                                    .map(violations::place)
                                    .orElse("an earlier line");
                });
    }
}
