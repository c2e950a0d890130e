package io.taruca.publish;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Format;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.history.MarkerFiles;
import io.taruca.io.FileInfo;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Addition;
import io.taruca.journal.Change;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.MarkerEdit;
import io.taruca.journal.Pending;
import io.taruca.journal.Pending.Mark;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.table.CommitResult;
import io.taruca.table.SideTables;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Carries a change through its renames, or back. A kill at any point leaves a state from which either goes on. */
final class RenamePublisher implements Publisher {
    private static final String UNFINISHED =
            "The load is unfinished, and readers may miss its partitions; no rows are lost.";

    private final TableLock lock;
    private final Journal journal;
    private final Location table;
    private final Function<TableSchema, TableOperations> operationsOf;
    private final MarkerFiles markers;
    private final Outcomes outcome;
    private final Log log;

    /** A pending change is finished from its own schema, whatever the definition says by then. */
    RenamePublisher(
            TableLock lock, Function<TableSchema, TableOperations> operationsOf, FileSystems fileSystems, Log log) {
        this.markers = new MarkerFiles(lock, fileSystems);
        this.outcome = new Outcomes(lock, markers);
        this.lock = lock;
        this.journal = lock.journal();
        this.table = journal.table();
        this.operationsOf = operationsOf;
        this.log = log;
    }

    @Override
    public Pending drop(Change change) throws IOException {
        Pending pending = Pending.begin(lock, change);
        resumeDrop(pending);
        return pending;
    }

    @Override
    public void resumeDrop(Pending pending) throws IOException {
        try {
            moveAside(pending);
        } catch (IOException | RuntimeException e) {
            throw revertAfter(e, pending);
        }
    }

    @Override
    public void write(Pending pending) throws IOException {
        TableOperations operations = operationsOf.apply(pending.change().schema());
        if (pending.has(Mark.REVERTING)) {
            throw revertAfter(
                    new IOException("the write of load " + pending.change().loadId() + " failed earlier"), pending);
        }
        if (!pending.has(Mark.PUBLISHED)) {
            commit(pending, operations);
        }
        try {
            finish(pending);
        } catch (IOException e) {
            lock.checkHeld();
            throw TarucaException.from(e).withEffect(Outcomes.UNRECORDED);
        }
    }

    /** A dead load cannot be told from one that waits in a queue, and finishing is right for both. */
    @Override
    public Optional<String> settle() throws IOException {
        Optional<Pending> pending = lock.pending();
        if (!pending.isPresent()) {
            return Optional.empty();
        }
        String loadId = pending.get().change().loadId();
        try {
            write(pending.get());
            log.info("Finished load " + loadId + ", which was between its drop and its write.");
        } catch (TarucaException e) {
            lock.checkHeld();
            if (lock.pending().isPresent()) {
                throw e;
            }
            log.warn("Reverted load " + loadId + ": " + e.code() + ": " + e.problem());
        }
        outcome.writeMarkers(loadId, log);
        return Optional.of(loadId);
    }

    private void commit(Pending pending, TableOperations operations) throws IOException {
        CommitResult result;
        try {
            moveAside(pending);
            moveIn(pending);
            syncFolders(pending);
            result = operations.commit(pending);
            if (result.outcome() == CommitResult.Outcome.COMMITTED) {
                pending.set(Mark.PUBLISHED);
                return;
            }
        } catch (IOException | RuntimeException e) {
            throw revertAfter(e, pending);
        }
        TarucaException failure = result.failure().orElseThrow(IllegalStateException::new);
        // A conflict is reverted. So is an unknown result, unless the table then says that it has the commit.
        throw result.outcome() == CommitResult.Outcome.UNANSWERED ? failure : revertAfter(failure, pending);
    }

    @Override
    public void sweep(Duration retention) throws IOException {
        lock.sweepDrafts();
        Retention.discardAbandoned(lock, "staging", retention);
    }

    @Override
    public void sweepDiscarded() throws IOException {
        lock.sweepDrafts();
    }

    private void moveAside(Pending pending) throws IOException {
        if (pending.has(Mark.DROPPED)) {
            return;
        }
        Location source = journal.root().child(pending.change().source());
        if (!pending.payload().exists()) {
            if (!source.exists()) {
                throw Plan.damaged(source.toString());
            }
            source.renameTo(pending.payload());
        }
        MarkerEdit edit = pending.change().markerEdit();
        if (edit != null) {
            markers.withdraw(edit);
        }
        List<String> removals = pending.change().movesAside();
        for (int i = 0; i < removals.size(); i++) {
            Location live = table.plus(removals.get(i));
            if (!aside(pending, i).exists() && live.exists()) {
                live.renameTo(aside(pending, i));
            }
        }
        syncFolders(pending);
        pending.set(Mark.DROPPED);
    }

    /** A mark vouches for renames, so a power cut must not keep the one and lose the others. */
    private void syncFolders(Pending pending) throws IOException {
        Change change = pending.change();
        table.parent()
                .sync(Stream.concat(
                                change.movesAside().stream(),
                                change.additions().stream().map(Addition::target))
                        .map(target -> table.name() + target.substring(0, target.lastIndexOf('/')))
                        .collect(toSet()));
        pending.folder().sync(Collections.singleton(Pending.KEPT));
    }

    private static Location aside(Pending pending, int removal) {
        return pending.kept().child(String.valueOf(removal));
    }

