package io.taruca.fileformat;

import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** How a load's rows are written into the files that wait in staging. Implementations have no state. */
public interface StagingFormat {
    /** The end of each file's name, with its dot. */
    String extension();

    /** Opens one file after another, each only once the last is closed. After a failure it is of no use. */
    interface Writers {
        /** The writer closes {@code out} with itself. */
        BatchWriter open(OutputStream out) throws IOException;
    }

    /** For files with the data fields of {@code schema}. */
    Writers writers(TableSchema schema, TableDefinition.Compression compression);

    /** Whether its files have the partition columns too, which the batches must then fill. */
    default boolean storesPartitionColumns() {
        return false;
    }

    /** The memory that a writer takes for each column before it has any rows. */
    default long writerBytesAColumn() {
        return 0;
    }

    /** Checks that refuse the values of {@code field} that Spark or Hive would read back as something else. */
    List<ValueCheck> limits(Field field, TableSchema schema);

    /** The finest step of the timestamps that it stores. */
    default int microsATick() {
        return 1;
    }
}
