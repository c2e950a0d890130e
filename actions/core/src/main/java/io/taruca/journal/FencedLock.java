package io.taruca.journal;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;

/**
 * The table's lock, held. Every change to the journal is a rename with one end in the owner folder, so a holder that
 * was paused past its lease finds that folder gone and can change nothing.
 */
final class FencedLock extends TableLock {
    private final Closeable held;

    FencedLock(Journal journal, Location owner, Closeable held, Clock clock) {
        super(journal, owner, clock);
        this.held = held;
    }

    @Override
    public boolean exclusive() {
        return true;
    }

    @Override
    public Head head() throws IOException {
        return JournalJson.read(owner().child(Journal.HEAD), Head.class).orElseThrow(FencedLock::lost);
    }

    @Override
    public void save(Location file, Object value) throws IOException {
        Location draft = draft();
        draft.writeText(JournalJson.write(value));
        draft.replace(file);
    }

    @Override
    public void saveOnce(Location file, Object value) throws IOException {
        save(file, value);
    }

    @Override
    public Location withdraw(Location part) throws IOException {
        Location doomed = draft();
        part.renameTo(doomed);
        return doomed;
    }

    @Override
    void checkMayCommit(Pending pending) throws IOException {
        checkHeld();
    }

    @Override
    public Optional<Pending> pending() throws IOException {
        Location folder = owner().child(Journal.PENDING);
        return JournalJson.read(folder.child(Change.FILE), Change.class)
                .map(change -> new Pending(this, folder, change));
    }

    @Override
    public void checkHeld() throws IOException {
        if (!owner().exists()) {
            throw lost();
        }
    }

    private static TarucaException lost() {
        return new TarucaException(
                        ErrorCode.LOCK_LOST,
                        "this process stalled, and another took the table's lock.",
                        "Run the step again; it will say if the other has finished this load.")
                .withEffect("It has changed nothing since.");
    }

    @Override
    public void close() throws IOException {
        try {
            held.close();
        } catch (IOException e) {
            // A lease that was lost cannot be closed, and need not be.
            if (owner().exists()) {
                throw e;
            }
        }
    }
}
