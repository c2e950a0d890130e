package io.taruca.journal;

import io.taruca.fs.Location;
import io.taruca.table.Shape;
import java.io.IOException;
import java.util.Set;

/** The part of publishing that depends on the storage format. Every method is safe to repeat after a kill. */
public interface Committer {
    /** What renames do for the main table. */
    enum Placement {
        /** They bring new files in and move old ones aside. */
        FOLDERS,
        /** They bring new files in, and a commit makes them count. */
        LOG,
        /** Nothing: a commit sends the rows to a server. */
        SERVER
    }

    Placement placement();

    /** The partitions with rows at or beneath {@code paths}. Refuses a table in which a load would double rows. */
    Set<String> partitionsWithin(Set<String> paths, Shape shape) throws IOException;

    /** Runs after the renames. Before it changes anything, it keeps what an undo needs. */
    default void commit(Pending pending) throws IOException {}

    /** Whether the commit has happened and cannot be taken back. */
    default boolean committed(Pending pending) throws IOException {
        return false;
    }

    /** Takes back what a failed commit did. */
    default void rollBack(Pending pending) throws IOException {}

    /** Deletes what only an undo from {@code kept} would have needed. */
    default void expire(Location kept) throws IOException {}
}
