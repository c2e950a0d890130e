package io.taruca.spark;

import io.taruca.common.Machine;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.engine.DataFiles;
import io.taruca.engine.PartitionRouter;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.journal.Plan;
import io.taruca.spill.RowStore;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;

/** Writes a data frame into staging with Taruca's own writers, in Spark's tasks. */
final class SparkOutput {
    private final TaskSetup setup;
    private final Location staging;

    private final Location accessModel;

    SparkOutput(TaskSetup setup, Location staging, Location accessModel) {
        this.setup = setup;
        this.staging = staging;

        this.accessModel = accessModel;
    }

    List<DataFile> write(Dataset<org.apache.spark.sql.Row> rows, TableRole role, TableSchema schema)
            throws IOException {
        Dataset<org.apache.spark.sql.Row> grouped = rows.select(
                        schema.names().stream().map(functions::col).toArray(org.apache.spark.sql.Column[]::new))
                .hint(
                        "rebalance",
                        schema.partitionedBy().stream()
                                .map(name -> functions.col(name).expr())
                                .toArray());
        TaskSetup own = setup;
        String modelUri = accessModel.uri();
        List<WrittenFiles> written = grouped.queryExecution()
                .toRdd()
                .toJavaRDD()
                .mapPartitions(task -> Collections.singleton(write(task, role, schema, own, modelUri))
                        .iterator())
                .collect();
        return WrittenFiles.take(written, setup.scratch(), Plan.stagedFolder(staging, role), accessModel);
    }

    private static WrittenFiles write(
            Iterator<InternalRow> rows, TableRole role, TableSchema schema, TaskSetup setup, String modelUri)
            throws IOException {
        ColumnType[] types = schema.fields().stream().map(Field::type).toArray(ColumnType[]::new);
        try (RowStore store = new RowStore(schema, schema.dataIndexes(), Machine.THREADS)) {
            PartitionRouter router = new PartitionRouter(store, schema);
            Row row = new Row(types.length);
            while (rows.hasNext()) {
                InternalRow next = rows.next();
                for (int i = 0; i < types.length; i++) {
                    copy(next, i, types[i], row);
                }
                router.add(row);
            }
            router.flush();
            Location attempt = setup.newResult();
            return new WrittenFiles(
                    attempt,
                    new DataFiles(
                                    setup.table(),
                                    role,
                                    schema,
                                    attempt,
                                    setup.fileSystems().locate(modelUri))
                            .write(store.groups()));
        }
    }

    private static void copy(InternalRow from, int index, ColumnType type, Row to) {
        if (from.isNullAt(index)) {
            to.setNull(index);
            return;
        }
        switch (type.kind()) {
            case STRING:
                to.setBytes(index, from.getUTF8String(index).getBytes());
                break;
            case BOOLEAN:
                to.setNumber(index, from.getBoolean(index) ? 1 : 0);
                break;
            case TINYINT:
                to.setNumber(index, from.getByte(index));
                break;
            case SMALLINT:
                to.setNumber(index, from.getShort(index));
                break;
            case INT:
            case DATE:
                to.setNumber(index, from.getInt(index));
                break;
            case FLOAT:
                to.setDouble(index, from.getFloat(index));
                break;
            case DOUBLE:
                to.setDouble(index, from.getDouble(index));
                break;
            case DECIMAL:
                to.setUnscaled(
                        index,
                        type,
                        from.getDecimal(index, type.precision(), type.scale())
                                .toJavaBigDecimal()
                                .setScale(type.scale(), RoundingMode.UNNECESSARY)
                                .unscaledValue());
                break;
            default:
                to.setNumber(index, from.getLong(index));
        }
    }
}
