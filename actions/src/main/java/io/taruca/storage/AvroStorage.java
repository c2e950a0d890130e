package io.taruca.storage;

import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

final class AvroStorage extends FolderStorage {
    AvroStorage() {
        super(Format.AVRO, "Obj");
    }

    @Override
    public RowWriter writer(OutputStream out, Shape shape, Table.Compression compression) throws IOException {
        return new AvroRowWriter(out, shape, compression);
    }

    @Override
    public List<ValueCheck> limits(Field field, Shape shape) {
        if (field.type().kind() == ColumnType.Kind.DATE
                && !shape.partitionedBy().contains(field.name())) {
            long firstGregorianDay = LocalDate.of(1582, 10, 15).toEpochDay();
            return Collections.singletonList(Limits.refusing(
                    day -> day < firstGregorianDay,
                    "is before 1582-10-15, where Spark and Hive read Avro's dates differently"));
        }
        if (!field.type().equals(ColumnType.TIMESTAMP)) {
            return Collections.emptyList();
        }
        return Arrays.asList(
                Limits.oldTimestamps(),
                Limits.refusing(
                        micros -> micros % 1000 != 0, "is finer than the milliseconds that Hive reads from Avro"));
    }

    /** Avro has no narrower integer. */
    @Override
    public ColumnType declaredType(ColumnType type) {
        return type.kind() == ColumnType.Kind.TINYINT || type.kind() == ColumnType.Kind.SMALLINT
                ? ColumnType.INT
                : type;
    }
}
