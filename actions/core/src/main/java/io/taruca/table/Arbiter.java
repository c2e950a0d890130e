package io.taruca.table;

import io.taruca.io.Location;
import io.taruca.journal.Pending;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The catalog of a table on an object store, whose commits take the place of the lock. */
public interface Arbiter {
    /** How a commit names its change. */
    final class Mark {
        public final long sequence;
        public final long timeMillis;

        /** See {@link Pending#id}. */
        public final String id;

        public Mark(long sequence, long timeMillis, String id) {
            this.sequence = sequence;
            this.timeMillis = timeMillis;
            this.id = id;
        }
    }

    /** The latest change that was committed. No other is committed unless its sequence number is higher. */
    Optional<Mark> lastChange() throws IOException;

    /** Makes each commit that is under way fail, unless it reads the table again. It changes no row. */
    void fence() throws IOException;

    /** The files of those attempts that no version of the table or of a side table has. */
    List<Location> unusedFiles(Set<String> attempts) throws IOException;
}
