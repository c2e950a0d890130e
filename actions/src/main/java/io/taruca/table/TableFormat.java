package io.taruca.table;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.delta.DeltaFormat;
import io.taruca.fileformat.RowWriter;
import io.taruca.hbase.HBaseFormat;
import io.taruca.io.Location;
import io.taruca.parse.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** All that differs between storage formats. */
public interface TableFormat {
    static TableFormat of(Format format) {
        switch (format) {
            case ORC:
                return new OrcStorage();
            case AVRO:
                return new AvroStorage();
            case DELTA:
                return new DeltaFormat();
            case HBASE:
                return new HBaseFormat();
            default:
                return new ParquetStorage();
        }
    }

    String extension();

    /** Writes the data fields of {@code schema}, and closes {@code out} with itself. */
    RowWriter writer(OutputStream out, TableSchema schema, TableDefinition.Compression compression) throws IOException;

    /** The memory that a writer takes for each column before it has any rows. */
    default long writerBytesAColumn() {
        return 0;
    }

    /** Refuses the values that Spark or Hive would read back as something else. */
    List<ValueCheck> limits(Field field, TableSchema schema);

    TableOperations operations(TableHandle handle);

    Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle);

    /** The type by which the catalogs and Spark's readers know a data column. */
    default ColumnType declaredType(ColumnType type) {
        return type;
    }

    /**
     * Where Spark can read the table's rows now; empty if it has none. {@code scratch} is free for a copy. A table without
     * files gives them as they were before the changes that kept the folders {@code undone}, oldest first.
     */
    Optional<TableScan> sparkSource(TableHandle handle, TableSchema schema, Location scratch, List<Location> undone)
            throws IOException;

    /** What the server that keeps the rows says of the table. Empty for files. */
    default Optional<String> askServer(TableHandle handle, TableSchema schema) throws IOException {
        return Optional.empty();
    }
}
