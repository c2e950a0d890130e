package io.taruca.publish;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.data.TableSchema;
import io.taruca.history.AppendedIndex;
import io.taruca.history.MarkerFiles;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.MarkerEdit;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Writes into the journal what has become of a change. Each method is safe to repeat. */
final class Outcomes {
    static final String UNRECORDED = "The rows are in the table, but the journal is not up to date.";
    static final String AS_BEFORE = "The table is as it was before this load.";

    private final TableLock lock;
    private final Journal journal;
    private final MarkerFiles markers;

    Outcomes(TableLock lock, MarkerFiles markers) {
        this.lock = lock;
        this.journal = lock.journal();
        this.markers = markers;
    }

    /** The head comes last, so whoever sees it sees the rest. */
    void notePublished(Change change) throws IOException {
        Long undone = change.undoes();
        if (undone != null) {
            String owner = journal.change(undone)
                    .orElseThrow(() -> Plan.damaged(Journal.donePath(undone)))
                    .loadId();
            lock.update(owner, record -> {
                List<Long> left = record.sequences().stream()
                        .filter(sequence -> !sequence.equals(undone))
                        .collect(toList());
                return record.withStep(StepName.UNDO, LoadRecord.DONE)
                        .withSequences(left)
                        .withStage(LoadRecord.Stage.UNDONE);
            });
        }
        new AppendedIndex(journal).add(change, lock);
        MarkerEdit edit = change.markerEdit();
        if (edit != null) {
            markers.owe(edit, change.loadId());
        }
        lock.update(change.loadId(), record -> {
            Set<Long> sequences = new TreeSet<>(record.sequences());
            if (undone == null) {
                sequences.add(change.sequence());
            }
            if (hasLaterAttempt(record, change)) {
                return record.edit().withSequences(sequences);
            }
            return record.withStep(StepName.DROP_PARTITIONS, LoadRecord.DONE)
                    .withStep(StepName.WRITE, LoadRecord.DONE)
                    .withStage(LoadRecord.Stage.PUBLISHED)
                    .withSequences(sequences)
                    .withPartitions(change.partitions());
        });
        lock.save(withNewSchema(advanced(change), change));
    }

    /** Without a lock, a second run of a load may validate while the first commits. */
    private static boolean hasLaterAttempt(LoadRecord record, Change change) {
        return record.stage() == LoadRecord.Stage.STAGED
                && record.maintenance() == null
                && !change.source().equals(Journal.stagingPath(record.attempt()));
    }

    /** For a load that another run has left unfinished, and whose markers are no reason to fail this one. */
    void writeMarkers(String loadId, Log log) throws IOException {
        try {
            markers.writeDue();
        } catch (TarucaException e) {
            log.warn("A marker of load " + loadId + " could not be written: " + e.problem());
        }
    }

    private Head withNewSchema(ImmutableHead head, Change change) throws IOException {
        if (change.undoes() != null) {
            return head.withSchema(change.schema())
                    .withStandingFields(journal.newestStanding(0, change.sequence() - 1, any -> true)
                            .map(newest -> newest.schema().fields().size())
                            .orElse(0));
        }
        TableSchema before = head.schema();
        return head.withSchema(change.schema())
                .withStandingFields(null)
                .withFormerSchema(
                        before == null
                                        || change.isOf(StepName.ALTER)
                                        || change.schema().canSucceed(before)
                                ? head.formerSchema()
                                : before);
    }

    ImmutableHead advanced(Change change) throws IOException {
        return ImmutableHead.copyOf(lock.head()).withSequence(change.sequence()).withTimeMillis(change.timeMillis());
    }
}
