package io.taruca.spill;

import io.taruca.data.TableSchema;
import java.io.Serializable;
import java.util.stream.IntStream;

/** What a {@link RowStore} keeps of each row. Its name tells it from a load's other stores, on any machine. */
public final class StoreLayout implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final TableSchema schema;
    private final int[] columns;
    private final boolean origins;

    /** {@code columns} of rows that have {@code schema}, and their origins. The other columns come back as nulls. */
    public StoreLayout(String name, TableSchema schema, int[] columns) {
        this(name, schema, columns, true);
    }

    private StoreLayout(String name, TableSchema schema, int[] columns, boolean origins) {
        this.name = name;
        this.schema = schema;
        this.columns = columns;
        this.origins = origins;
    }

    public static StoreLayout ofWholeRows(String name, TableSchema schema) {
        return new StoreLayout(
                name, schema, IntStream.range(0, schema.fields().size()).toArray());
    }

    /** Only what goes into data files. Each origin comes back as 0. */
    public static StoreLayout ofDataFields(String name, TableSchema schema) {
        return new StoreLayout(name, schema, schema.dataIndexes(), false);
    }

    public String name() {
        return name;
    }

    public TableSchema schema() {
        return schema;
    }

    public int[] columns() {
        return columns;
    }

    boolean origins() {
        return origins;
    }
}
