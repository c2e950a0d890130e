package io.taruca.table;

import io.taruca.config.Format;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.ParquetRowWriter;
import io.taruca.fileformat.RowWriter;
import java.io.IOException;
import java.io.OutputStream;

public final class ParquetStorage extends FolderFormat {
    public ParquetStorage() {
        super(Format.PARQUET);
    }

    @Override
    public RowWriter writer(OutputStream out, TableSchema schema, TableDefinition.Compression compression)
            throws IOException {
        return new ParquetRowWriter(out, schema, compression, RowWriter.BUFFER_BYTES);
    }
}
