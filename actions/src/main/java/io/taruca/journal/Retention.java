package io.taruca.journal;

import static java.util.Objects.requireNonNull;

import io.taruca.fs.FileInfo;
import io.taruca.fs.Location;
import io.taruca.table.Shape;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Function;

/** Deletes what can no longer be brought back, and what abandoned validations left. Records stay. */
public final class Retention {
    /** A load may wait this long for its drop, however short the retention is. */
    private static final Duration LEAST_STAGING_AGE = Duration.ofDays(7);

    private Retention() {}

    /** Spares the changes after {@code last}. */
    public static void apply(Session session, Function<Shape, Committer> committers, Duration retention, long last)
            throws IOException {
        Journal journal = session.journal();
        Head head = session.head();
        Shape shape = head.shape();
        long expired = head.expiredThrough();
        Instant limit = session.now()
                .minus(
                        shape == null || expired >= last
                                ? retention
                                : committers.apply(shape).retention(retention));
        while (expired < last && publishedBy(journal.done(expired + 1), limit)) {
            Location kept = journal.kept(++expired);
            if (kept.exists()) {
                // Undo is ruled out before any file that it needs is deleted.
                Location doomed = session.draft();
                kept.renameTo(doomed);
                committers.apply(requireNonNull(shape)).expire(doomed);
            }
        }
        if (expired > head.expiredThrough()) {
            session.save(ImmutableHead.copyOf(head).withExpiredThrough(expired));
        }
        session.sweepDrafts();
        long abandoned = abandonedBefore(session.now(), retention);
        for (String folder : Arrays.asList("staging", "rejected")) {
            for (FileInfo entry : journal.root().child(folder).list()) {
                if (entry.modifiedMillis() < abandoned) {
                    session.discard(journal.root().child(folder).child(entry.name()));
                }
            }
        }
    }

    /** What was staged or uploaded before this time, in milliseconds, is no longer awaited. */
    public static long abandonedBefore(Instant now, Duration retention) {
        return now.toEpochMilli() - Math.max(retention.toMillis(), LEAST_STAGING_AGE.toMillis());
    }

    private static boolean publishedBy(Location done, Instant limit) throws IOException {
        return JournalJson.read(done.child(Pending.PUBLISHED_AT), String.class)
                .map(time -> !Instant.parse(time).isAfter(limit))
                .orElse(true);
    }
}
