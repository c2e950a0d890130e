package io.taruca.delta;

import io.taruca.config.CatalogKind;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.RowWriter;
import io.taruca.io.Location;
import io.taruca.parse.ValueCheck;
import io.taruca.table.HiveHandler;
import io.taruca.table.ImmutableHiveHandler;
import io.taruca.table.ImmutableRegistration;
import io.taruca.table.ImmutableTableScan;
import io.taruca.table.ParquetStorage;
import io.taruca.table.Registration;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Parquet files that count once Delta's log names them. */
public final class DeltaFormat implements TableFormat {
    private final TableFormat parquet = new ParquetStorage();

    @Override
    public String extension() {
        return parquet.extension();
    }

    @Override
    public RowWriter writer(OutputStream out, TableSchema schema, TableDefinition.Compression compression)
            throws IOException {
        return parquet.writer(out, schema, compression);
    }

    @Override
    public List<ValueCheck> limits(Field field, TableSchema schema) {
        return parquet.limits(field, schema);
    }

    @Override
    public TableOperations operations(TableHandle handle) {
        return new DeltaOperations(handle);
    }

    @Override
    public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
        if (catalog == CatalogKind.SPARK) {
            return ImmutableRegistration.builder()
                    .signature("delta")
                    .clause("USING delta")
                    .build();
        }
        // Any other kind of Hive table over these files would return replaced rows, or none.
        HiveHandler handler = ImmutableHiveHandler.builder()
                .handler("io.delta.hive.DeltaStorageHandler")
                .inputFormat("io.delta.hive.DeltaInputFormat")
                .serde("'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe'")
                .build();
        return handler.registration()
                .signature("delta")
                .columns(schema.fields())
                .build();
    }

    @Override
    public Optional<TableScan> sparkSource(
            TableHandle handle, TableSchema schema, Location scratch, List<Location> undone) throws IOException {
        return DeltaOperations.hasLog(handle)
                ? Optional.of(ImmutableTableScan.of("delta", handle.location(), false))
                : Optional.empty();
    }
}
