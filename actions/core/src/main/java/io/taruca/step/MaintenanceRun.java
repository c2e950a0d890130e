package io.taruca.step;

import static java.util.Objects.requireNonNull;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.Maintenance;
import io.taruca.journal.Plan;
import io.taruca.journal.TableLock;
import io.taruca.maintain.Rewrite;
import io.taruca.publish.Publisher;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import javax.annotation.Nullable;

/**
 * Stages a maintenance step without the lock, so that loads go on, and publishes it. If the table has changed meanwhile,
 * it is staged again under the lock.
 */
final class MaintenanceRun {
    private final MaintenanceStep step;
    private final Context context;
    private final Instant start;
    private final List<Long> publishedBefore;
    private Location staging;
    private @Nullable Rewrite rewrite;

    MaintenanceRun(MaintenanceStep step, Context context) throws IOException {
        this.step = step;
        this.context = context;
        start = context.now();
        publishedBefore = context.published();
        staging = context.journal().staging(UUID.randomUUID().toString());
    }

    static TarucaException idTaken(String problem) {
        return new TarucaException(ErrorCode.LOAD_ID_REUSED, problem, "Give this run another --load-id.");
    }

    private void checkId() throws IOException {
        Optional<LoadRecord> known = context.journal().record(context.loadId());
        Optional<String> command = known.map(LoadRecord::maintenance).map(Maintenance::command);
        if (known.isPresent() && !command.equals(Optional.of(step.name().toString()))) {
            throw idTaken(context.loadId() + " is the id of an earlier " + command.orElse("load") + ".");
        }
    }

    /** Returns the outcome of this run. */
    LoadRecord publish() throws IOException {
        checkId();
        try {
            if (context.definition().registers(CatalogKind.SPARK)) {
                context.services().warmUpCatalog();
            }
            stageBesideOthers(settledHead());
            return context.table().locked(this::finish);
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            TarucaException failure = TarucaException.from(e);
            recordFailure(failure);
            throw failure;
        }
    }

    /** The catalogs are asked about a table in which Taruca has published nothing, as before a first load. */
    private Head settledHead() throws IOException {
        Map<CatalogKind, Set<String>> elsewhere =
                context.journal().head().schema() == null ? Preflight.checkCatalogs(context) : Collections.emptyMap();
        return context.table().locked(lock -> {
            context.table().publisher(lock).settle();
            if (!elsewhere.isEmpty()) {
                lock.save(ImmutableHead.copyOf(lock.head()).withElsewhere(elsewhere));
            }
            return lock.head();
        });
    }

    /** A failure counts only if nobody has changed the table, since files that were taken away may be its cause. */
    private void stageBesideOthers(Head head) throws IOException {
        try {
            stage(head);
        } catch (IOException | RuntimeException e) {
            if (context.journal().head().sequence() == head.sequence()
                    && !context.journal().pendingChange().isPresent()
                    && (rewrite == null || !rewrite.tableChanged())) {
                throw e;
            }
            rewrite = null;
        }
    }

    private Rewrite stage(Head head) throws IOException {
        staging.delete();
        staging = context.journal().newStaging(context.loadId());
        Rewrite attempt = step.rewrite(context, head, staging);
        rewrite = attempt;
        try {
            attempt.stage();
        } catch (IOException | RuntimeException | VirtualMachineError e) {
            Plan.deleteStaged(staging, context.definition().filledTables());
            throw e;
        }
        return attempt;
    }

    private LoadRecord finish(TableLock lock) throws IOException {
        LoadRecord published = Conflicts.retrying(context, lock, this::publishOrDiscard);
        LoadRecord outcome =
                step.afterwards(context, published, requireNonNull(rewrite).table(), lock, Optional.empty());
        // A repeat that finds nothing to do leaves the first run's record.
        if (outcome.stage() != LoadRecord.Stage.SKIPPED || context.published().isEmpty()) {
            try {
                lock.save(context.runLog().addTo(outcome));
            } catch (IOException e) {
                lock.checkHeld();
                context.log().warn("The history could not note " + step.name() + ": " + Texts.describe(e));
            }
        }
        Markers.writeDue(context, lock, "The " + step.name() + " is done");
        Write.expire(context, lock, lock.head().sequence());
        return outcome;
    }

    private LoadRecord publishOrDiscard(TableLock lock) throws IOException {
        context.table().publisher(lock).settle();
        try {
            return publishOnce(lock);
        } catch (TarucaException e) {
            lock.checkHeld();
            if (!lock.pending().isPresent()) {
                lock.discard(staging);
                rewrite = null;
            }
            throw e;
        }
    }

    private LoadRecord publishOnce(TableLock lock) throws IOException {
        checkId();
        Rewrite staged = rewrite;
        if (staged == null || staged.outdated(lock.head())) {
            context.log()
                    .info("The table has changed meanwhile, so " + step.name() + " begins again, and holds the lock.");
            staged = stage(lock.head());
        }
        if (!staged.changesSomething()) {
            // A killed run of this id may just have been finished.
            return context.published().equals(publishedBefore)
                    ? MaintenanceStep.record(context, start, staged, Optional.empty())
                    : context.record();
        }
        if (!context.published().isEmpty()) {
            throw idTaken(step.name() + " " + context.loadId()
                    + " has been published, and this run would change the table further.");
        }
        Change change = Markers.addToMaintenance(staged.resolve(lock.head(), lock.now()), staged, context, lock);
        lock.save(MaintenanceStep.record(context, start, staged, Optional.of(change))
                .withAttempt(staging.name()));
        lock.claim(context.definition().qualifiedName());
        Publisher publisher = context.table().publisher(lock);
        publisher.write(publisher.drop(change));
        return context.record();
    }

    /** The record of a run that has published, or may yet, stays as it is. */
    private void recordFailure(TarucaException failure) {
        if (failure.code() == ErrorCode.LOCK_LOST || failure.code() == ErrorCode.LOCK_TIMEOUT) {
            return;
        }
        try {
            context.table().locked(lock -> {
                checkId();
                boolean pending = lock.pending()
                        .filter(own -> own.change().loadId().equals(context.loadId()))
                        .isPresent();
                // Without a lock, a change that may have been committed is not pending.
                boolean inDoubt = !lock.exclusive() && !failure.changedNothing();
                if (context.published().isEmpty() && !pending && !inDoubt) {
                    lock.save(context.runLog()
                            .addTo(context.newRecord(context.loadId(), start))
                            .withMaintenance(Maintenance.of(step.name()))
                            .withFailure(step.name(), failure));
                }
                return lock;
            });
        } catch (IOException | RuntimeException e) {
            failure.addSuppressed(e);
        }
    }
}
