package io.taruca.storage;

import io.taruca.fs.Location;
import io.taruca.journal.Committer;
import io.taruca.table.CatalogKind;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** All that differs between storage formats. */
public interface Storage {
    static Storage of(Format format) {
        switch (format) {
            case ORC:
                return new OrcStorage();
            case AVRO:
                return new AvroStorage();
            case DELTA:
                return new DeltaStorage();
            case HBASE:
                return new HBaseStorage();
            default:
                return new ParquetStorage();
        }
    }

    String extension();

    /** Writes the data fields of {@code shape}, and closes {@code out} with itself. */
    RowWriter writer(OutputStream out, Shape shape, Table.Compression compression) throws IOException;

    /** The memory that a writer takes for each column before it has any rows. */
    default long writerBytesAColumn() {
        return 0;
    }

    /** Refuses the values that Spark or Hive would read back as something else. */
    List<ValueCheck> limits(Field field, Shape shape);

    Committer committer(Site site);

    Registration registration(CatalogKind catalog, Shape shape, Site site);

    /** The type by which the catalogs and Spark's readers know a data column. */
    default ColumnType declaredType(ColumnType type) {
        return type;
    }

    /**
     * Where Spark can read the table's rows now; empty if it has none. {@code scratch} is free for a copy. A table without
     * files gives them as they were before the changes that kept the folders {@code undone}, oldest first.
     */
    Optional<SparkSource> sparkSource(Site site, Shape shape, Location scratch, List<Location> undone)
            throws IOException;

    /** What the server that keeps the rows says of the table. Empty for files. */
    default Optional<String> askServer(Site site, Shape shape) throws IOException {
        return Optional.empty();
    }
}
