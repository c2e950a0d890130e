package io.taruca.journal;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Changes a journal on an object store. It keeps nobody out, and so it keeps to the head that it has read: a change that
 * is resolved from that is committed only if no other has come since.
 */
public final class ObjectSession extends TableLock {
    private final Versions versions;
    private Head head;

    /** Of the change whose effects it writes. */
    private long sequence;

    ObjectSession(Journal journal, Location owner, Versions versions, Clock clock) throws IOException {
        super(journal, owner, clock);
        this.versions = versions;
        head = journal.head();
        sequence = head.sequence();
    }

    @Override
    public boolean exclusive() {
        return false;
    }

    @Override
    public Head head() {
        return head;
    }

    /** Goes on from the latest head. */
    public Head catchUp() throws IOException {
        head = journal().head();
        sequence = head.sequence();
        return head;
    }

    /** What it saves from now on outranks all that was saved before the change {@code committed}. */
    public void recordAs(long committed) {
        sequence = committed;
    }

    @Override
    public void save(Head newHead) throws IOException {
        super.save(newHead);
        head = newHead;
    }

    @Override
    public void save(Location file, Object value) throws IOException {
        versions.save(file, sequence, value);
    }

    @Override
    public void saveOnce(Location file, Object value) throws IOException {
        file.writeText(JournalJson.write(value));
    }

    @Override
    public Location withdraw(Location part) {
        return part;
    }

    /** A change that would have the next sequence number. Nothing of it is written yet. */
    public Pending propose(Change change) {
        return new Pending(this, journal().proposal(UUID.randomUUID().toString()), change);
    }

    /** Writes all that another process needs in order to finish it, should this one die after its commit. */
    public void write(Pending proposed) throws IOException {
        Change change = proposed.change();
        new OpenAttempts(journal()).begin(proposed.id(), change.loadId());
        Location source = journal().root().child(change.source());
        List<FileInfo> files = source.list();
        if (files.isEmpty()) {
            throw overtaken();
        }
        for (FileInfo file : files) {
            proposed.payload()
                    .child(file.name())
                    .writeText(source.child(file.name()).readText());
        }
        saveOnce(proposed.folder().child(Change.FILE), change);
    }

    /** Empty once it has been finished. */
    public Optional<Pending> proposal(String id) throws IOException {
        Location folder = journal().proposal(id);
        return JournalJson.read(folder.child(Change.FILE), Change.class)
                .map(change -> new Pending(this, folder, change));
    }

    /** Copies a committed change to where published ones are read. */
    public void archive(Pending committed) throws IOException {
        long number = committed.change().sequence();
        for (FileInfo file : committed.kept().list()) {
            journal()
                    .kept(number)
                    .child(file.name())
                    .writeText(committed.kept().child(file.name()).readText());
        }
        saveOnce(journal().done(number).child(Pending.PUBLISHED_AT), now().toString());
        saveOnce(journal().done(number).child(Change.FILE), committed.change());
    }

    /** Readers see nothing of a change before its commit, so none is ever left between a drop and a write. */
    @Override
    public Optional<Pending> pending() {
        return Optional.empty();
    }

    @Override
    public void checkHeld() {}

    @Override
    void checkMayCommit(Pending pending) throws IOException {
        OpenAttempts attempts = new OpenAttempts(journal());
        Change change = pending.change();
        if (!attempts.isOpen(pending.id(), change.loadId())) {
            throw overtaken();
        }
        if (change.undoes() == null
                && !attempts.isOpen(journal().root().child(change.source()).name(), change.loadId())) {
            throw Plan.damaged("load " + change.loadId());
        }
    }

    public static TarucaException overtaken() {
        return new TarucaException(
                ErrorCode.WRITE_CONFLICT,
                "another run of Taruca changed the table at the same time.",
                "Run the step again.");
    }

    @Override
    public void close() {}
}
