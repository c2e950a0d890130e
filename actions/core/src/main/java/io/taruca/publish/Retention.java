package io.taruca.publish;

import static java.util.Objects.requireNonNull;

import io.taruca.data.TableSchema;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.Journal;
import io.taruca.journal.JournalJson;
import io.taruca.journal.Pending;
import io.taruca.journal.TableLock;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/** Deletes what can no longer be brought back, and what abandoned validations left. Records stay. */
public final class Retention {
    /** A load may wait this long for its drop, however short the retention is. */
    private static final Duration LEAST_STAGING_AGE = Duration.ofDays(7);

    private Retention() {}

    /** Spares the changes after {@code last}. */
    public static void apply(
            TableLock lock,
            Publisher publisher,
            Function<TableSchema, TableOperations> operationsOf,
            Duration retention,
            long last)
            throws IOException {
        Journal journal = lock.journal();
        Head head = lock.head();
        TableSchema schema = head.schema();
        long expired = head.expiredThrough();
        Instant limit = lock.now()
                .minus(
                        schema == null || expired >= last
                                ? retention
                                : operationsOf.apply(schema).retention(retention));
        while (expired < last && publishedBy(journal.done(expired + 1), limit)) {
            if (journal.kept(++expired).exists()) {
                expire(lock, operationsOf.apply(requireNonNull(schema)), expired);
            }
        }
        if (expired > head.expiredThrough()) {
            lock.save(ImmutableHead.copyOf(head).withExpiredThrough(expired));
        }
        discardAbandoned(lock, "rejected", retention);
        publisher.sweep(retention);
    }

    static void discardAbandoned(TableLock lock, String folderName, Duration retention) throws IOException {
        Location folder = lock.journal().root().child(folderName);
        for (FileInfo entry : folder.list()) {
            if (entry.modifiedMillis() < abandonedBefore(lock.now(), retention)) {
                lock.discard(folder.child(entry.name()));
            }
        }
    }

    /** Deletes what one change kept. Undo is ruled out before any file that it needs is gone. */
    public static void expire(TableLock lock, TableOperations operations, long sequence) throws IOException {
        Location doomed = lock.withdraw(lock.journal().kept(sequence));
        operations.expire(doomed);
        doomed.delete();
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
