package io.taruca.maintain;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableMaintenance;
import io.taruca.journal.Journal;
import io.taruca.journal.Maintenance;
import io.taruca.journal.Plan;
import io.taruca.journal.TableLock;
import io.taruca.publish.Publisher;
import io.taruca.publish.Retention;
import io.taruca.publish.Reversal;
import io.taruca.table.FileScan;
import io.taruca.table.ImmutableStoredFile;
import io.taruca.table.Remains;
import io.taruca.table.StoredFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/**
 * Removes what is left of deleted rows outside the tables' live files: replaced files, staged loads, reports of refused
 * rows, and what the table's format keeps. It looks for the rows by the condition alone, so it can finish after a kill.
 */
public final class JournalErasure {
    private final StoredTable table;
    private final Condition condition;
    private final Journal journal;
    private final @Nullable TableLock lock;
    private final @Nullable Publisher publisher;
    private final Log log;
    private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();
    private final List<String> details = new ArrayList<>();
    private final Set<String> noLongerUndoable = new LinkedHashSet<>();

    /** Without the {@code lock} and its {@code publisher} it is a preview, which removes nothing. */
    public JournalErasure(
            StoredTable table, Condition condition, @Nullable TableLock lock, @Nullable Publisher publisher, Log log) {
        this.publisher = publisher;
        this.table = table;
        this.condition = condition;
        this.journal = new Journal(table.handle().location());
        this.lock = lock;
        this.log = log;
    }

    /** {@code coming} is the delete that a preview has not published. Returns whether anything was left. */
    public boolean run(Optional<Change> coming) throws IOException {
        eraseReports();
        eraseStagedLoads();
        eraseReplacedFiles(coming);
        Optional<Remains> remains = table.operations().remains(table.schema());
        if (remains.isPresent()) {
            details.addAll(remains.get().erase(this::mayHoldRows, lock == null, log));
        }
        if (condition.names().stream().anyMatch(table.schema().partitionedBy()::contains)) {
            log.warn("The names of partitions stay in the history, and in the log of a table that has one.");
        }
        return !details.isEmpty();
    }

    public Maintenance addTo(Maintenance summary) {
        return ImmutableMaintenance.builder()
                .from(summary)
                .erased(true)
                .addAllDetails(details)
                .addAllNoLongerUndoable(noLongerUndoable)
                .build();
    }

    /** A report has malformed lines too, which no condition can be held to. */
    private void eraseReports() throws IOException {
        Location folder = journal.root().child("rejected");
        List<FileInfo> reports = folder.list();
        for (FileInfo report : reports) {
            discard(folder.child(report.name()));
        }
        if (!reports.isEmpty()) {
            details.add(Texts.count(reports.size(), "report")
                    + " of refused rows: all that there were, whatever they held.");
        }
    }

    private void eraseStagedLoads() throws IOException {
        int unfinished = 0;
        for (FileInfo attempt : journal.root().child("staging").list()) {
            Location folder = journal.staging(attempt.name());
            Optional<Plan> plan = journal.plan(attempt.name());
            if (!plan.isPresent()) {
                unfinished++;
                discard(folder);
            } else if (!plan.get().sideFiles().isEmpty() || anyMayHoldRows(stagedFiles(plan.get(), folder))) {
                details.add("The staged files of " + plan.get().loadId() + ", which must be run again from its start.");
                discard(folder);
            }
        }
        if (unfinished > 0) {
            details.add(Texts.count(unfinished, "folder")
                    + " of validations that had not ended. One that still runs will fail, and can be run again.");
        }
    }

    private static List<StoredFile> stagedFiles(Plan plan, Location folder) {
        return plan.mainFiles().stream()
                .map(file ->
                        ImmutableStoredFile.of(Change.staged(folder, file), file.partition(), file.size(), file.name()))
                .collect(toList());
    }

    private void discard(Location unwanted) throws IOException {
        if (lock != null) {
            lock.discard(unwanted);
        }
    }

    /** The oldest goes first, so that after a kill the newer ones still show what rests beneath them. */
    private void eraseReplacedFiles(Optional<Change> coming) throws IOException {
        Deque<Change> doomed = doomed(coming);
        for (Change change : doomed) {
            if (journal.stands(change)) {
                noLongerUndoable.add(change.loadId());
            }
            if (lock != null) {
                Retention.expire(lock, table.operations(), change.sequence());
            }
        }
        coming.ifPresent(change -> noLongerUndoable.add(change.loadId()));
        int changes = doomed.size() + (coming.isPresent() ? 1 : 0);
        if (changes > 0) {
            details.add("All that " + Texts.count(changes, "change") + " had kept for an undo.");
        }
        if (publisher != null) {
            publisher.sweepDiscarded();
        }
    }

    /** The changes that kept such rows, and those beneath them, which cannot be undone without them. Oldest first. */
    private Deque<Change> doomed(Optional<Change> coming) throws IOException {
        Head head = journal.head();
        List<Change> lost = new ArrayList<>();
        coming.ifPresent(lost::add);
        Deque<Change> doomed = new ArrayDeque<>();
        for (long sequence = head.sequence(); sequence > head.expiredThrough(); sequence--) {
            Change change = journal.change(sequence).orElse(null);
            if (change == null || !journal.kept(sequence).exists()) {
                continue;
            }
            boolean stands = journal.stands(change);
            Predicate<Change> above = Reversal.restingOn(Collections.singletonList(change))
                    .or(later -> later.loadId().equals(change.loadId()));
            if ((stands && lost.stream().anyMatch(above)) || keptRows(change)) {
                doomed.addFirst(change);
                if (stands) {
                    lost.add(change);
                }
            }
        }
        return doomed;
    }

    /** The replaced files of side tables are not searched, and count as if they had such rows. */
    private boolean keptRows(Change change) throws IOException {
        return change.removals().stream().anyMatch(target -> !target.startsWith("/"))
                || anyMayHoldRows(table.operations().replacedBy(change, journal.kept(change.sequence())));
    }

    private boolean anyMayHoldRows(List<StoredFile> files) throws IOException {
        AtomicBoolean found = new AtomicBoolean();
        table.forEach(files, StoredFile::size, file -> {
            if (!found.get() && mayHoldRows(file)) {
                found.set(true);
            }
        });
        return found.get();
    }

    private boolean mayHoldRows(StoredFile file) {
        Boolean known = verdicts.get(file.location().path());
        boolean verdict = known == null ? search(file) : known;
        verdicts.put(file.location().path(), verdict);
        return verdict;
    }

    /** A file that is gone, damaged, or older than one of the condition's columns cannot be cleared. */
    private boolean search(StoredFile file) {
        TableSchema schema = table.schema();
        try {
            if (file.size() == 0 || !condition.mayHoldIn(file.partition())) {
                return false;
            }
            boolean partitionUnknown = Partitions.folders(file.partition()).size()
                            != schema.partitionedBy().size()
                    && condition.names().stream().anyMatch(schema.partitionedBy()::contains);
            boolean lacksAColumn;
            try (FileScan scan = table.scan(file, schema, condition.columns())) {
                lacksAColumn = scan.lacksAColumn();
            }
            return partitionUnknown
                    || lacksAColumn
                    || condition.onPartitionsAlone()
                    || !table.find(file, TableRole.MAIN, condition.columns(), condition::rowsThatMayMeet)
                            .rows
                            .isEmpty();
        } catch (IOException | RuntimeException unreadable) {
            return true;
        }
    }
}
