package io.taruca.spark;

import static java.util.stream.Collectors.toList;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.Description;
import io.taruca.catalog.PartitionEntries;
import io.taruca.catalog.Sql;
import io.taruca.common.ErrorCode;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.data.Field;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.annotation.Nullable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;

/** Spark's catalog, through {@code spark.sql}. */
public final class SparkCatalog implements Catalog {
    /** Set while the partitions may lack new columns, so that the next run finishes what a kill cut short. */
    private static final String CASCADING = "taruca.cascading";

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

    @Override
    public PartitionEntries partitions(TableHandle handle, Registration wanted, int asked, int registered) {
        return new SparkEntries(this, handle).expecting(asked, registered);
    }

    @Override
    public void addColumns(TableHandle handle, Registration wanted, Description entry, List<Field> added) {
        String alter = "ALTER TABLE " + Sql.table(handle);
        boolean partitioned = !wanted.partitionColumns().isEmpty();
        if (!added.isEmpty()) {
            if (partitioned) {
                run(alter + " SET " + Sql.properties(Collections.singletonMap(CASCADING, "true")));
            }
            run(alter + " ADD COLUMNS " + Sql.columns(added));
        }
        if (partitioned && (!added.isEmpty() || entry.detail("table properties").contains(CASCADING))) {
            new SparkEntries(this, handle).cascadeColumns();
            run(alter + " UNSET TBLPROPERTIES ('" + CASCADING + "')");
        }
    }

    @Override
    public void refreshStatistics(TableHandle handle, Registration wanted, Description entry) {
        if (!wanted.columns().isEmpty()) {
            new SparkEntries(this, handle).refreshStatistics();
        }
    }

    /** One call to the metastore, through Spark's own client. */
    <T> T ask(Function<ExternalCatalog, T> call) {
        try {
            return retry.limit(() -> call.apply(session.sharedState().externalCatalog()));
        } catch (Exception e) {
            throw Spark.failure(e);
        }
    }

    private static @Nullable Object plain(@Nullable Object value, ZoneId zone) {
        if (value instanceof Instant) {
            return io.taruca.data.Row.clockText((Instant) value, zone);
        }
        return value == null || value instanceof Number || value instanceof Boolean ? value : value.toString();
    }

    /** The session belongs to the run. */
    @Override
    public void close() {}
}
