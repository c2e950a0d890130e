package io.taruca.spark;

import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.mode.StoredRows;
import io.taruca.table.StoredFile;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** The rows that a merge starts from, as a data frame. */
final class StoredFrame {
    private static final Instant FIRST_SAFE_TIME = Instant.parse("1900-01-01T00:00:00Z");

    private StoredFrame() {}

    static Dataset<Row> read(SparkSession session, StoredRows stored, TableSchema schema, Location scratch)
            throws IOException {
        Optional<TableScan> scan = stored.scan(scratch);
        Dataset<Row> rows = Frames.stored(session, scan, schema);
        if (scan.filter(TableScan::plainFiles).isPresent()) {
            checkEveryFileIsRead(rows, stored.files());
        }
        return stored.rewound().isEmpty()
                ? rows
                : rows.where(functions.not(Frames.isIn(schema, stored.rewound())))
                        .union(Frames.stored(session, stored.scanRewound(scratch), schema));
    }

    /** Spark converts times before 1900 from older writers' calendar in the JVM's zone. Taruca itself stores none. */
    static void checkNoOldTimes(Dataset<Row> rows, StoredRows stored, TableSchema schema) {
        if (schema.format().traits().storesClockTimes()
                || stored.files().stream().noneMatch(StoredFile::foreign)) {
            return;
        }
        for (Field field : schema.dataFields()) {
            if (field.type().equals(ColumnType.TIMESTAMP)
                    && !rows.where(functions.col(field.name()).lt(FIRST_SAFE_TIME))
                            .isEmpty()) {
                throw SessionZoneRule.refusal("the times before 1900 in column " + field.name(), schema.zone());
            }
        }
    }

    /** Spark passes over some names and subfolders without a word, and a key in there would be doubled or lost. */
    private static void checkEveryFileIsRead(Dataset<Row> rows, List<StoredFile> files) {
        Set<String> read = Arrays.stream(rows.inputFiles())
                .map(uri -> URI.create(uri).getPath())
                .collect(toSet());
        for (StoredFile file : files) {
            if (file.size() > 0 && !read.contains(file.location().path())) {
                throw new TarucaException(
                        ErrorCode.TABLE_LAYOUT,
                        "Spark does not read " + file.location() + ", so a merge would miss its rows.",
                        "Move it directly into a partition's folder under a plain name, or out of the table.");
            }
        }
    }
}
