package io.taruca.catalog;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.ValueStyle;
import io.taruca.table.HiveHandler;
import io.taruca.table.ImmutableStatedColumns;
import io.taruca.table.Registration;
import io.taruca.table.StatedColumns;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.immutables.value.Value;

/** What a catalog says of a table as a whole. */
@Value.Immutable
@ValueStyle
public abstract class TableEntry {
    static final String PURGE = "external.table.purge";

    /** Each as "name type", in lower case, without the partition columns. */
    public abstract List<String> columns();

    /** In the form of {@link #columns}. */
    public abstract List<String> partitionColumns();

    /** By the columns' names in lower case. Only {@link Catalog#describe} is sure to give them. */
    public abstract Map<String, String> comments();

    /** Only {@link Catalog#describe} is sure to tell. */
    @Value.Default
    public boolean view() {
        return false;
    }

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

    public StatedColumns statedColumns() {
        ImmutableStatedColumns.Builder stated = ImmutableStatedColumns.builder().comments(comments());
        Stream.concat(columns().stream(), partitionColumns().stream())
                .forEach(column -> stated.putTypes(nameOf(column), StringUtils.substringAfterLast(column, " ")));
        partitionColumns().forEach(column -> stated.addPartitionedBy(nameOf(column)));
        return stated.build();
    }

    private static String nameOf(String column) {
        return StringUtils.substringBeforeLast(column, " ");
    }

    /** Refuses an entry whose table no load may change, whatever its columns. {@code where} names it. */
    public void checkLoadable(String where) {
        if (isTrue("transactional")) {
            throw new TarucaException(
                    ErrorCode.TABLE_NOT_EXTERNAL,
                    where + " is transactional, so only Hive may write its files.",
                    "Copy its rows into an external table in Hive, and use that.");
        }
        boolean purges = isTrue(PURGE);
        if (!external() || purges) {
            throw new TarucaException(
                    ErrorCode.TABLE_NOT_EXTERNAL,
                    where + (purges ? " has external.table.purge=true" : " is not external")
                            + ", so dropping a partition would delete its files.",
                    "Run ALTER TABLE ... SET TBLPROPERTIES ('EXTERNAL'='TRUE', 'external.table.purge'='false') in Hive, or use another name.");
        }
        if (bucketed()) {
            throw new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    where + " is bucketed, and its readers would miss rows in files that are not.",
                    "Load into a table without buckets.");
        }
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
