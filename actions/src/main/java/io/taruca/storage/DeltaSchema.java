package io.taruca.storage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.delta.standalone.actions.Metadata;
import io.delta.standalone.types.DataType;
import io.delta.standalone.types.FieldMetadata;
import io.delta.standalone.types.StructField;
import io.delta.standalone.types.StructType;
import io.taruca.common.Texts;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** A shape as Delta's log states it. */
final class DeltaSchema {
    private DeltaSchema() {}

    static void check(Metadata stored, Shape shape) {
        List<String> partitioning =
                stored.getPartitionColumns().stream().map(Texts::lower).collect(toList());
        if (!partitioning.equals(shape.partitionedBy())) {
            throw Shape.incompatible(
                    "the partitioning is stored as " + partitioning + " but defined as " + shape.partitionedBy());
        }
        List<String> columns = new ArrayList<>();
        for (StructField field : requireNonNull(stored.getSchema()).getFields()) {
            columns.add(Texts.lower(field.getName()) + " " + field.getDataType().getCatalogString());
            if (!field.isNullable() || field.getMetadata().contains("delta.invariants")) {
                throw Shape.incompatible(
                        "Delta has a constraint on " + field.getName() + ", which Taruca would not enforce");
            }
        }
        List<String> wanted = shape.fields().stream().map(Field::toString).collect(toList());
        Optional<String> difference = Shape.firstDifference(columns, wanted);
        if (difference.isPresent()) {
            throw Shape.incompatible(difference.get());
        }
    }

    /** The stored metadata with any new columns at its end. */
    static Metadata following(@Nullable Metadata stored, Shape shape) {
        StructType schema = stored == null ? new StructType() : requireNonNull(stored.getSchema());
        for (Field field :
                shape.fields().subList(schema.length(), shape.fields().size())) {
            FieldMetadata.Builder notes = FieldMetadata.builder();
            if (field.comment() != null) {
                notes.putString("comment", field.comment());
            }
            schema = schema.add(new StructField(field.name(), type(field.type()), true, notes.build()));
        }
        return (stored == null ? Metadata.builder().partitionColumns(shape.partitionedBy()) : stored.copyBuilder())
                .schema(schema)
                .build();
    }

    private static DataType type(ColumnType type) {
        String name = type.toString();
        String inDelta = name.equals("int")
                ? "integer"
                : name.replace("tinyint", "byte").replace("smallint", "short").replace("bigint", "long");
        return DataType.fromJson("\"" + inDelta + "\"");
    }
}
