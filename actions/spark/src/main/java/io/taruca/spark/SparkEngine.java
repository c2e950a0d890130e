package io.taruca.spark;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterators;
import io.taruca.check.Duplicates;
import io.taruca.check.ViolationSink;
import io.taruca.common.Log;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.DataFiles;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.Engine;
import io.taruca.engine.Output;
import io.taruca.engine.PartitionRouter;
import io.taruca.engine.Progress;
import io.taruca.engine.ReadCounts;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.read.Split;
import io.taruca.spill.Origins;
import io.taruca.spill.RowStore;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import org.apache.commons.io.IOUtils;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;

/**
 * Runs the embedded engine in Spark's tasks. Each reads a split of the input and keeps its rows on its executor's
 * disk. A shuffle then brings each partition's rows together, so that files are few and large.
 */
final class SparkEngine implements Engine {
    private static final long LEAST_TASK_BYTES = 8L << 20;

    private final JavaSparkContext spark;
    private final long mostTaskBytes;
    private final TaskSetup setup;
    private final EmbeddedEngine.Grouping grouping;

    /** Of each reading task, its {@link Reading} and then its {@link Block}s. */
    private JavaRDD<Serializable> held;

    private Reading reading = new Reading();

    SparkEngine(SparkContext context, long mostTaskBytes, TaskSetup setup, EmbeddedEngine.Grouping grouping) {
        this.spark = JavaSparkContext.fromSparkContext(context);
        this.mostTaskBytes = mostTaskBytes;
        this.setup = setup;
        this.grouping = grouping;

        this.held = spark.emptyRDD();
    }

    @Override
    public ReadCounts read(List<Split> files, ViolationSink violationSink, Log inputLog, Progress progress)
            throws IOException {
        ReadCounts readCounts = new ReadCounts();
        long taskBytes = taskBytes(Split.bytesIn(files));
        List<List<Split>> tasks = inSpark(() -> Splitter.of(files, taskBytes, setup, spark, readCounts));
        held = readInTasks(spark.parallelize(tasks, tasks.size()), setup, grouping)
                .persist(StorageLevel.DISK_ONLY());
        try (TaskProgress watch = new TaskProgress(spark, progress)) {
            reading = inSpark(
                    () -> readings(held, tasks.stream().map(Split::bytesIn).collect(toList()), watch.meter())
                            .treeReduce(Reading::plus));
        }
        for (Reading.Notes notes : reading.notes.values()) {
            notes.logLines.forEach(inputLog::info);
            for (String file : notes.violationFiles) {
                TaskViolations.replay(setup.scratch().child(file), violationSink);
            }
            if (violationSink.hopeless()) {
                return readCounts;
            }
            if (notes.refusal != null) {
                throw notes.refusal;
            }
            for (String file : notes.leftOutFiles) {
                StoreFile.load(setup.scratch().child(file), violationSink.leftOut());
            }
            PartitionRouter.checkCount(violationSink.leftOut().groupCount());
        }
        PartitionRouter.checkCount(reading.firstOrigins.size());
        readCounts.add(reading.readCounts);
        return readCounts;
    }

    /** Enough tasks for every core to have several, so that they end at about the same time. */
    private long taskBytes(long total) {
        return Math.min(mostTaskBytes, Math.max(LEAST_TASK_BYTES, total / (4L * spark.defaultParallelism())));
    }

