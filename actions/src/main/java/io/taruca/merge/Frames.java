package io.taruca.merge;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.lit;

import io.taruca.common.Texts;
import io.taruca.engine.Output;
import io.taruca.fs.Location;
import io.taruca.storage.SparkSource;
import io.taruca.storage.Storage;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Partitions;
import io.taruca.table.Shape;
import io.taruca.table.Table;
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

    static Dataset<Row> incoming(SparkSession session, Table table, Location folder) {
        StructType schema =
                schema(table.inputShape().fields()).add(Output.ORIGIN, "bigint").add(Output.EXCLUDED, "boolean");
        return reader(session)
                .schema(schema)
                .option("recursiveFileLookup", true)
                .parquet(folder.uri());
    }

    /** The table's rows with the fields of {@code shape}, in its order. A column that is new is null. */
    static Dataset<Row> stored(SparkSession session, Optional<SparkSource> source, Shape shape) {
        Storage storage = Storage.of(shape.format());
        session.conf().set("spark.sql.session.timeZone", shape.timestampZone());
        if (!source.isPresent()) {
            return session.createDataFrame(Collections.<Row>emptyList(), schema(shape.fields()));
        }
        DataFrameReader reader = reader(session).format(source.get().format());
        if (source.get().takesSchema()) {
            reader.schema(schema(shape.fields().stream()
                    .map(field -> Field.of(field.name(), storage.declaredType(field.type())))
                    .collect(toList())));
        }
        Dataset<Row> rows = reader.load(source.get().location().uri());
        Set<String> present = Arrays.stream(rows.columns()).map(Texts::lower).collect(toSet());
        return rows.select(shape.fields().stream()
                .map(field -> (present.contains(field.name()) ? asLoaded(field, shape) : lit(null))
                        .cast(field.type().toString())
                        .as(field.name()))
                .toArray(Column[]::new));
    }

    /** Of an hour that the clocks repeat, Spark reads a stored clock time as the second, and a load as the first. */
    private static Column asLoaded(Field field, Shape shape) {
        boolean mayRepeat = field.type().equals(ColumnType.TIMESTAMP)
                && shape.format().storesClockTimes()
                && !shape.zone().getRules().isFixedOffset();
        return mayRepeat ? col(field.name()).cast("string") : col(field.name());
    }

    /** A row's partition values as one text. A filter on it prunes, as it uses partition columns alone. */
    static Column partitionOf(Shape shape, String prefix) {
        return concat_ws(
                BETWEEN_VALUES,
                shape.partitionedBy().stream()
                        .map(name -> col(prefix + name).cast("string"))
                        .toArray(Column[]::new));
    }

    static Column isIn(Shape shape, Set<String> paths) {
        return partitionOf(shape, "")
                .isin(paths.stream()
                        .map(path -> String.join(BETWEEN_VALUES, Partitions.values(path)))
                        .toArray());
    }

    /** A path is no glob, whatever characters it has. */
    private static DataFrameReader reader(SparkSession session) {
        return session.read().option("__globPaths__", false);
    }

    private static StructType schema(List<Field> fields) {
        StructType schema = new StructType();
        for (Field field : fields) {
            schema = schema.add(field.name(), field.type().toString());
        }
        return schema;
    }

    static Column[] columns(List<String> names) {
        return names.stream().map(name -> col(name)).toArray(Column[]::new);
    }
}
