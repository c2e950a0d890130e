package io.taruca.publish;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.Partitions;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableAddition;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.Journal;
import io.taruca.journal.Pending;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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
                        "what load " + loadId + " replaced has passed its retention and is deleted.",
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
        operations.checkUndo(attempts.get(attempts.size() - 1));
    }

    /** The newest other load that rests on these attempts. A merge rests on every row that it found, changed or not. */
    public Optional<String> laterLoad(List<Change> attempts) throws IOException {
        Change first = attempts.get(0);
        Set<String> claims =
                attempts.stream().flatMap(attempt -> attempt.claims().stream()).collect(toSet());
        return journal.newestStanding(
                        first.sequence(),
                        head.sequence(),
                        later -> !later.loadId().equals(first.loadId())
                                && (first.schema().merged() || overlap(claims, later.claims())))
                .map(Change::loadId);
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
                .schema(requireNonNull(head.schema()));
        undo.addAllRemovals(operations.undo(original));
        original.additions().stream()
                .filter(addition -> !addition.inMainTable())
                .forEach(addition -> undo.addRemovals(addition.target()));
        for (int i = 0; i < original.removals().size(); i++) {
            Location aside = journal.kept(sequence).child(String.valueOf(i));
            if (aside.exists()) {
                undo.addAdditions(
                        ImmutableAddition.of(aside.name(), original.removals().get(i), aside.fileSizes()));
            }
        }
        original.partitions().forEach(effect -> undo.addPartitions(effect.inverse()));
        ImmutableChange change = undo.build();
        operations.check(change);
        return change;
    }
}
