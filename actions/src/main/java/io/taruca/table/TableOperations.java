package io.taruca.table;

import io.taruca.common.Log;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Pending;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The part of publishing that depends on the storage format. Every method is safe to repeat after a kill. */
public interface TableOperations {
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
    Set<String> partitionsWithin(Set<String> paths, TableSchema schema) throws IOException;

    /** The data files at or beneath {@code paths}, of which the empty one is the whole table. A server has none. */
    List<StoredFile> files(Set<String> paths, TableSchema schema) throws IOException;

    /** The data files that a published change took out. {@code kept} is what it kept for an undo. */
    List<StoredFile> replacedBy(Change change, Location kept) throws IOException;

    /** Refuses a definition that does not fit what is stored, before a row is read. Returns the schema to write. */
    default TableSchema admit(TableDefinition table, TableSchema schema, Log log) throws IOException {
        return schema;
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
