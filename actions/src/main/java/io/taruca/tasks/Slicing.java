package io.taruca.tasks;

import io.taruca.common.TarucaException;
import io.taruca.engine.Tally;
import io.taruca.input.Slice;
import io.taruca.input.Source;
import io.taruca.input.TextSource;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Divides the input among tasks. Only a scan from its start tells where a text file's records begin and what its hash
 * is, so one task scans each large file, without parsing it, before many read it.
 */
final class Slicing {
    private Slicing() {}

    private static final class Scan implements Serializable {
        private static final long serialVersionUID = 1L;

        final ArrayList<Slice> slices = new ArrayList<>();
        final Tally tally = new Tally();
    }

    /** Each task's slices, in the order of the input. What the scans learn goes into {@code tally}. */
    static List<List<Slice>> of(List<Slice> files, long taskBytes, TaskSetup setup, JavaSparkContext spark, Tally tally)
            throws IOException {
        List<Slice> large = new ArrayList<>();
        for (Slice file : files) {
            if (file.bytes() > taskBytes && TextSource.canBeSliced(file.input(setup.disks()), setup.table())) {
                large.add(file);
            }
        }
        Map<Integer, List<Slice>> parts = new HashMap<>();
        if (!large.isEmpty()) {
            for (Scan scan : spark.parallelize(large, large.size())
                    .map(file -> scan(file, taskBytes, setup))
                    .collect()) {
                parts.put(scan.slices.get(0).file(), scan.slices);
                tally.add(scan.tally);
            }
        }
        List<List<Slice>> tasks = new ArrayList<>();
        long bytes = 0;
        for (Slice file : files) {
            for (Slice slice : parts.getOrDefault(file.file(), Collections.singletonList(file))) {
                if (tasks.isEmpty() || bytes + slice.bytes() > taskBytes) {
                    tasks.add(new ArrayList<>());
                    bytes = 0;
                }
                tasks.get(tasks.size() - 1).add(slice);
                bytes += slice.bytes();
            }
        }
        return tasks;
    }

    private static Scan scan(Slice file, long taskBytes, TaskSetup setup) throws IOException {
        Scan scan = new Scan();
        int chunkBytes = (int) Math.min(Source.CHUNK_BYTES, taskBytes);
        try (TextSource source = new TextSource(file.input(setup.disks()), setup.table(), remark -> {}, chunkBytes)) {
            List<Slice> slices = source.cut(file, taskBytes);
            scan.tally.finish(file.file(), source);
            scan.slices.addAll(slices);
        } catch (TarucaException refused) {
            // Reading it whole meets the same fault, after any that comes before it.
            scan.slices.add(file);
        }
        return scan;
    }
}
