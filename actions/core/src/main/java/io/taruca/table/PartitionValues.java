package io.taruca.table;

import io.taruca.data.Batch;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.parse.BadValue;
import java.util.List;
import java.util.Optional;

/** The values that a partition's path gives its columns. */
public final class PartitionValues {
    private final Row values;
    private final int[] columns;

    public PartitionValues(String path, TableSchema schema) {
        values = valuesOf(path, schema);
        columns = schema.indexesOf(schema.partitionedBy());
    }

    /** A folder that spells no value gives null, as it does in Spark. */
    private static Row valuesOf(String path, TableSchema schema) {
        Row values = new Row(schema.partitionedBy().size());
        List<String> folders = Partitions.folders(path);
        for (int i = 0; i < folders.size(); i++) {
            Field field = schema.partitionFields().get(i);
            Optional<String> folder = Partitions.canonicalFolder(field, folders.get(i));
            try {
                if (folder.isPresent()) {
                    FileScan.parserOf(field, schema).parse(Partitions.value(folder.get()), values, i);
                }
            } catch (BadValue noValue) {
                values.setNull(i);
            }
        }
        return values;
    }

    /** {@code batch} has the table's columns. */
    public void fill(Batch batch) {
        for (int i = 0; i < columns.length; i++) {
            batch.column(columns[i]).fill(batch.size(), values.batch().column(i), 0);
        }
    }
}
