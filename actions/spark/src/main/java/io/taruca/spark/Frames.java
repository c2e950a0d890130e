package io.taruca.spark;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.lit;

import io.taruca.common.Texts;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.Output;
import io.taruca.fileformat.FileFormat;
import io.taruca.io.Location;
import io.taruca.table.TableFormat;
import io.taruca.table.TableScan;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A table and a load's rows as Spark's data frames. */
final class Frames {
    /** No partition value holds a control character. */
    static final String BETWEEN_VALUES = "\u0001";

    private Frames() {}

    static Dataset<Row> incoming(SparkSession session, TableDefinition table, Location folder) {
        StructType struct = struct(table.inputSchema().fields())
                .add(Output.ORIGIN, "bigint")
                .add(Output.EXCLUDED, "boolean");
        return reader(session)
                .schema(struct)
                .option("recursiveFileLookup", true)
                .parquet(folder.uri());
    }

    /** The table's rows with the fields of {@code schema}, in its order. A column that is new is null. */
    static Dataset<Row> stored(SparkSession session, Optional<TableScan> scan, TableSchema schema) {
        FileFormat files = TableFormat.of(schema.format()).files();
        if (!scan.isPresent()) {
            return session.createDataFrame(Collections.<Row>emptyList(), struct(schema.fields()));
        }
        DataFrameReader reader = reader(session).format(scan.get().source());
        if (scan.get().plainFiles()) {
            reader.schema(struct(schema.fields().stream()
                    .map(field -> Field.of(field.name(), files.declaredType(field.type())))
                    .collect(toList())));
        }
        Dataset<Row> rows = reader.load(scan.get().location().uri());
        Set<String> present = Arrays.stream(rows.columns()).map(Texts::lower).collect(toSet());
        return rows.select(schema.fields().stream()
                .map(field -> (present.contains(field.name()) ? asLoaded(field, schema) : lit(null))
                        .cast(field.type().toString())
                        .as(field.name()))
                .toArray(Column[]::new));
    }

    /** Of an hour that the clocks repeat, Spark reads a stored clock time as the second, and a load as the first. */
    private static Column asLoaded(Field field, TableSchema schema) {
        boolean mayRepeat = field.type().equals(ColumnType.TIMESTAMP)
                && schema.format().traits().storesClockTimes()
                && !schema.zone().getRules().isFixedOffset();
        return mayRepeat ? col(field.name()).cast("string") : col(field.name());
    }

    /** A row's partition values as one text. A filter on it prunes, as it uses partition columns alone. */
    static Column partitionOf(TableSchema schema, String prefix) {
        return concat_ws(
                BETWEEN_VALUES,
                schema.partitionedBy().stream()
                        .map(name -> col(prefix + name).cast("string"))
                        .toArray(Column[]::new));
    }

    static Column isIn(TableSchema schema, Set<String> paths) {
        return partitionOf(schema, "")
                .isin(paths.stream()
                        .map(path -> String.join(BETWEEN_VALUES, Partitions.values(path)))
                        .toArray());
    }

    /** A path is no glob, whatever characters it has. */
    private static DataFrameReader reader(SparkSession session) {
        return session.read().option("__globPaths__", false);
    }

    private static StructType struct(List<Field> fields) {
        StructType struct = new StructType();
        for (Field field : fields) {
            struct = struct.add(field.name(), field.type().toString());
        }
        return struct;
    }

    static Column[] columns(List<String> names) {
        return names.stream().map(name -> col(name)).toArray(Column[]::new);
    }
}
