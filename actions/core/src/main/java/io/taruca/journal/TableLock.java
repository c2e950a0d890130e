package io.taruca.journal;

import io.taruca.common.ErrorCode;
import io.taruca.common.Hashes;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * The table's lock, held. Every change to the journal is a rename with one end in the owner folder, so a holder that
 * was paused past its lease finds that folder gone and can change nothing.
 */
public final class TableLock implements Closeable {
    private final Journal journal;
    private final Location owner;
    private final Closeable held;
    private final Clock clock;

    TableLock(Journal journal, Location owner, Closeable held, Clock clock) {
        this.journal = journal;
        this.owner = owner;
        this.held = held;
        this.clock = clock;
    }

    public Journal journal() {
        return journal;
    }

    public Location owner() {
        return owner;
    }

    public Instant now() {
        return clock.instant();
    }

    public Head head() throws IOException {
        return JournalJson.read(owner.child(Journal.HEAD), Head.class).orElseThrow(TableLock::lost);
    }

    public void save(Head head) throws IOException {
        save(owner.child(Journal.HEAD), head);
    }

    public void save(LoadRecord record) throws IOException {
        save(journal.recordFile(record.loadId()), record.edit().withUpdatedAt(now().toString()));
    }

    /** Changes a load's record, if it has one. */
    public void update(String loadId, UnaryOperator<LoadRecord> change) throws IOException {
        Optional<LoadRecord> record = journal.record(loadId);
        if (record.isPresent()) {
            save(change.apply(record.get()));
        }
    }

    /** Notes a step's state. The step has done its work, so failing to note it is only a warning. */
    public void note(String loadId, StepName step, String state, Log log) throws IOException {
        try {
            Optional<LoadRecord> record = journal.record(loadId);
            if (record.isPresent() && !record.get().is(step, state)) {
                save(record.get().withStep(step, state));
            }
        } catch (IOException e) {
            checkHeld();
            log.warn("The history could not note " + step + ": " + Texts.describe(e));
        }
    }

    /** Notes whose folder this is, unless that is known. */
    public void claim(String tableName) throws IOException {
        if (!journal.nameFile().exists()) {
            save(journal.nameFile(), tableName);
        }
    }

    /** The id that was first given for {@code runId}. */
    public String firstLoadOf(String runId, String loadId) throws IOException {
        Location file = journal.root().child("runs").child(Hashes.of(runId) + ".json");
        Optional<String> first = JournalJson.read(file, String.class);
        if (!first.isPresent()) {
            save(file, loadId);
        }
        return first.orElse(loadId);
    }

    public void save(Location file, Object value) throws IOException {
        Location draft = draft();
        draft.writeText(JournalJson.write(value));
        draft.replace(file);
    }

    /** A free name in the owner folder. What a killed holder leaves under one is swept by the next load. */
    public Location draft() {
        return owner.child("draft-" + UUID.randomUUID());
    }

    /** Deletes a part of the journal, whole or not at all. */
    public void discard(Location unwanted) throws IOException {
        if (unwanted.exists()) {
            Location doomed = draft();
            unwanted.renameTo(doomed);
            doomed.delete();
        }
    }

    public void sweepDrafts() throws IOException {
        for (FileInfo entry : owner.list()) {
            if (entry.name().startsWith("draft-")) {
                owner.child(entry.name()).delete();
            }
        }
    }

    public Optional<Pending> pending() throws IOException {
        Location folder = owner.child(Journal.PENDING);
        return JournalJson.read(folder.child(Change.FILE), Change.class)
                .map(change -> new Pending(this, folder, change));
    }

    public void checkHeld() throws IOException {
        if (!owner.exists()) {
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
            if (owner.exists()) {
                throw e;
            }
        }
    }
}
