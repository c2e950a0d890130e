package io.taruca.engine;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Partitions;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.spill.RowCodec;
import io.taruca.spill.RowStore;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends one thread's rows to the groups named by their partitions' paths. */
public final class PartitionRouter {
    public static final int MAX_PARTITIONS = 100_000;

    private final RowStore store;
    private final RowStore.Appender appender;
    private final TableSchema schema;
    private final int[] columns;
    private final RowCodec codec;
    private final Bytes key = new Bytes(64);
    private final Map<Bytes, RowStore.Appender.Lane> lanes = new HashMap<>();

    public PartitionRouter(RowStore store, TableSchema schema) {
        this.store = store;
        this.appender = store.appender();
        this.schema = schema;
        this.columns = schema.indexesOf(schema.partitionedBy());
        this.codec = new RowCodec(schema, columns);
    }

    public void add(Row row) throws IOException {
        key.clear();
        codec.encode(row, key);
        RowStore.Appender.Lane lane = lanes.get(key);
        if (lane == null) {
            lane = appender.lane(path(row, schema, columns.length));
            lanes.put(key.copy(), lane);
            checkCount(store.groupCount());
        }
        lane.add(row);
    }

    public static void checkCount(long partitions) {
        if (partitions > MAX_PARTITIONS) {
            throw new TarucaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the load spreads over more than " + Texts.count(MAX_PARTITIONS, "partition") + ".",
                    "Check that the right columns are partition columns, or split the input.");
        }
    }

    /** The first {@code depth} folders of a row's partition. */
    static String path(Row row, TableSchema schema, int depth) {
        List<String> values = new ArrayList<>();
        for (int column : schema.indexesOf(schema.partitionedBy().subList(0, depth))) {
            values.add(row.text(column, schema.fields().get(column).type(), ZoneOffset.UTC));
        }
        return Partitions.path(schema.partitionedBy(), values);
    }

    public void flush() throws IOException {
        appender.flush();
    }
}
