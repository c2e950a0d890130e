package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.journal.TableLock;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;

/** Publishes again after a conflict, each time from the table as it then is. */
final class Conflicts {
    /** Against other tools' writers. Runs of Taruca that have no lock go on for as long as they would wait for one. */
    private static final int MOST_TRIES = 3;

    private static final int LONGEST_PAUSE_MILLIS = 2000;

    private Conflicts() {}

    static <T> T retrying(Context context, TableLock lock, OpenTable.Locked<T> publication) throws IOException {
        long deadline = System.nanoTime() + context.settings().lockTimeout().toNanos();
        int tries = 0;
        for (int round = 1; ; round++) {
            long sequence = lock.exclusive() ? 0 : lock.head().sequence();
            try {
                return publication.run(lock);
            } catch (TarucaException e) {
                if (e.code() != ErrorCode.WRITE_CONFLICT) {
                    throw e;
                }
                if (!lock.exclusive() && lock.head().sequence() > sequence && System.nanoTime() - deadline < 0) {
                    context.log().info("Another change came first, so this one follows it.");
                    Retry.pause(ThreadLocalRandom.current().nextInt(Math.min(LONGEST_PAUSE_MILLIS, 200 * round)));
                } else if (++tries < MOST_TRIES) {
                    context.log().warn(e.problem() + " Trying again.");
                } else {
                    throw e;
                }
            }
        }
    }
}
