package io.taruca.catalog;

import io.taruca.config.CatalogKind;
import io.taruca.data.Field;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A connection that takes SQL: Spark's session, or HiveServer2. */
public interface Catalog extends Closeable {

    CatalogKind kind();

    /** Runs a statement and returns its rows, with empty text for null. */
    List<List<String>> run(String sql) throws IOException;

    /** Gives each row of a query to {@code rows}, after naming its columns. Values are null, text, numbers or booleans. */
    void query(String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) throws IOException;

    /** The entries of a table's partitions, for a caller that will ask about {@code asked} of the {@code registered}. */
    PartitionEntries partitions(TableHandle handle, Registration wanted, int asked, int registered) throws IOException;

    /**
     * Appends columns to a table and to each of its partitions, in which Hive would otherwise give null even after a
     * reload. With none to add, it only finishes an earlier call that was cut short.
     */
    void addColumns(TableHandle handle, Registration wanted, Description entry, List<Field> added) throws IOException;

    /** Corrects or removes the statistics of the table as a whole, once its files have changed. */
    void refreshStatistics(TableHandle handle, Registration wanted, Description entry) throws IOException;
}
