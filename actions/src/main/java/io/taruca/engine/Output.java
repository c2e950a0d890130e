package io.taruca.engine;

import io.taruca.fs.Location;
import io.taruca.journal.DataFile;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.ImmutableShape;
import io.taruca.table.Part;
import io.taruca.table.Row;
import io.taruca.table.Shape;
import io.taruca.table.Table;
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

    private final Shape shape;
    private final int inputWidth;
    private final int width;
    private final Origins excluded;
    private final @Nullable Row audit;

    private Output(Table table, Shape shape, Origins excluded, @Nullable Row audit) {
        this.shape = shape;
        this.inputWidth = table.columns().size();
        this.width = shape.fields().size();
        this.excluded = excluded;
        this.audit = audit;
    }

    /** The rows that are not excluded. In a merged table each ends with {@code audit}. */
    static Output forTable(Table table, Shape stored, Origins excluded, Row audit) {
        // A merged table has its audit columns last in a row, wherever it stores them.
        return new Output(
                table, ImmutableShape.copyOf(table.shape()).withSpellings(stored.spellings()), excluded, audit);
    }

    /** Every row, as Parquet that holds the partition columns too. */
    static Output forSparkSql(Table table, Origins excluded) {
        Shape flat = ImmutableShape.builder()
                .from(table.inputShape())
                .format(Format.PARQUET)
                .partitionedBy(Collections.emptyList())
                .addFields(Field.of(ORIGIN, ColumnType.BIGINT), Field.of(EXCLUDED, ColumnType.parse("boolean")))
                .build();
        return new Output(table, flat, excluded, null);
    }

    List<DataFile> write(
            RowStore rows, Table table, Location folder, Location accessModel, int threads, Progress progress)
            throws IOException {
        return new DataFiles(table, Part.MAIN, shape, folder, accessModel)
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
