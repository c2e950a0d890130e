package io.taruca.catalog;

import io.taruca.config.CatalogKind;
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
}
