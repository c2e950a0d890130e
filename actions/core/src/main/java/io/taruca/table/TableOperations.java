package io.taruca.table;

import io.taruca.common.Log;
import io.taruca.config.FormatTraits;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.Pending;
import io.taruca.journal.Plan;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads and changes one table, for one thread at a time.
 *
 * <p>A load is validated ({@link #admit}), resolved into a {@link Change} ({@link #resolve}, {@link #check}) and then
 * published. To publish, the journal makes the renames that the change lists and calls {@link #commit}. If anything
 * fails and {@link #committed} says no, it calls {@link #rollBack} and takes the renames back. An undo is a change too
 * ({@link #checkUndo}, {@link #undo}), whose payload is what the undone one kept.
 *
 * <p>The methods that take a {@link Pending} run under the table's lock, and must be safe to repeat after a kill at any
 * point, in another process. Other tools do not take that lock. Only those methods and {@link #expire} change anything.
 */
public interface TableOperations {
    /** The data files that count now at or beneath {@code paths}, of which the empty one is the whole table. */
    Snapshot snapshot(TableSchema schema, Set<String> paths) throws IOException;

    default Snapshot snapshot(TableSchema schema) throws IOException {
        return snapshot(schema, Collections.singleton(""));
    }

    /**
     * The files from which {@link FileScan} can read the rows of {@code snapshot}. A table without files copies its rows into
     * {@code scratch}, as they were before the changes that kept the folders {@code undone}, oldest first.
     */
    TableScan scan(TableSchema schema, Snapshot snapshot, Location scratch, List<Location> undone) throws IOException;

    /** Refuses a definition that does not fit what is stored, before a row is read. Returns the schema to write. */
    default TableSchema admit(TableDefinition table, TableSchema schema, Log log) throws IOException {
        return schema;
    }

    /** {@code schema} with the numbers that its columns have in the table, or would get if they were committed now. */
    default TableSchema identify(TableSchema schema) throws IOException {
        return schema;
    }

    /** The data fields whose {@link DataFile#bounds} a commit records. */
    default List<String> boundedColumns(TableSchema schema) throws IOException {
        return Collections.emptyList();
    }

    /** Refuses a location that holds something other than such a table. */
    default void checkLayout(TableSchema schema) throws IOException {}

    /**
     * Gives {@code change} what publishing the main table takes: its renames, the targets that it claims, and its effect
     * on each partition. {@code superseded} are single files that it takes out: of the load's earlier attempt, or those that a merge has rewritten.
     */
    void resolve(Plan plan, List<DataFile> superseded, ImmutableChange.Builder change) throws IOException;

    /** Refuses a load or an undo that the table's own settings forbid. */
    default void check(Change change) throws IOException {}

    /**
     * Makes a change count, once its renames are made, and no more than once however often it is called. Before it
     * alters anything, it saves in {@link Pending#kept} what an undo needs. A merge is committed only on the rows that it
     * read, {@link Change#base}, if another tool could commit in between.
     */
    CommitResult commit(Pending pending) throws IOException;

    /** Whether a commit of this change has happened and cannot be rolled back. It settles an unknown result. */
    default boolean committed(Pending pending) throws IOException {
        return false;
    }

    /** Takes back whatever an unfinished commit did. It is also called when there was none. */
    default void rollBack(Pending pending) throws IOException {}

    /** Refuses, with UNDO_BLOCKED, an undo that would lose another writer's rows. {@link #commit} may still find that. */
    default void checkUndo(Change published) throws IOException {}

    /** The targets in the main table that an undo of {@code published} moves out. Its commit does the rest. */
    default List<String> undo(Change published) {
        return Collections.emptyList();
    }

    /** The data files that a published change took out. {@code kept} is what it kept for an undo. */
    List<StoredFile> replacedBy(Change published, Location kept) throws IOException;

    /** How long replaced files stay, if the settings ask for {@code stated}. Never shorter than that. */
    default Duration retention(Duration stated) throws IOException {
        return stated;
    }

    /** Deletes what only an undo from {@code kept} would have needed, outside that folder. It never changes a row. */
    default void expire(Location kept) throws IOException {}

    /** Empty if only the journal keeps what the table no longer has. */
    default Optional<Remains> remains(TableSchema schema) {
        return Optional.empty();
    }

    /** Only for a format that {@link FormatTraits#whyNotOnObjectStore} lets lie there. */
    default Arbiter arbiter() {
        throw new UnsupportedOperationException();
    }
}
