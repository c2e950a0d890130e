package io.taruca.storage;

import java.util.Arrays;
import java.util.Collections;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import java.io.IOException;
import java.util.List;
import java.io.OutputStream;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.ValueCheck;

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
        if (!field.type().equals(ColumnType.TIMESTAMP)) {
            return Collections.emptyList();
        }
        return Arrays.asList(Limits.oldTimestamps(), Limits.refusing(micros -> micros % 1000 != 0, "is finer than the milliseconds that Hive reads from Avro"));
    }

    /** Avro has no narrower integer. */
    @Override
    public ColumnType declaredType(ColumnType type) {
        return type.kind() == ColumnType.Kind.TINYINT || type.kind() == ColumnType.Kind.SMALLINT ? ColumnType.INT : type;
    }
}
