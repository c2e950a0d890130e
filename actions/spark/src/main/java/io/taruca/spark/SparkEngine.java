package io.taruca.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.check.DuplicateSearch;
import io.taruca.check.RowSql;
import io.taruca.check.ViolationSink;
import io.taruca.common.Log;
import io.taruca.data.Row;
import io.taruca.engine.DataFiles;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.Engine;
import io.taruca.engine.Grouping;
import io.taruca.engine.Output;
import io.taruca.engine.Progress;
import io.taruca.engine.ReadCounts;
import io.taruca.engine.WrittenFiles;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.read.Split;
import io.taruca.spill.Appender;
import io.taruca.spill.Origins;
import io.taruca.spill.RowStore;
import io.taruca.spill.Stage;
import io.taruca.spill.StoreLayout;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Runs the embedded engine in Spark's tasks. Each keeps the rows that it makes on its executor's disk. A shuffle brings
 * the groups that a later task reads together, so that files are few and large.
 */
final class SparkEngine implements Engine {
    private static final long LEAST_TASK_BYTES = 8L << 20;
    /** Enough for every core to have several, so that they end at about the same time. */
    private static final int TASKS_A_CORE = 4;

    private final JavaSparkContext spark;
    private final long mostTaskBytes;
    private final TaskSetup setup;
    private final Grouping grouping;
    /** By the name of a store, the tasks that filled it: of each, its {@link TaskResult} and then its {@link Block}s. */
    private final Map<String, JavaRDD<Serializable>> fillers = new HashMap<>();

    private final Map<String, SortedMap<String, Long>> sizes = new HashMap<>();
    private final List<JavaRDD<Serializable>> persisted = new ArrayList<>();

    /** Which task a block goes to, given the task that made it; negative for none. */
    private interface Route extends Serializable {
        int taskOf(String group, int maker);
    }

    SparkEngine(SparkContext context, long mostTaskBytes, TaskSetup setup, Grouping grouping) {
        this.spark = JavaSparkContext.fromSparkContext(context);
        this.mostTaskBytes = mostTaskBytes;
        this.setup = setup;
        this.grouping = grouping;
    }

    @Override
    public StoreLayout rows() {
        return grouping.layout(setup.table());
    }

    @Override
    public ReadCounts read(List<Split> files, RowSql sql, ViolationSink violationSink, Log inputLog, Progress progress)
            throws IOException {
        ReadCounts readCounts = new ReadCounts();
        long taskBytes = taskBytes(Split.bytesIn(files));
        List<List<Split>> splits = inSpark(() -> Splitter.of(files, taskBytes, setup, spark, readCounts));
        List<StoreLayout> filled = DuplicateSearch.of(setup.table()).stream()
                .map(DuplicateSearch::values)
                .collect(toList());
        filled.add(rows());
        TaskSetup own = setup;
        Reading reading;
        try (TaskProgress watch = new TaskProgress(spark, progress)) {
            TaskProgress.Meter meter = watch.meter();
            reading = inTasks(
                    splits.stream().map(Collections::singletonList).collect(toList()),
                    Collections.emptyList(),
                    (group, maker) -> -1,
                    filled,
                    (job, engine) -> {
                        Reading read = Reading.of(TaskContext.getPartitionId(), job, sql, engine, own);
                        meter.add(read.readCounts.rows(), Split.bytesIn(job));
                        return read;
                    },
                    new Reading());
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
        }
        readCounts.add(reading.readCounts);
        return readCounts;
    }

    private long taskBytes(long total) {
        return Math.min(
                mostTaskBytes, Math.max(LEAST_TASK_BYTES, total / ((long) TASKS_A_CORE * spark.defaultParallelism())));
    }

    /** Gives each task its jobs and the blocks of {@code reads} that {@code route} sends it, and keeps what it leaves in {@code fills}. */
    private <J, T extends Stage.Result<T>> T inTasks(
            List<List<J>> tasks,
            List<StoreLayout> reads,
            Route route,
            List<StoreLayout> fills,
            TaskResult.Work<J, T> work,
            T nothing) {
        if (tasks.isEmpty()) {
            return nothing;
        }
        JavaRDD<Serializable> results = run(
                spark.parallelize(tasks, tasks.size()),
                shuffled(reads, route, tasks.size()),
                new Task<>(setup, grouping, reads, fills, work));
        if (!fills.isEmpty()) {
            persisted.add(results.persist(StorageLevel.DISK_ONLY()));
        }
        TaskResult<T> sum = inSpark(() -> SparkEngine.<T>firsts(results).treeReduce(TaskResult::plus));
        for (StoreLayout store : fills) {
            fillers.put(store.name(), results);
            sizes.put(store.name(), sum.sizes.getOrDefault(store.name(), new TreeMap<>()));
        }
        return sum.addedTo(nothing);
    }

    private static <J, T extends Stage.Result<T>> JavaRDD<Serializable> run(
            JavaRDD<List<J>> jobs, JavaRDD<Block> blocks, Task<J, T> task) {
        return jobs.zipPartitions(blocks, (own, held) -> task.run(own.next(), held));
    }

    @SuppressWarnings("unchecked") // See Task.run.
    private static <T extends Stage.Result<T>> JavaRDD<TaskResult<T>> firsts(JavaRDD<Serializable> results) {
        return results.mapPartitions(
                own -> Collections.singleton((TaskResult<T>) own.next()).iterator());
    }

