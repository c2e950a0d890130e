package io.taruca.storage;

import io.taruca.table.Format;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import java.io.IOException;
import java.io.OutputStream;

final class ParquetStorage extends FolderStorage {
    ParquetStorage() {
        super(Format.PARQUET);
    }

    @Override
    public RowWriter writer(OutputStream out, Shape shape, Table.Compression compression) throws IOException {
        return new ParquetRowWriter(out, shape, compression, RowWriter.BUFFER_BYTES);
    }
}
