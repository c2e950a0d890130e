package io.taruca.catalog;

import io.taruca.common.ValueStyle;
import io.taruca.table.HiveHandler;
import io.taruca.table.Registration;
import java.util.List;
import java.util.Map;
import org.immutables.value.Value;

/** What a catalog says of a table as a whole. */
@Value.Immutable
@ValueStyle
public abstract class TableEntry {
    /** Each as "name type", in lower case, without the partition columns. */
    public abstract List<String> columns();

    /** In the form of {@link #columns}. */
    public abstract List<String> partitionColumns();

    public abstract boolean external();

    public abstract boolean bucketed();

    /** What reads it: a data source of Spark's, a storage handler, or else the input format. */
    public abstract String format();

    /** Empty if there is none. Hive says "null" of a table that was created with STORED BY. */
    public abstract String inputFormat();

    public abstract CatalogPath location();

    /** By their names in lower case. */
    public abstract Map<String, String> properties();

    /** Empty if it is not set. */
    public String property(String name) {
        return properties().getOrDefault(name, "");
    }

    /** Whether it is Spark's entry, in a metastore that the two share, or Hive was interrupted while it altered it. */
    boolean lacksHandlerOf(Registration wanted) {
        return wanted.handler().isPresent()
                && property(HiveHandler.PROPERTY).isEmpty()
                && (property("spark.sql.sources.provider").equalsIgnoreCase(wanted.signature())
                        || inputFormat().equals(wanted.handler().get().inputFormat()));
    }

    public boolean isTrue(String property) {
        return property(property).equalsIgnoreCase("true");
    }
}