    private void moveIn(Pending pending) throws IOException {
        List<Addition> waiting = new ArrayList<>();
        for (Addition addition : pending.change().additions()) {
            Location staged = pending.payload().child(addition.source());
            boolean moved = !staged.exists();
            Map<String, Long> found = (moved ? table.plus(addition.target()) : staged).fileSizes();
            if (!found.entrySet().containsAll(addition.fileSizes().entrySet())) {
                throw Plan.damaged(addition.target().replaceFirst("^/", ""));
            }
            if (!moved) {
                waiting.add(addition);
            }
        }
        guardSideTables(waiting, pending.change().schema().format());
        for (Addition addition : waiting) {
            place(pending.payload().child(addition.source()), table.plus(addition.target()));
        }
    }

    /** They lie beside the table's folder, which therefore does not guard them, and its access may have changed since. */
    private void guardSideTables(List<Addition> coming, Format format) throws IOException {
        for (TableRole role : TableRole.SIDE_TABLES) {
            Location side = table.plus(role.suffix());
            if (SideTables.exists(table, role, format)) {
                try {
                    side.narrowAccessTo(table);
                } catch (IOException e) {
                    log.warn(side + " is more readable than the table, and only its owner can change that: "
                            + Texts.describe(e));
                }
            } else if (coming.stream().anyMatch(addition -> addition.target().startsWith(role.suffix()))) {
                side.makeFoldersLike(table).narrowAccessTo(table);
            }
        }
    }

    private void place(Location from, Location live) throws IOException {
        live.parent().makeFoldersLike(table);
        // Hive makes an empty folder for a partition that it is told of.
        deleteEmptyTree(live);
        from.renameTo(live);
    }

    private static void deleteEmptyTree(Location folder) throws IOException {
        if (folder.info().filter(FileInfo::folder).isPresent()) {
            for (FileInfo entry : folder.list()) {
                deleteEmptyTree(folder.child(entry.name()));
            }
            folder.deleteIfEmpty();
        }
    }

    private void finish(Pending pending) throws IOException {
        Change change = pending.change();
        prune(change.movesAside());
        outcome.notePublished(change);
        lock.save(pending.folder().child(Pending.PUBLISHED_AT), lock.now().toString());
        journal.root().sync(Arrays.asList("loads", "files", lock.owner().name()));
        pending.payload().delete();
        pending.folder().renameTo(journal.done(change.sequence()));
        journal.root().sync(Arrays.asList("done", lock.owner().name()));
    }

    /** Removes the partition folders that moving {@code targets} away has left empty. */
    private void prune(List<String> targets) {
        Set<String> folders = new TreeSet<>(Comparator.reverseOrder());
        for (String target : targets) {
            for (int end = target.lastIndexOf('/'); end > target.indexOf('/'); end = target.lastIndexOf('/', end - 1)) {
                folders.add(target.substring(0, end));
            }
        }
        for (String folder : folders) {
            try {
                table.plus(folder).deleteIfEmpty();
            } catch (IOException e) {
                // An empty folder is no partition, so it must not hold up the load.
                log.warn("Could not tidy " + table.plus(folder) + ": " + Texts.describe(e));
            }
        }
    }

    private TarucaException revertAfter(Exception cause, Pending pending) throws IOException {
        lock.checkHeld();
        TarucaException failure = TarucaException.from(cause);
        try {
            if (pending.has(Mark.PUBLISHED)
                    || operationsOf.apply(pending.change().schema()).committed(pending)) {
                return failure.withEffect(Outcomes.UNRECORDED);
            }
            revert(pending, failure);
            return failure.withEffect(Outcomes.AS_BEFORE);
        } catch (IOException | RuntimeException e) {
            lock.checkHeld();
            return new TarucaException(
                            ErrorCode.RECOVERY_NEEDED,
                            failure.problem() + " Taking load "
                                    + pending.change().loadId() + " back failed too: " + Texts.describe(e),
                            "Remove the cause, then run 'taruca recover'.",
                            cause)
                    .withEffect(UNFINISHED);
        }
    }

    private void revert(Pending pending, TarucaException reason) throws IOException {
        Change change = pending.change();
        pending.set(Mark.REVERTING);
        if (pending.has(Mark.DROPPED) && !pending.has(Mark.WITHDRAWN)) {
            operationsOf.apply(change.schema()).rollBack(pending);
            withdraw(pending);
            syncFolders(pending);
            pending.set(Mark.WITHDRAWN);
        }
        for (int i = 0; i < change.movesAside().size(); i++) {
            if (aside(pending, i).exists()) {
                place(aside(pending, i), table.plus(change.movesAside().get(i)));
            }
        }
        prune(change.additions().stream().map(Addition::target).collect(toList()));
        if (pending.payload().exists()) {
            pending.payload().renameTo(journal.root().child(change.source()));
        }
        StepName failed = pending.has(Mark.DROPPED) ? StepName.WRITE : StepName.DROP_PARTITIONS;
        MarkerEdit edit = change.markerEdit();
        try {
            syncFolders(pending);
            if (edit != null) {
                markers.putBack(edit);
            }
            lock.update(
                    change.loadId(),
                    record -> record.withFailure(failed, reason).withStage(LoadRecord.Stage.REVERTED));
            lock.save(outcome.advanced(change));
            lock.discard(pending.folder());
        } catch (IOException | TarucaException e) {
            // The old rows are back, and whoever takes the lock next ends the record.
            lock.checkHeld();
            log.warn("The journal could not note the revert: " + Texts.describe(e));
        }
    }

    private void withdraw(Pending pending) throws IOException {
        for (Addition addition : pending.change().additions()) {
            Location staged = pending.payload().child(addition.source());
            Location live = table.plus(addition.target());
            if (!staged.exists()
                    && !Collections.disjoint(
                            live.fileSizes().keySet(), addition.fileSizes().keySet())) {
                pending.makePayloadFolder(staged.parent());
                live.renameTo(staged);
            }
        }
    }
}
