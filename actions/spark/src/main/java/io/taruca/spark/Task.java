package io.taruca.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterators;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.Grouping;
import io.taruca.spill.RowStore;
import io.taruca.spill.Stage;
import io.taruca.spill.StoreLayout;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** What runs in one of Spark's tasks: some jobs, on an embedded engine that holds the blocks sent to it. */
final class Task<J, T extends Stage.Result<T>> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TaskSetup setup;
    private final Grouping grouping;
    private final ArrayList<StoreLayout> reads;
    private final ArrayList<StoreLayout> fills;
    private final TaskResult.Work<J, T> work;

    Task(
            TaskSetup setup,
            Grouping grouping,
            List<StoreLayout> reads,
            List<StoreLayout> fills,
            TaskResult.Work<J, T> work) {
        this.setup = setup;
        this.grouping = grouping;
        this.reads = new ArrayList<>(reads);
        this.fills = new ArrayList<>(fills);
        this.work = work;
    }

    /** Gives a {@link TaskResult}, and then the {@link Block}s of the stores that the jobs have filled. */
    Iterator<Serializable> run(List<J> jobs, Iterator<Block> blocks) throws IOException {
        EmbeddedEngine engine = setup.engine(grouping);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> IOUtils.closeQuietly(engine));
        hold(blocks, reads, engine);
        TaskResult<T> result = TaskResult.of(jobs, work, engine);
        List<RowStore> filled = fills.stream().map(engine::store).collect(toList());
        filled.forEach(store -> result.sizes.put(store.layout().name(), new TreeMap<>(store.sizes())));
        return Iterators.concat(Iterators.singletonIterator(result), Block.of(filled));
    }

    static void hold(Iterator<Block> blocks, List<StoreLayout> stores, EmbeddedEngine engine) throws IOException {
        Map<String, RowStore> byName = new HashMap<>();
        stores.forEach(store -> byName.put(store.name(), engine.store(store)));
        while (blocks.hasNext()) {
            Block block = blocks.next();
            requireNonNull(byName.get(block.store)).group(block.group).add(block.rows);
        }
    }
}
