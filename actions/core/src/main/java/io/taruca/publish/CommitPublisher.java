package io.taruca.publish;

import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.history.MarkerFiles;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.MarkerEdit;
import io.taruca.journal.ObjectSession;
import io.taruca.journal.OpenAttempts;
import io.taruca.journal.Pending;
import io.taruca.table.Arbiter;
import io.taruca.table.CommitResult;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Publishes on an object store, where the files lie at their final names and nothing is locked. Of the changes that were
 * resolved for one sequence number, the catalog commits one. Its commit names it, so that any run can then record it.
 */
final class CommitPublisher implements Publisher {
    private final ObjectSession session;
    private final Journal journal;
    private final TableOperations operations;
    private final Arbiter arbiter;
    private final MarkerFiles markers;
    private final Outcomes outcomes;
    private final Log log;

    CommitPublisher(ObjectSession session, TableOperations operations, FileSystems fileSystems, Log log) {
        this.session = session;
        this.journal = session.journal();
        this.operations = operations;
        this.arbiter = operations.arbiter();
        this.markers = new MarkerFiles(session, fileSystems);
        this.outcomes = new Outcomes(session, markers);
        this.log = log;
    }

    @Override
    public Pending drop(Change change) {
        return session.propose(change);
    }

    @Override
    public void resumeDrop(Pending pending) {}

    @Override
    public void write(Pending pending) throws IOException {
        CommitResult result;
        try {
            session.write(pending);
            result = operations.commit(pending);
        } catch (IOException | RuntimeException e) {
            result = CommitResult.unknown(e);
        }
        if (result.outcome() == CommitResult.Outcome.COMMITTED) {
            finishOwn(pending);
            return;
        }
        TarucaException failure = result.failure().orElseThrow(IllegalStateException::new);
        Change own = pending.change();
        try {
            settle();
            if (journal.change(own.sequence()).filter(own::equals).isPresent()) {
                return;
            }
        } catch (IOException | RuntimeException e) {
            throw failure.withEffect(CommitResult.IN_DOUBT);
        }
        // Whatever went wrong, the change that came first may be its cause.
        throw session.head().sequence() >= own.sequence()
                ? ObjectSession.overtaken()
                : failure.withEffect(Outcomes.AS_BEFORE);
    }

    private void finishOwn(Pending pending) {
        try {
            finish(pending);
        } catch (IOException | RuntimeException e) {
            throw TarucaException.from(e).withEffect(Outcomes.UNRECORDED);
        }
    }

    /** Several runs may do this at once. The first to end deletes what the others read. */
    private void finish(Pending pending) throws IOException {
        Change change = pending.change();
        try {
            session.recordAs(change.sequence());
            session.archive(pending);
            MarkerEdit edit = change.markerEdit();
            if (edit != null && journal.head().sequence() < change.sequence()) {
                markers.withdraw(edit);
            }
            outcomes.notePublished(change);
        } catch (IOException | RuntimeException e) {
            if (session.catchUp().sequence() < change.sequence()) {
                throw e;
            }
        }
        pending.folder().delete();
        journal.root().child(change.source()).delete();
    }

    @Override
    public Optional<String> settle() throws IOException {
        Optional<Arbiter.Mark> last = arbiter.lastChange();
        long known = session.catchUp().sequence();
        if (!last.isPresent() || last.get().sequence <= known) {
            return Optional.empty();
        }
        Optional<Pending> unfinished = session.proposal(last.get().id);
        if (!unfinished.isPresent()) {
            skipTo(last.get().sequence);
            return Optional.empty();
        }
        Pending pending = unfinished.get();
        try {
            // Its side tables may still lack their commits.
            Optional<TarucaException> failure = operations.commit(pending).failure();
            if (failure.isPresent()) {
                throw failure.get();
            }
        } catch (IOException | RuntimeException e) {
            if (session.catchUp().sequence() < last.get().sequence) {
                throw e;
            }
            return Optional.empty();
        }
        finish(pending);
        String loadId = pending.change().loadId();
        log.info("Recorded load " + loadId + ", whose rows were in the table already.");
        outcomes.writeMarkers(loadId, log);
        return Optional.of(loadId);
    }

    /** Unless another run has just finished that change, the journal has lost it. */
    private void skipTo(long sequence) throws IOException {
        if (session.catchUp().sequence() < sequence) {
            log.warn(
                    journal.root()
                            + " lacks the table's latest changes, so their files are not known as loaded, and they cannot be undone.");
            session.recordAs(sequence);
            session.save(ImmutableHead.copyOf(session.head()).withSequence(sequence));
        }
    }

    @Override
    public void sweep(Duration retention) throws IOException {
        Instant now = session.now();
        sweep((id, loadId, begun) -> begun.toEpochMilli() < Retention.abandonedBefore(now, retention)
                || (!begun.isAfter(now.minus(retention)) && hasEnded(loadId, begun)));
    }

    private boolean hasEnded(String loadId, Instant since) throws IOException {
        return journal.record(loadId)
                .filter(record -> record.stage() != LoadRecord.Stage.STAGED
                        && (record.stage() != LoadRecord.Stage.NONE || record.error() != null))
                .filter(record -> !Instant.parse(record.updatedAt()).isBefore(since))
                .isPresent();
    }

    @Override
    public void sweepDiscarded() throws IOException {
        sweep((id, loadId, begun) -> !journal.plan(id).isPresent());
    }

    /** A stalled process may have found its attempt open, and be about to commit it. The fence makes that fail. */
    private void sweep(OpenAttempts.Choice choice) throws IOException {
        OpenAttempts attempts = new OpenAttempts(journal);
        Set<String> closed = attempts.close(choice);
        if (closed.isEmpty()) {
            return;
        }
        boolean anyUnused = !arbiter.unusedFiles(closed).isEmpty();
        if (anyUnused) {
            arbiter.fence();
        }
        settle();
        if (anyUnused) {
            Set<String> kept = keptForUndos();
            for (Location file : arbiter.unusedFiles(closed)) {
                if (!kept.contains(file.path())) {
                    file.delete();
                }
            }
        }
        for (String id : closed) {
            attempts.forget(id);
        }
    }

    /** An erasure may have left them in no snapshot. They go when their change expires. */
    private Set<String> keptForUndos() throws IOException {
        Set<String> paths = new HashSet<>();
        for (long sequence = session.head().sequence();
                sequence > session.head().expiredThrough();
                sequence--) {
            Optional<Change> change = journal.change(sequence);
            if (change.isPresent()) {
                operations
                        .replacedBy(change.get(), journal.kept(sequence))
                        .forEach(file -> paths.add(file.location().path()));
            }
        }
        return paths;
    }
}
