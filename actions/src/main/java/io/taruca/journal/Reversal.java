package io.taruca.journal;

import static java.util.Objects.requireNonNull;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.fs.Location;
import io.taruca.table.Partitions;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Turns a published change into the change that takes it back. */
public final class Reversal {
    private final Session session;
    private final Journal journal;

    public Reversal(Session session) {
        this.session = session;
        this.journal = session.journal();
    }

    /** Refuses unless every attempt of the load can be undone, so that an undo never stops halfway. */
    public void check(LoadRecord load) throws IOException {
        Set<String> claims = new HashSet<>();
        for (long sequence : load.sequences()) {
            if (!kept(sequence).exists()) {
                throw new TarucaException(
                        ErrorCode.UNDO_EXPIRED,
                        "what load " + load.loadId() + " replaced has passed its retention and is deleted.",
                        "Load the earlier files again.");
            }
            claims.addAll(published(sequence).claims());
        }
        for (long sequence = session.head().sequence();
                sequence > load.sequences().get(0);
                sequence--) {
            Optional<Change> later = journal.change(sequence);
            if (later.isPresent()
                    && !later.get().loadId().equals(load.loadId())
                    && stands(later.get())
                    && overlap(claims, later.get().claims())) {
                String newer = later.get().loadId();
                throw new TarucaException(
                        ErrorCode.UNDO_BLOCKED,
                        "load " + newer + " has since changed what load " + load.loadId() + " wrote.",
                        "Undo " + newer + " first, or load the right file.");
            }
        }
    }

    private boolean stands(Change change) throws IOException {
        return journal.record(change.loadId())
                .filter(record -> record.sequences().contains(change.sequence()))
                .isPresent();
    }

    private static boolean overlap(Set<String> some, Set<String> others) {
        return some.stream().anyMatch(target -> Partitions.within(target, others))
                || others.stream().anyMatch(target -> Partitions.within(target, some));
    }

    public Change of(long sequence, String undoId, Committer committer) throws IOException {
        Change original = published(sequence);
        Head head = session.head();
        ImmutableChange.Builder undo = Changes.after(head, session.now())
                .loadId(undoId)
                .undoes(sequence)
                .source(Journal.donePath(sequence) + "/" + Pending.KEPT)
                .shape(requireNonNull(head.shape()));
        for (Addition addition : original.additions()) {
            if (committer.placement() == Committer.Placement.FOLDERS
                    || !addition.target().startsWith("/")) {
                undo.addRemovals(addition.target());
            }
        }
        for (int i = 0; i < original.removals().size(); i++) {
            Location aside = kept(sequence).child(String.valueOf(i));
            if (aside.exists()) {
                undo.addAdditions(
                        ImmutableAddition.of(aside.name(), original.removals().get(i), aside.fileSizes()));
            }
        }
        return undo.build();
    }

    private Location kept(long sequence) {
        return journal.done(sequence).child(Pending.KEPT);
    }

    private Change published(long sequence) throws IOException {
        return journal.change(sequence).orElseThrow(() -> Publisher.damaged(Journal.donePath(sequence)));
    }
}
