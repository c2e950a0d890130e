package io.taruca.spark;

import io.taruca.common.TarucaException;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.PartitionRouter;
import io.taruca.spill.Stage;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.Nullable;

/** What some tasks found, and how much they have left in each group of the stores that they filled. */
final class TaskResult<T extends Stage.Result<T>> implements Serializable {
    private static final long serialVersionUID = 1L;
    /** Far more than the partitions that a load may have. Past it the load is refused, and more names would only fill the memory. */
    private static final int MOST_GROUPS = 10 * PartitionRouter.MAX_PARTITIONS;

    private @Nullable T found;
    /** Refused data is a result: as a failure, Spark would try it again. */
    private @Nullable TarucaException refusal;
    /** By the name of the store. */
    final HashMap<String, TreeMap<String, Long>> sizes = new HashMap<>();

    /** Work on an engine that holds one task's blocks. */
    interface Work<J, T> extends Serializable {
        T on(J job, EmbeddedEngine engine) throws IOException;
    }

    /** Without its cause, which may not be serializable. */
    static TarucaException portable(TarucaException refusal) {
        return new TarucaException(refusal.code(), refusal.problem(), refusal.advice());
    }

    static <J, T extends Stage.Result<T>> TaskResult<T> of(List<J> jobs, Work<J, T> work, EmbeddedEngine engine)
            throws IOException {
        TaskResult<T> result = new TaskResult<>();
        try {
            for (J job : jobs) {
                result.add(work.on(job, engine));
            }
        } catch (TarucaException e) {
            result.refusal = portable(e);
        }
        return result;
    }

    private void add(T more) {
        found = found == null ? more : found.plus(more);
    }

    TaskResult<T> plus(TaskResult<T> other) {
        if (other.found != null) {
            add(other.found);
        }
        refusal = refusal != null ? refusal : other.refusal;
        other.sizes.forEach((store, groups) -> {
            Map<String, Long> own = sizes.computeIfAbsent(store, unused -> new TreeMap<>());
            if (own.size() <= MOST_GROUPS) {
                groups.forEach((group, bytes) -> own.merge(group, bytes, Long::sum));
            } else if (refusal == null) {
                refusal = PartitionRouter.tooMany();
            }
        });
        return this;
    }

    /** Adds what was found to {@code nothing}, or throws the refusal. */
    T addedTo(T nothing) {
        throwRefusal();
        return found == null ? nothing : nothing.plus(found);
    }

    void throwRefusal() {
        if (refusal != null) {
            throw refusal;
        }
    }
}
