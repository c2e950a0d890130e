package io.taruca.catalog;

import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A connection to a catalog: Spark's, or HiveServer2. Tables are registered through {@link #entries}.
 * Only {@link #run} and {@link #query} need a Spark session.
 *
 * <p>One thread uses it at a time. Nothing is retried. A call that fails, or outlasts the setting {@code timeout}, throws
 * a {@link TarucaException} with SPARK_FAILED or HIVE_FAILED, and may still have taken effect.
 */
public interface Catalog extends Closeable {

    CatalogKind kind();

    /** Asks the server something that needs no table, and fails unless it answers. */
    void ping() throws IOException;

    /** A setting of the server's, by a name that is safe in SQL. Empty if it is not set, or not told. */
    Optional<String> setting(String name) throws IOException;

    /** Runs a statement and returns its rows, with empty text for null. */
    List<List<String>> run(String sql) throws IOException;

    /**
     * Gives each row of a user's query to {@code rows}, after naming its columns. Values are null, text, numbers or
     * booleans. It has no time limit, and a mistake in the query fails with USAGE.
     */
    void query(String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) throws IOException;

    /** The whole entry of any table or view, with its comments. Empty if there is none. */
    Optional<TableEntry> describe(String database, String name) throws IOException;

    /** Of a table that need not exist, and that should be declared as {@code wanted}. This asks the server nothing yet. */
    TableEntries entries(TableHandle handle, Registration wanted) throws IOException;
}
