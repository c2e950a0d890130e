package io.taruca.spark;

import static java.util.stream.Collectors.toList;
import static scala.collection.JavaConverters.mapAsJavaMap;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.ImmutableTableEntry;
import io.taruca.catalog.TableEntries;
import io.taruca.catalog.TableEntry;
import io.taruca.common.ErrorCode;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.annotation.Nullable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.types.StructField;

/** Spark's catalog. Entries go through its {@link Metastore}, and only SQL starts the run's session. */
final class SparkCatalog implements Catalog {
    private final Spark spark;
    private final Retry retry;

    SparkCatalog(Spark spark, Retry retry) throws IOException {
        this.spark = spark;
        this.retry = retry;
        if (spark.hasOwnCatalog()) {
            spark.openMetastore();
        }
    }

    @Override
    public CatalogKind kind() {
        return CatalogKind.SPARK;
    }

    @Override
    public void ping() throws IOException {
        spark.openMetastore().ask(client -> client.databaseExists("default"));
    }

    @Override
    public Optional<String> setting(String name) throws IOException {
        return spark.openMetastore().ask(client -> HiveCalls.setting(client, name));
    }

    @Override
    public List<List<String>> run(String sql) {
        return inSession(own -> own.sql(sql).collectAsList()).stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> Objects.toString(row.get(i), ""))
                        .collect(toList()))
                .collect(toList());
    }

    @Override
    public void query(String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) throws IOException {
        Spark.apart(() -> {
            stream(spark.sessionWithCatalog(), sql, columns, rows);
            return sql;
        });
    }

    private static void stream(
            SparkSession session, String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) {
        try {
            Dataset<Row> result = session.sql(sql);
            columns.accept(Arrays.asList(result.columns()));
            ZoneId zone = ZoneId.of(session.conf().get("spark.sql.session.timeZone"));
            result.toLocalIterator()
                    .forEachRemaining(row -> rows.accept(IntStream.range(0, row.size())
                            .mapToObj(i -> plain(row.get(i), zone))
                            .collect(toList())));
        } catch (Exception e) {
            if (e instanceof AnalysisException
                    && !Texts.describe(e).contains("Connection refused")
                    && e.getCause() == null) {
                throw new TarucaException(ErrorCode.USAGE, Texts.describe(e), "Correct the query.", e);
            }
            throw Spark.failure(e);
        }
    }

    @Override
    public Optional<TableEntry> describe(String database, String name) throws IOException {
        return spark.openMetastore()
                .ask(client -> client.tableExists(database, name)
                        ? Optional.of(described(client.getTable(database, name)))
                        : Optional.empty());
    }

    private static TableEntry described(CatalogTable table) {
        TableEntry entry = SparkTables.entryOf(table, table.schema());
        // A data source's options, such as its compression, are with its storage.
        Map<String, String> properties = new HashMap<>();
        mapAsJavaMap(table.storage().properties()).forEach((key, value) -> properties.put(Texts.lower(key), value));
        properties.putAll(entry.properties());
        Map<String, String> comments = new HashMap<>();
        for (StructField field : table.schema().fields()) {
            if (field.getComment().isDefined()) {
                comments.put(Texts.lower(field.name()), field.getComment().get());
            }
        }
        return ImmutableTableEntry.copyOf(entry)
                .withProperties(properties)
                .withComments(comments)
                .withView(table.tableType().equals(CatalogTableType.VIEW()));
    }

    @Override
    public TableEntries entries(TableHandle handle, Registration wanted) throws IOException {
        return new SparkEntries(this, spark.openMetastore(), handle, wanted);
    }

    /** Runs within the time limit, on a thread whose active session is the load's. */
    <T> T inSession(Function<SparkSession, T> call) {
        try {
            SparkSession session = Spark.apart(spark::sessionWithCatalog);
            return retry.limit(() -> {
                SparkSession.setActiveSession(session);
                return call.apply(session);
            });
        } catch (Exception e) {
            throw Spark.failure(e);
        }
    }

    private static @Nullable Object plain(@Nullable Object value, ZoneId zone) {
        if (value instanceof Instant) {
            return io.taruca.data.Row.clockText((Instant) value, zone);
        }
        if (value instanceof byte[]) {
            return Base64.getEncoder().encodeToString((byte[]) value);
        }
        return value == null || value instanceof Number || value instanceof Boolean ? value : value.toString();
    }

    /** The session and the metastore's client belong to the run. */
    @Override
    public void close() {}
}