    private static JavaRDD<Serializable> readInTasks(
            JavaRDD<List<Split>> tasks, TaskSetup setup, EmbeddedEngine.Grouping grouping) {
        return tasks.flatMap(splits -> {
            EmbeddedEngine engine = setup.engine(grouping);
            TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> IOUtils.closeQuietly(engine));
            Reading read = Reading.of(TaskContext.getPartitionId(), splits, engine, setup);
            return Iterators.<Serializable>concat(Iterators.singletonIterator(read), Block.of(engine.stores()));
        });
    }

    private static JavaRDD<Reading> readings(JavaRDD<Serializable> held, List<Long> bytes, TaskProgress.Meter meter) {
        return held.mapPartitions(results -> {
            Reading read = (Reading) results.next();
            meter.add(read.readCounts.rows(), bytes.get(TaskContext.getPartitionId()));
            return Collections.singleton(read).iterator();
        });
    }

    private static JavaRDD<Block> blocks(JavaRDD<Serializable> held, int store) {
        return held.filter(result -> result instanceof Block && ((Block) result).store == store)
                .map(Block.class::cast);
    }

    /** Work on an engine that holds one task's blocks. */
    private interface Work<T> extends Serializable {
        T on(EmbeddedEngine engine, TaskSetup setup) throws IOException;
    }

    private static <T> JavaRDD<T> inTasks(
            JavaRDD<Block> blocks, TaskSetup setup, EmbeddedEngine.Grouping grouping, Work<T> work) {
        return blocks.mapPartitions(own -> {
            try (EmbeddedEngine engine = setup.engine(grouping)) {
                while (own.hasNext()) {
                    Block block = own.next();
                    engine.stores().get(block.store).group(block.group).add(block.rows);
                }
                return Collections.singleton(work.on(engine, setup)).iterator();
            }
        });
    }

    private JavaRDD<Block> shuffled(int store, long spreadBytes) {
        SortedMap<String, Long> sizes = reading.sizesOf(store);
        long total = sizes.values().stream().mapToLong(Long::longValue).sum();
        Shares shares = new Shares(sizes, taskBytes(total), spreadBytes);
        return blocks(held, store)
                .mapToPair(block -> new Tuple2<>(shares.taskOf(block.group, TaskContext.getPartitionId()), block))
                .partitionBy(new HashPartitioner(shares.tasks()))
                .values();
    }

    @Override
    public Map<String, Long> partitions() {
        return reading.firstOrigins;
    }

    @Override
    public Duplicates duplicates(int search) throws IOException {
        JavaRDD<Block> wholeBuckets = shuffled(EmbeddedEngine.storeOfSearch(search), Long.MAX_VALUE);
        return inSpark(() -> inTasks(wholeBuckets, setup, grouping, (engine, unused) -> engine.duplicates(search))
                .treeReduce(Duplicates::plus));
    }

    @Override
    public void select(Origins wanted, RowStore.RowSink sink) throws IOException {
        JavaRDD<String> saved = selected(blocks(held, EmbeddedEngine.ROWS), wanted, setup);
        for (String file : inSpark(saved::collect)) {
            StoreFile.forEachRow(setup.scratch().child(file), wholeRows(setup.table()), sink);
        }
    }

    /** The names of files that hold the wanted rows. */
    private static JavaRDD<String> selected(JavaRDD<Block> blocks, Origins wanted, TaskSetup setup) {
        return blocks.mapPartitions(own -> {
            try (RowStore selected = wholeRows(setup.table())) {
                RowStore.Appender appender = selected.appender();
                while (own.hasNext()) {
                    selected.forEachIn(own.next().rows, row -> {
                        if (wanted.contains(row.origin())) {
                            appender.lane("").add(row);
                        }
                    });
                }
                appender.flush();
                return StoreFile.save(selected, setup).iterator();
            }
        });
    }

    private static RowStore wholeRows(TableDefinition table) {
        TableSchema schema = table.inputSchema();
        return new RowStore(schema, schema.indexesOf(schema.names()), RowStore.SMALL_SHARE);
    }

    @Override
    public List<DataFile> write(Output output, Location folder, Location accessModel, Progress progress)
            throws IOException {
        String modelUri = accessModel.uri();
        try (TaskProgress watch = new TaskProgress(spark, progress)) {
            TaskProgress.Meter meter = watch.meter();
            JavaRDD<WrittenFiles> written = inTasks(
                    shuffled(EmbeddedEngine.ROWS, DataFiles.heldBytesAFile(setup.table())),
                    setup,
                    grouping,
                    (engine, own) -> {
                        Location attempt = own.newResult();
                        List<DataFile> files =
                                engine.write(output, attempt, own.fileSystems().locate(modelUri), Progress.unseen());
                        meter.add(files.stream().mapToLong(DataFile::rows).sum(), 0);
                        return new WrittenFiles(attempt, files);
                    });
            return WrittenFiles.take(inSpark(written::collect), setup.scratch(), folder, accessModel);
        }
    }

    private static <T> T inSpark(Callable<T> job) {
        try {
            return job.call();
        } catch (Exception e) {
            throw Spark.failureOnRows(e);
        }
    }

    @Override
    public void close() {
        if (!spark.sc().isStopped()) {
            held.unpersist(false);
        }
    }
}
