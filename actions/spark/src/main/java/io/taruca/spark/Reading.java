package io.taruca.spark;

import io.taruca.common.TarucaException;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.InputLog;
import io.taruca.engine.PartitionRouter;
import io.taruca.engine.Progress;
import io.taruca.engine.ReadCounts;
import io.taruca.read.Split;
import io.taruca.spill.RowStore;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.annotation.Nullable;

/** All that some tasks learnt from their splits, but for the rows. */
final class Reading implements Serializable {
    private static final long serialVersionUID = 1L;

    final ReadCounts readCounts = new ReadCounts();
    final TreeMap<String, Long> firstOrigins = new TreeMap<>();

    /** The bytes in each group, by the place of its store. */
    final HashMap<Integer, TreeMap<String, Long>> sizes = new HashMap<>();

    /** By the number of the task, which is the order of the input. */
    final TreeMap<Integer, Notes> notes = new TreeMap<>();

    /** What one task has to tell. */
    static final class Notes implements Serializable {
        private static final long serialVersionUID = 1L;

        final ArrayList<String> logLines = new ArrayList<>();
        final ArrayList<String> violationFiles = new ArrayList<>();
        final ArrayList<String> leftOutFiles = new ArrayList<>();

        /** Refused data is a result: as a failure, Spark would try it again. */
        @Nullable
        TarucaException refusal;
    }

    /** Reads one task's splits into {@code engine}. */
    static Reading of(int task, List<Split> splits, EmbeddedEngine engine, TaskSetup setup) throws IOException {
        Reading reading = new Reading();
        Notes notes = new Notes();
        reading.notes.put(task, notes);
        try (TaskViolations violationSink = new TaskViolations(setup.table())) {
            try {
                reading.readCounts.add(
                        engine.read(splits, violationSink, new InputLog(notes.logLines::add), Progress.unseen()));
                notes.leftOutFiles.addAll(StoreFile.save(violationSink.leftOut(), setup));
            } catch (TarucaException e) {
                notes.refusal = new TarucaException(e.code(), e.problem(), e.advice());
            }
            notes.violationFiles.addAll(StoreFile.save(violationSink.violations(), setup));
        }
        reading.firstOrigins.putAll(engine.partitions());
        for (int store = 0; store < engine.stores().size(); store++) {
            for (RowStore.Group group : engine.stores().get(store).groups()) {
                reading.sizesOf(store).put(group.name(), group.bytes());
            }
        }
        return reading;
    }

    SortedMap<String, Long> sizesOf(int store) {
        return sizes.computeIfAbsent(store, unused -> new TreeMap<>());
    }

    Reading plus(Reading other) {
        readCounts.add(other.readCounts);
        notes.putAll(other.notes);
        // Past the limit the load is refused, and more names would only fill the memory.
        if (firstOrigins.size() <= PartitionRouter.MAX_PARTITIONS) {
            other.firstOrigins.forEach((path, origin) -> firstOrigins.merge(path, origin, Math::min));
            other.sizes.forEach((store, groups) ->
                    groups.forEach((group, bytes) -> sizesOf(store).merge(group, bytes, Long::sum)));
        }
        return this;
    }
}
