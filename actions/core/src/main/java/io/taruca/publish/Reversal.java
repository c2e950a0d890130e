package io.taruca.publish;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableAddition;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.Journal;
import io.taruca.journal.Pending;
import io.taruca.journal.StepName;
import io.taruca.table.StoredFile;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Turns a published change into the change that takes it back. */
public final class Reversal {
    private final Journal journal;
    private final Head head;
    private final TableOperations operations;

    public Reversal(Journal journal, Head head, TableOperations operations) {
        this.journal = journal;
        this.head = head;
        this.operations = operations;
    }

    /** Refuses unless every attempt of one load can be undone, so that an undo never stops halfway. */
    public void check(List<Change> attempts) throws IOException {
        String loadId = attempts.get(0).loadId();
        for (Change attempt : attempts) {
            if (!journal.kept(attempt.sequence()).exists()) {
                throw new TarucaException(
                        ErrorCode.UNDO_EXPIRED,
                        "what load " + loadId + " replaced has passed its retention or was erased, and is deleted.",
                        "Load the earlier files again.");
            }
        }
        Optional<String> newer = laterLoad(attempts);
        if (newer.isPresent()) {
            throw new TarucaException(
                    ErrorCode.UNDO_BLOCKED,
                    "load " + newer.get() + " has since changed or relied on what load " + loadId + " wrote.",
                    "Undo " + newer.get() + " first, or load the right file.");
        }
        Change latest = attempts.get(attempts.size() - 1);
        if (latest.isOf(StepName.ALTER)) {
            checkNoFileIsNewer(latest);
        }
        operations.checkUndo(latest);
    }

    /** Such a file would keep the columns that the undo takes from the table. */
    private void checkNoFileIsNewer(Change alteration) throws IOException {
        Set<String> own = alteration.files().stream().map(DataFile::name).collect(toSet());
        for (StoredFile file : operations.snapshot(alteration.schema()).files()) {
            if (!own.contains(file.name())) {
                throw new TarucaException(
                        ErrorCode.UNDO_BLOCKED,
                        "another writer has added " + file.location() + " since " + alteration.loadId()
                                + " altered the table.",
                        "Take that writer's files out of the table, or keep the new columns.");
            }
        }
    }

    /** The newest other load that rests on these attempts. A merge rests on every row that it found, changed or not. */
    public Optional<String> laterLoad(List<Change> attempts) throws IOException {
        return journal.newestStanding(attempts.get(0).sequence(), head.sequence(), restingOn(attempts))
                .map(Change::loadId);
    }

    /** Accepts the later changes that keep one load's attempts from being undone. */
    public static Predicate<Change> restingOn(List<Change> attempts) {
        Change first = attempts.get(0);
        Set<String> claims = new HashSet<>();
        attempts.forEach(attempt -> claims.addAll(attempt.claims()));
        if (first.isOf(StepName.DELETE)) {
            // A later load may have brought the deleted rows, or their keys, again.
            first.partitions().forEach(effect -> claims.add(TableRole.MAIN.target(effect.path())));
        }
        boolean onAll = first.schema().merged() || first.isOf(StepName.ALTER);
        return later -> !later.loadId().equals(first.loadId())
                && (onAll || later.isOf(StepName.ALTER) || overlap(claims, later.claims()));
    }

    private static boolean overlap(Set<String> some, Set<String> others) {
        return some.stream().anyMatch(target -> Partitions.within(target, others))
                || others.stream().anyMatch(target -> Partitions.within(target, some));
    }

    public ImmutableChange of(Change original, String undoId, Instant now) throws IOException {
        long sequence = original.sequence();
        ImmutableChange.Builder undo = Changes.after(head, now)
                .loadId(undoId)
                .undoes(sequence)
                .source(Journal.donePath(sequence) + "/" + Pending.KEPT)
                .command(original.command())
                .schema(requireNonNull(head.schema()));
        TableSchema earlier = original.previousSchema();
        if (earlier != null) {
            undo.schema(earlier).previousSchema(head.schema());
        }
        undo.addAllRemovals(operations.undo(original));
        original.additions().stream()
                .filter(addition -> !addition.inMainTable())
                .forEach(addition -> undo.addRemovals(addition.target()));
        for (int i = 0; i < original.movesAside().size(); i++) {
            Location aside = journal.kept(sequence).child(String.valueOf(i));
            if (aside.exists()) {
                undo.addAdditions(
                        ImmutableAddition.of(aside.name(), original.movesAside().get(i), aside.fileSizes()));
            }
        }
        original.partitions().forEach(effect -> undo.addPartitions(effect.inverse()));
        ImmutableChange change = undo.build();
        operations.check(change);
        return change;
    }
}
