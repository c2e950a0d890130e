package io.taruca.publish;

import io.taruca.common.Log;
import io.taruca.data.TableSchema;
import io.taruca.io.FileSystems;
import io.taruca.journal.Change;
import io.taruca.journal.ObjectSession;
import io.taruca.journal.Pending;
import io.taruca.journal.TableLock;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Carries a change into its table. A kill at any point leaves a state from which the next run goes on. */
public interface Publisher {
    /** A pending change is finished from its own schema, whatever the definition says by then. */
    static Publisher byRenames(
            TableLock lock, Function<TableSchema, TableOperations> operationsOf, FileSystems fileSystems, Log log) {
        return new RenamePublisher(lock, operationsOf, fileSystems, log);
    }

    static Publisher byCommits(ObjectSession session, TableOperations operations, FileSystems fileSystems, Log log) {
        return new CommitPublisher(session, operations, fileSystems, log);
    }

    /** Makes {@code change} the pending one and moves aside what it replaces. On failure the table is as it was. */
    Pending drop(Change change) throws IOException;

    void resumeDrop(Pending pending) throws IOException;

    /** Publishes the pending change. A failure says whether the table is as it was before the drop. */
    void write(Pending pending) throws IOException;

    /** Finishes the change that a run has left unfinished, or reverts it if it cannot be finished. Returns its load's id. */
    Optional<String> settle() throws IOException;

    /** Deletes the files of the attempts that are older than {@code retention}, and that no load awaits any longer. */
    void sweep(Duration retention) throws IOException;

    /** Deletes at once what is left of the attempts that were discarded. */
    void sweepDiscarded() throws IOException;
}
