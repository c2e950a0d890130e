package io.taruca.engine;

import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.spill.Origins;
import io.taruca.spill.RowStore;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** Which of the held rows go into data files, and with which further columns. */
public final class Output implements Serializable {
    /** The two columns that {@link #forSparkSql} adds. No defined column begins with an underscore. */
    public static final String ORIGIN = "_origin";

    public static final String EXCLUDED = "_excluded";

    private static final long serialVersionUID = 1L;

    private final TableSchema schema;
    private final int inputWidth;
    private final int width;
    private final Origins excluded;
    private final @Nullable Row audit;

    private Output(TableDefinition table, TableSchema schema, Origins excluded, @Nullable Row audit) {
        this.schema = schema;
        this.inputWidth = table.columns().size();
        this.width = schema.fields().size();
        this.excluded = excluded;
        this.audit = audit;
    }

    /** The rows that are not excluded. In a merged table each ends with {@code audit}. */
    static Output forTable(TableDefinition table, TableSchema stored, Origins excluded, Row audit) {
        // A merged table has its audit columns last in a row, wherever it stores them.
        return new Output(
                table, ImmutableTableSchema.copyOf(table.schema()).withSpellings(stored.spellings()), excluded, audit);
    }

    /** Every row, as Parquet that holds the partition columns too. */
    static Output forSparkSql(TableDefinition table, Origins excluded) {
        TableSchema flat = ImmutableTableSchema.builder()
                .from(table.inputSchema())
                .format(Format.PARQUET)
                .partitionedBy(Collections.emptyList())
                .addFields(Field.of(ORIGIN, ColumnType.BIGINT), Field.of(EXCLUDED, ColumnType.parse("boolean")))
                .build();
        return new Output(table, flat, excluded, null);
    }

    List<DataFile> write(
            RowStore rows, TableDefinition table, Location folder, Location accessModel, int threads, Progress progress)
            throws IOException {
        return new DataFiles(table, TableRole.MAIN, schema, folder, accessModel)
                .write(rows.groups(), this::complete, threads, progress);
    }

    /** Returns whether the row is written. */
    private boolean complete(Row row) {
        if (audit == null) {
            row.setNumber(inputWidth, row.origin());
            row.setNumber(inputWidth + 1, excluded.contains(row.origin()) ? 1 : 0);
            return true;
        }
        for (int i = inputWidth; i < width; i++) {
            row.copy(i, audit, i - inputWidth);
        }
        return !excluded.contains(row.origin());
    }
}
