package io.taruca.journal;

import io.taruca.fs.FileInfo;
import io.taruca.fs.Location;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** Deletes what can no longer be brought back, and what abandoned validations left. Records stay. */
public final class Retention {
    /** A load may wait this long for its drop, however short the retention is. */
    private static final Duration LEAST_STAGING_AGE = Duration.ofDays(7);

    private Retention() {}

    public static void apply(Session session, Committer committer, Duration retention) throws IOException {
        Journal journal = session.journal();
        Instant limit = session.now().minus(retention);
        Head head = session.head();
        long expired = head.expiredThrough();
        // The newest change is the one that has just been published.
        while (expired + 1 < head.sequence() && publishedBy(journal.done(expired + 1), limit)) {
            Location kept = journal.done(++expired).child(Pending.KEPT);
            if (kept.exists()) {
                // Undo is ruled out before any file that it needs is deleted.
                Location doomed = session.draft();
                kept.renameTo(doomed);
                committer.expire(doomed);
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
        return Journal.read(done.child(Pending.PUBLISHED_AT), String.class)
                .map(time -> !Instant.parse(time).isAfter(limit))
                .orElse(true);
    }
}
