package io.taruca.storage;

import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;

public final class ParquetStorage extends FolderStorage {
    public ParquetStorage() {
        super(Format.PARQUET, "PAR1");
    }

    @Override
    public RowWriter writer(OutputStream out, Shape shape, Table.Compression compression) throws IOException {
        return new ParquetRowWriter(out, shape, compression);
    }

    @Override
    public List<ValueCheck> limits(Field field, Shape shape) {
        return field.type().equals(ColumnType.TIMESTAMP)
                ? Collections.singletonList(Limits.oldTimestamps())
                : Collections.emptyList();
    }
}
