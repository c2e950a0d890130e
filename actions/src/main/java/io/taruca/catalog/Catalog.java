package io.taruca.catalog;

import io.taruca.config.CatalogKind;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.spark.Spark;
import io.taruca.spark.SparkCatalog;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A connection that takes SQL: Spark's session, or HiveServer2. */
public interface Catalog extends Closeable {
    static Catalog connect(CatalogKind kind, Settings settings, FileSystems fileSystems, Spark spark)
            throws IOException {
        if (kind == CatalogKind.SPARK) {
            return new SparkCatalog(spark, settings.retry());
        }
        return new HiveCatalog(HiveUrl.of(settings.config(), fileSystems), settings.retry());
    }

    CatalogKind kind();

    /** Runs a statement and returns its rows, with empty text for null. */
    List<List<String>> run(String sql) throws IOException;

    /** Gives each row of a query to {@code rows}, after naming its columns. Values are null, text, numbers or booleans. */
    void query(String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) throws IOException;
}
