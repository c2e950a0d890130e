package io.taruca.journal;

import io.taruca.common.Hashes;
import io.taruca.common.Log;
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

/** The right to change a journal: a {@link FencedLock}, or on an object store, which has no locks, an {@link ObjectSession}. */
public abstract class TableLock implements Closeable {
    private final Journal journal;
    private final Location owner;

    private final Clock clock;

    TableLock(Journal journal, Location owner, Clock clock) {
        this.journal = journal;
        this.owner = owner;

        this.clock = clock;
    }

    public Journal journal() {
        return journal;
    }

    /** Whether no other run of Taruca can publish while this is open. */
    public abstract boolean exclusive();

    /** The folder of the head, and of the other files that describe the table as a whole. */
    public Location owner() {
        return owner;
    }

    public Instant now() {
        return clock.instant();
    }

    public abstract Head head() throws IOException;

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
        Optional<String> first = journal.read(file, String.class);
        if (!first.isPresent()) {
            save(file, loadId);
        }
        return first.orElse(loadId);
    }

    /** Gives a file new content, which {@link Journal#read} then finds. */
    public abstract void save(Location file, Object value) throws IOException;

    /** For a file that others read by its name, and whose content would be the same whoever wrote it. */
    public abstract void saveOnce(Location file, Object value) throws IOException;

    /** A free name in the owner folder. What a killed holder leaves under one is swept by the next load. */
    public Location draft() {
        return owner.child("draft-" + UUID.randomUUID());
    }

    public void sweepDrafts() throws IOException {
        for (FileInfo entry : owner.list()) {
            if (entry.name().startsWith("draft-")) {
                owner.child(entry.name()).delete();
            }
        }
    }

    /** Takes a part of the journal out of use, as far as that can be done at once. Returns where the caller can read and then delete it. */
    public abstract Location withdraw(Location part) throws IOException;

    public void discard(Location unwanted) throws IOException {
        if (unwanted.exists()) {
            withdraw(unwanted).delete();
        }
    }

    /** The change that is between its drop and its write. */
    public abstract Optional<Pending> pending() throws IOException;

    public abstract void checkHeld() throws IOException;

    /** Fails if a commit of that change could name files that are being deleted. */
    abstract void checkMayCommit(Pending pending) throws IOException;
}
