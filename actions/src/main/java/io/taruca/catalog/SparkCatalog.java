package io.taruca.catalog;

import static java.util.stream.Collectors.toList;
import static scala.collection.JavaConverters.seqAsJavaList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.spark.Spark;
import io.taruca.table.CatalogKind;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.annotation.Nullable;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import scala.Option;

/** Spark's catalog, through {@code spark.sql}. */
public final class SparkCatalog implements Catalog {
    private final SparkSession session;
    private final Retry retry;

    public SparkCatalog(Spark spark, Retry retry) throws IOException {
        this.retry = retry;
        try {
            this.session = spark.sessionWithCatalog();
        } catch (RuntimeException e) {
            throw Spark.failure(e);
        }
    }

    @Override
    public CatalogKind kind() {
        return CatalogKind.SPARK;
    }

    @Override
    public List<List<String>> run(String sql) {
        try {
            List<List<String>> rows = new ArrayList<>();
            for (Row row : retry.limit(() -> session.sql(sql).collectAsList())) {
                rows.add(IntStream.range(0, row.size())
                        .mapToObj(i -> Objects.toString(row.get(i), ""))
                        .collect(toList()));
            }
            return rows;
        } catch (Exception e) {
            throw Spark.failure(e);
        }
    }

    @Override
    public void query(String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) {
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

    /** Each partition's location, by its values. Spark SQL would take a statement for each. */
    Map<List<String>, String> partitionLocations(String database, String table) {
        try {
            return retry.limit(() -> {
                ExternalCatalog metastore = session.sharedState().externalCatalog();
                List<String> columns =
                        seqAsJavaList(metastore.getTable(database, table).partitionColumnNames());
                Map<List<String>, String> locations = new HashMap<>();
                for (CatalogTablePartition partition :
                        seqAsJavaList(metastore.listPartitions(database, table, Option.empty()))) {
                    locations.put(
                            columns.stream().map(partition.spec()::apply).collect(toList()),
                            new Path(partition.location()).toString());
                }
                return locations;
            });
        } catch (Exception e) {
            throw Spark.failure(e);
        }
    }

    /** Spark SQL has no CASCADE, but a partition that it saves again gets the table's columns. */
    void cascadeColumns(String database, String table) {
        try {
            retry.limit(() -> {
                ExternalCatalog metastore = session.sharedState().externalCatalog();
                metastore.alterPartitions(database, table, metastore.listPartitions(database, table, Option.empty()));
                return table;
            });
        } catch (Exception e) {
            throw Spark.failure(e);
        }
    }

    private static @Nullable Object plain(@Nullable Object value, ZoneId zone) {
        if (value instanceof Instant) {
            return io.taruca.table.Row.clockText((Instant) value, zone);
        }
        return value == null || value instanceof Number || value instanceof Boolean ? value : value.toString();
    }

    /** The session belongs to the run. */
    @Override
    public void close() {}
}