    private JavaRDD<Block> shuffled(List<StoreLayout> stores, Route route, int tasks) {
        return stores.stream()
                .filter(store -> !sizes(store).isEmpty())
                .map(store -> routed(blocks(store), route))
                .reduce(JavaPairRDD::union)
                .map(all -> all.partitionBy(new HashPartitioner(tasks)).values())
                .orElseGet(() -> spark.parallelize(Collections.emptyList(), tasks));
    }

    private static JavaPairRDD<Integer, Block> routed(JavaRDD<Block> blocks, Route route) {
        return blocks.mapToPair(block -> new Tuple2<>(route.taskOf(block.group, TaskContext.getPartitionId()), block))
                .filter(pair -> pair._1() >= 0);
    }

    private JavaRDD<Block> blocks(StoreLayout store) {
        String name = store.name();
        return requireNonNull(fillers.get(name))
                .filter(result -> isBlockOf(name, result))
                .map(Block.class::cast);
    }

    /** A task that is run again for its lost blocks may be refused that time, and then has only some of them. */
    private static boolean isBlockOf(String store, Serializable result) {
        if (result instanceof TaskResult) {
            ((TaskResult<?>) result).throwRefusal();
        }
        return result instanceof Block && ((Block) result).store.equals(store);
    }

    @Override
    public <J extends Serializable, T extends Stage.Result<T>> T run(Stage<J, T> stage, List<J> jobs, T nothing) {
        long bytes = stage.reads().stream()
                .flatMap(store -> sizes(store).values().stream())
                .mapToLong(Long::longValue)
                .sum();
        int count = (int) Math.min(
                jobs.size(), Math.max((long) TASKS_A_CORE * spark.defaultParallelism(), bytes / mostTaskBytes));
        List<List<J>> tasks =
                Stream.<List<J>>generate(ArrayList::new).limit(count).collect(toList());
        HashMap<String, Integer> taskOfGroup = new HashMap<>();
        for (int i = 0; i < jobs.size(); i++) {
            tasks.get(i % count).add(jobs.get(i));
            for (String group : stage.groupsOf(jobs.get(i))) {
                taskOfGroup.put(group, i % count);
            }
        }
        return inTasks(
                tasks,
                stage.reads(),
                (group, maker) -> taskOfGroup.getOrDefault(group, -1),
                stage.fills(),
                stage::run,
                nothing);
    }

    @Override
    public SortedMap<String, Long> sizes(StoreLayout store) {
        return sizes.getOrDefault(store.name(), Collections.emptySortedMap());
    }

    /** Its blocks stay on the executors' disks, as a lost task of a later stage would need them again. */
    @Override
    public void drop(StoreLayout store) {
        sizes.remove(store.name());
    }

    @Override
    public void select(Origins wanted, Row.Sink sink) throws IOException {
        JavaRDD<String> saved = selected(blocks(rows()), rows(), wanted, setup, grouping);
        for (String file : inSpark(saved::collect)) {
            StoreFile.forEachRow(setup.scratch().child(file), new RowStore(rows(), RowStore.SMALL_SHARE), sink);
        }
    }

    /** The names of files that hold the wanted rows. */
    private static JavaRDD<String> selected(
            JavaRDD<Block> blocks, StoreLayout rows, Origins wanted, TaskSetup setup, Grouping grouping) {
        return blocks.mapPartitions(own -> {
            try (EmbeddedEngine engine = setup.engine(grouping);
                    RowStore selected = new RowStore(rows, RowStore.SMALL_SHARE)) {
                Task.hold(own, Collections.singletonList(rows), engine);
                Appender appender = selected.appender();
                engine.select(wanted, appender.lane("")::add);
                appender.flush();
                return StoreFile.save(selected, setup).iterator();
            }
        });
    }

    @Override
    public List<DataFile> write(
            StoreLayout store,
            Set<String> groups,
            Output output,
            Location folder,
            Location accessModel,
            Progress progress)
            throws IOException {
        SortedMap<String, Long> wanted = new TreeMap<>(sizes(store));
        wanted.keySet().retainAll(groups);
        HashSet<String> names = new HashSet<>(wanted.keySet());
        long total = wanted.values().stream().mapToLong(Long::longValue).sum();
        Shares shares = new Shares(wanted, taskBytes(total), DataFiles.heldBytesAFile(setup.table()));
        String modelUri = accessModel.uri();
        String targetUri = folder.uri();
        try (TaskProgress watch = new TaskProgress(spark, progress)) {
            TaskProgress.Meter meter = watch.meter();
            return inTasks(
                            Collections.nCopies(
                                    wanted.isEmpty() ? 0 : shares.tasks(), Collections.singletonList(modelUri)),
                            Collections.singletonList(store),
                            (group, maker) -> names.contains(group) ? shares.taskOf(group, maker) : -1,
                            Collections.emptyList(),
                            (model, engine) -> {
                                Location attempt = WrittenFiles.folderFor(
                                        engine.fileSystems().locate(targetUri), engine);
                                List<DataFile> files = engine.write(
                                        store,
                                        names,
                                        output,
                                        attempt,
                                        engine.fileSystems().locate(model),
                                        Progress.unseen());
                                meter.add(
                                        files.stream().mapToLong(DataFile::rows).sum(), 0);
                                return new WrittenFiles().add(attempt, files);
                            },
                            new WrittenFiles())
                    .move(setup.scratch(), folder, accessModel);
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
            persisted.forEach(results -> results.unpersist(false));
        }
    }
}
