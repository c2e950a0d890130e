package io.taruca.table;

import io.taruca.common.ValueStyle;
import io.taruca.data.Field;
import io.taruca.fileformat.FileFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** How one catalog declares a table of one format. */
@Value.Immutable
@ValueStyle
public abstract class Registration {
    /** What follows the columns in CREATE TABLE. */
    public abstract String clause();

    /** Found, in lower case, in the provider, input format or storage handler of a catalog's entry for this format. */
    public abstract String signature();

    /** None if the format tells the catalog itself. */
    public abstract List<Field> columns();

    /** None unless the catalog keeps a list of the partitions. */
    public abstract List<Field> partitionColumns();

    public abstract Map<String, String> properties();

    @Value.Default
    public boolean hasLocation() {
        return true;
    }

    /** See {@link FileFormat#statesRowCount}. */
    @Value.Default
    public boolean filesStateRowCount() {
        return true;
    }

    /**
     * Hive's name for the file format, if {@link #clause} is only STORED AS with it. With this or {@link #source}, Spark's
     * entry is made without a session.
     */
    public abstract Optional<String> storedAs();

    /** The data source, if Spark's entry holds nothing but its name and the folder. */
    public abstract Optional<String> source();

    /** Spark's settings that put more into the entry if they are true. A session then runs CREATE TABLE. */
    public abstract List<String> sessionSwitches();

    public abstract Optional<HiveHandler> handler();
}
