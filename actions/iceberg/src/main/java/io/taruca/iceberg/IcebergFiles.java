package io.taruca.iceberg;

import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.PaddedChars;
import io.taruca.fileformat.ParquetDialect;
import io.taruca.fileformat.ParquetFormat;
import io.taruca.fileformat.StagingFormat;
import io.taruca.parse.ValueCheck;
import java.util.List;

/** Data files as Iceberg's specification wants them: with every column, in Parquet's own types, and with field ids. */
final class IcebergFiles implements StagingFormat {
    private final StagingFormat parquet = new PaddedChars(new ParquetFormat(ParquetDialect.NUMBERED));

    @Override
    public String extension() {
        return parquet.extension();
    }

    @Override
    public boolean storesPartitionColumns() {
        return true;
    }

    @Override
    public Writers writers(TableSchema schema, TableDefinition.Compression compression) {
        return parquet.writers(ImmutableTableSchema.copyOf(schema).withPartitionedBy(), compression);
    }

    @Override
    public List<ValueCheck> limits(Field field, TableSchema schema) {
        return parquet.limits(field, schema);
    }
}
