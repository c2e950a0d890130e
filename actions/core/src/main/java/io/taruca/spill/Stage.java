package io.taruca.spill;

import io.taruca.common.TarucaException;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * Work on held rows that an engine divides into jobs, and runs on threads or in tasks on other machines. A job sees only
 * the groups that it names, and may be run again after a failure, even during a later stage. So a stage must not change.
 *
 * @param <J> what tells one job from another
 * @param <T> what the jobs find
 */
public interface Stage<J extends Serializable, T extends Stage.Result<T>> extends Serializable {
    /** What jobs find, in a form that can be summed in any order. */
    interface Result<T> extends Serializable {
        /** The sum, for which it may change itself. */
        T plus(T other);
    }

    /** What a job works with. */
    interface Workbench {
        /** One of the stores that the stage reads or fills. */
        RowStore store(StoreLayout layout);

        FileSystems fileSystems();

        /** A new name in the load's scratch folder. Only the attempt whose result is reported counts. */
        Location newResult() throws IOException;

        default Optional<RowStore.Group> group(StoreLayout layout, String name) {
            return store(layout).find(name);
        }
    }

    /** Holds stores, and runs stages on them. Every one gives the same results. */
    interface Runner {
        /** Returns {@code nothing} plus each job's result. A {@link TarucaException} in a job is thrown as it is. */
        <J extends Serializable, T extends Result<T>> T run(Stage<J, T> stage, List<J> jobs, T nothing)
                throws IOException;

        /** The bytes in each group of a store. */
        SortedMap<String, Long> sizes(StoreLayout store);

        /** Frees a store that is needed no more. */
        void drop(StoreLayout store) throws IOException;

        default List<String> groups(StoreLayout store) {
            return new ArrayList<>(sizes(store).keySet());
        }
    }

    default List<StoreLayout> reads() {
        return Collections.emptyList();
    }

    /** Stores that no earlier stage has filled. */
    default List<StoreLayout> fills() {
        return Collections.emptyList();
    }

    /** The groups that a job reads, in whichever of the stores have them. No two jobs share one. */
    Collection<String> groupsOf(J job);

    /** The memory that a job takes beyond a thread's usual buffers. */
    default long bytesAJob() {
        return 0;
    }

    T run(J job, Workbench bench) throws IOException;
}
