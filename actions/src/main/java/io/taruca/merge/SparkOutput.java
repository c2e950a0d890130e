package io.taruca.merge;

import io.taruca.common.Json;
import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.engine.DataFiles;
import io.taruca.engine.PartitionRouter;
import io.taruca.engine.RowStore;
import io.taruca.fs.Disks;
import io.taruca.fs.Location;
import io.taruca.journal.DataFile;
import io.taruca.journal.Plan;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Part;
import io.taruca.table.Row;
import io.taruca.table.Shape;
import io.taruca.table.TableReader;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes a data frame into staging with Taruca's own writers, in Spark's tasks. */
public final class SparkOutput {
    private final Settings settings;
    private final Location staging;
    private final Location scratch;

    public SparkOutput(Settings settings, Location staging, Location scratch) {
        this.settings = settings;
        this.staging = staging;
        this.scratch = scratch;
    }

    /** Each attempt of a task has its own folder, and only the files that Spark reports are taken, so none counts twice. */
    List<DataFile> write(Dataset<org.apache.spark.sql.Row> rows, Part part, Shape shape) throws IOException {
        Dataset<org.apache.spark.sql.Row> grouped = rows.select(Frames.columns(shape.names()))
                .hint(
                        "rebalance",
                        Arrays.stream(Frames.columns(shape.partitionedBy()))
                                .map(org.apache.spark.sql.Column::expr)
                                .toArray());
        Task task = new Task(settings.config().values(), part, Json.write(shape), scratch.uri(), staging.uri());
        List<DataFile> files = new ArrayList<>();
        for (String[] written :
                grouped.queryExecution().toRdd().toJavaRDD().mapPartitions(task).collect()) {
            DataFile file = Json.MAPPER.readValue(written[1], DataFile.class);
            Location folder =
                    Plan.stagedPart(staging, part).child(file.partition()).makeFoldersLike(staging);
            scratch.child(written[0]).child(file.path()).renameTo(folder.child(file.name()));
            files.add(file);
        }
        return files;
    }

    /** Gives the folder and the description of each file that it wrote. */
    private static final class Task implements FlatMapFunction<Iterator<InternalRow>, String[]> {
        private static final long serialVersionUID = 1L;

        private final TreeMap<String, String> configuration;
        private final Part part;
        private final String shapeJson;
        private final String scratchUri;
        private final String stagingUri;

        Task(Map<String, String> configuration, Part part, String shapeJson, String scratchUri, String stagingUri) {
            this.configuration = new TreeMap<>(configuration);
            this.part = part;
            this.shapeJson = shapeJson;
            this.scratchUri = scratchUri;
            this.stagingUri = stagingUri;
        }

        @Override
        public Iterator<String[]> call(Iterator<InternalRow> rows) throws IOException {
            Settings settings = new Settings(Config.of(configuration));
            Disks disks = new Disks(settings.hadoop());
            Shape shape = Json.MAPPER.readValue(shapeJson, Shape.class);
            ColumnType[] types = shape.fields().stream().map(Field::type).toArray(ColumnType[]::new);
            String folder = UUID.randomUUID().toString();
            try (RowStore store = new RowStore(shape, shape.dataIndexes())) {
                PartitionRouter router = new PartitionRouter(store, shape);
                Row row = new Row(types.length);
                while (rows.hasNext()) {
                    InternalRow next = rows.next();
                    for (int i = 0; i < types.length; i++) {
                        copy(next, i, types[i], row);
                    }
                    router.add(row);
                }
                router.flush();
                DataFiles files = new DataFiles(
                        TableReader.read(settings),
                        part,
                        shape,
                        disks.locate(scratchUri).child(folder),
                        disks.locate(stagingUri));
                return files.write(store.groups(), any -> true, 1).stream()
                        .map(file -> new String[] {folder, Json.write(file)})
                        .iterator();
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
}
