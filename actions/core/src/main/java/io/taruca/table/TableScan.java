package io.taruca.table;

import io.taruca.common.ValueStyle;
import io.taruca.fileformat.FileFormat;
import io.taruca.io.Location;
import org.immutables.value.Value;

/** Where a table's rows can be read: a folder, and the name of the Spark data source that reads it. */
@Value.Immutable(builder = false)
@ValueStyle
public abstract class TableScan {
    /** The files that listing a folder finds. Nothing vouches for their columns, and a reader may pass over some. */
    public static TableScan ofFiles(FileFormat format, Location folder) {
        return ImmutableTableScan.of(format.name().toString(), folder, true);
    }

    /** A table that tells {@code source} its own schema and files. */
    public static TableScan ofTable(String source, Location table) {
        return ImmutableTableScan.of(source, table, false);
    }

    @Value.Parameter
    public abstract String source();

    @Value.Parameter
    public abstract Location location();

    /** Whether it is one {@link #ofFiles}. */
    @Value.Parameter
    public abstract boolean plainFiles();
}
