package io.taruca.table;

import static java.util.stream.Collectors.toList;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.data.ImmutableField;
import io.taruca.data.TableSchema;
import io.taruca.fileformat.AvroFormat;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.OrcFormat;
import io.taruca.fileformat.ParquetFormat;

/** Hive's folders of plain files, which renames alone publish. There is one for each file format. */
public abstract class FolderFormat implements TableFormat {
    public static final class Parquet extends FolderFormat {
        @Override
        public FileFormat files() {
            return new ParquetFormat();
        }

        @Override
        public Format name() {
            return Format.PARQUET;
        }
    }

    public static final class Orc extends FolderFormat {
        @Override
        public FileFormat files() {
            return new OrcFormat();
        }

        @Override
        public Format name() {
            return Format.ORC;
        }
    }

    public static final class Avro extends FolderFormat {
        @Override
        public FileFormat files() {
            return new AvroFormat();
        }

        @Override
        public Format name() {
            return Format.AVRO;
        }
    }

    @Override
    public boolean storesClockTimes() {
        return files().storesClockTimes();
    }

    @Override
    public TableOperations operations(TableHandle handle) {
        return new FolderOperations(handle, files());
    }

    @Override
    public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
        FileFormat files = files();
        return ImmutableRegistration.builder()
                .clause("STORED AS " + name().upperCase())
                .storedAs(name().toString())
                .signature(name().toString())
                .columns(schema.dataFields().stream()
                        .map(field -> ImmutableField.copyOf(field).withType(files.declaredType(field.type())))
                        .collect(toList()))
                .partitionColumns(schema.partitionFields())
                .filesStateRowCount(files.statesRowCount())
                .build();
    }
}
