package io.taruca.iceberg;

import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.journal.Bounds;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import javax.annotation.Nullable;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Turns values between Taruca's text and Iceberg's own forms. */
final class Values {
    private Values() {}

    /** {@code text} is spelt as in a partition's path or in {@link Bounds}. */
    static Object parse(Type type, String text) {
        switch (type.typeId()) {
            case TIMESTAMP:
                return Row.micros(Instant.parse(text));
            case DATE:
                return (int) LocalDate.parse(text).toEpochDay();
            case FLOAT:
                return (float) Double.parseDouble(text);
            case DECIMAL:
                return new BigDecimal(text).setScale(((Types.DecimalType) type).scale(), RoundingMode.UNNECESSARY);
            default:
                return Conversions.fromPartitionString(type, text);
        }
    }

    /** A partition's path, as a load of its values would spell it. */
    static String pathOf(StructLike partition, TableSchema schema) {
        StringJoiner path = new StringJoiner("/");
        List<Field> fields = schema.partitionFields();
        for (int i = 0; i < fields.size(); i++) {
            String folder =
                    Partitions.folder(fields.get(i).name(), text(partition.get(i, Object.class), fields.get(i)));
            path.add(Partitions.canonicalFolder(fields.get(i), folder).orElse(folder));
        }
        return path.toString();
    }

    private static String text(@Nullable Object value, Field field) {
        if (value == null) {
            return Partitions.NULL_FOLDER;
        }
        return field.type().kind() == ColumnType.Kind.DATE
                ? LocalDate.ofEpochDay((Integer) value).toString()
                : value.toString();
    }

    static PartitionData partitionOf(String path, PartitionSpec spec) {
        PartitionData partition = new PartitionData(spec.partitionType());
        List<String> texts = Partitions.values(path);
        for (int i = 0; i < texts.size(); i++) {
            partition.set(
                    i, texts.get(i).equals(Partitions.NULL_FOLDER) ? null : parse(partition.getType(i), texts.get(i)));
        }
        return partition;
    }

    /** Whether its path gives its values back, which that of an empty string does not. */
    static boolean hasExactPath(StructLike partition, TableSchema schema) {
        for (int i = 0; i < partition.size(); i++) {
            Object value = partition.get(i, Object.class);
            Field field = schema.partitionFields().get(i);
            if (value instanceof CharSequence
                    && !Partitions.canonicalFolder(field, Partitions.folder(field.name(), value.toString()))
                            .map(Partitions::value)
                            .equals(Optional.of(value.toString()))) {
                return false;
            }
        }
        return true;
    }
}
