package io.taruca.journal;

import io.taruca.common.Log;
import io.taruca.fs.Location;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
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

    /** The data files at or beneath {@code paths}, of which the empty one is the whole table. A server has none. */
    List<StoredFile> files(Set<String> paths, Shape shape) throws IOException;

    /** The data files that a published change took out. {@code kept} is what it kept for an undo. */
    List<StoredFile> replacedBy(Change change, Location kept) throws IOException;

    /** Refuses a definition that does not fit what is stored, before a row is read. Returns the shape to write. */
    default Shape admit(Table table, Shape shape, Log log) throws IOException {
        return shape;
    }

    /** Refuses a change that the table's own settings forbid. */
    default void check(Change change) throws IOException {}

    /** How long replaced files stay, if the settings ask for {@code stated}. */
    default Duration retention(Duration stated) throws IOException {
        return stated;
    }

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
