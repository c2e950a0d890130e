package io.taruca.journal;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Parallel;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * A table's {@code _taruca} folder. This class reads it; changes need a {@link TableLock}.
 *
 * <pre>
 * version, lock
 * owner-UUID/head.json, owner-UUID/pending/   renamed by each holder of the lock, which fences the one before
 * staging/ATTEMPT/                            validated loads
 * done/SEQUENCE/                              published changes, and in old/ what they moved aside
 * loads/ID.json                               audit records
 * table.json                                  the name of the table whose folder this is
 * files/HASH.json                             which changes appended a file of this name, size or content
 * runs/HASH.json                              which load a coordinator's day is
 * rejected/ID.csv                             what was wrong in a refused load
 * </pre>
 *
 * On an object store it has no lock, one owner folder, {@link Versions} of each file that changes, the {@link OpenAttempts},
 * and in proposed/ID/ the changes that are being committed.
 */
public final class Journal {
    public static final String FOLDER = "_taruca";
    static final String OWNER = "owner-";
    static final String HEAD = "head.json";
    static final String PENDING = "pending";
    private static final String VERSION = "1";
    private static final int READ_ATTEMPTS = 100;
    private static final int REQUESTS_AT_ONCE = 16;

    private final Location table;
    private final Location root;
    private final Versions versions = new Versions();
    private volatile boolean known;

    public Journal(Location table) {
        this.table = table;
        this.root = table.child(FOLDER);
    }

    public Location table() {
        return table;
    }

    public Location root() {
        return root;
    }

    public boolean exists() throws IOException {
        if (known) {
            return true;
        }
        if (!root.exists()) {
            return false;
        }
        String version = root.child("version").readText().trim();
        if (!version.equals(VERSION)) {
            throw new TarucaException(
                    ErrorCode.JOURNAL_VERSION,
                    root + " has format " + Texts.quote(version) + ", and this release reads " + VERSION + ".",
                    "Use the release of Taruca that wrote it, or a later one.");
        }
        // There, each question is a request.
        known = root.objectStore();
        return true;
    }

    /** Built aside and renamed into place, so that there is never more than one owner folder. */
    public void create() throws IOException {
        if (exists()) {
            return;
        }
        if (root.objectStore()) {
            root.child("version").writeText(VERSION + "\n");
            return;
        }
        Location draft =
                table.makeFolders().child("_taruca-" + UUID.randomUUID()).makeFoldersLike(table);
        try {
            for (String folder : Arrays.asList(OWNER + "0", "staging", "done", "loads", "files", "runs", "rejected")) {
                draft.child(folder).makeFoldersLike(table);
            }
            draft.child("version").writeText(VERSION + "\n");
            draft.child("lock").writeText("");
            draft.child("lock").takeAccessOf(table);
            draft.child(OWNER + "0").child(HEAD).writeText(JournalJson.write(emptyHead()));
            draft.sync(Collections.singleton(OWNER + "0"));
            draft.renameTo(root);
            table.root().sync(Collections.singleton(table.path().substring(1)));
        } catch (IOException e) {
            draft.delete();
            if (!exists()) {
                throw e;
            }
        }
    }

    private static Head emptyHead() {
        return ImmutableHead.builder()
                .sequence(0)
                .timeMillis(0)
                .expiredThrough(0)
                .build();
    }

    public TableLock lock(Duration limit, Clock clock, Log log) throws IOException {
        create();
        if (root.objectStore()) {
            return new ObjectSession(this, onlyOwner(), versions, clock);
        }
        Closeable held = root.child("lock").lock(limit, log);
        try {
            Location owner = root.child(OWNER + UUID.randomUUID());
            owner().orElseThrow(this::ownerMissing).renameTo(owner);
            return new FencedLock(this, owner, held, clock);
        } catch (Throwable e) {
            held.close();
            throw e;
        }
    }

    /** Fails unless this user could take the lock. It fences nobody, and does not wait for a holder. */
    public void checkLockable(Log log) throws IOException {
        try {
            root.child("lock").lock(Duration.ZERO, log).close();
        } catch (TarucaException e) {
            if (e.code() != ErrorCode.LOCK_TIMEOUT) {
                throw e;
            }
        }
    }

    private Optional<Location> owner() throws IOException {
        return root.list().stream()
                .map(FileInfo::name)
                .filter(name -> name.startsWith(OWNER))
                .findFirst()
                .map(root::child);
    }

    private Location onlyOwner() {
        return root.child(OWNER + "0");
    }

    private IOException ownerMissing() {
        return new FileNotFoundException(root + " has lost its " + OWNER + " folder");
    }

    public Head head() throws IOException {
        if (!exists()) {
            return emptyHead();
        }
        Optional<Head> head = readOwned(HEAD, Head.class);
        return root.objectStore() ? head.orElseGet(Journal::emptyHead) : head.orElseThrow(this::ownerMissing);
    }

    /** The change that is between its drop and its write. */
    public Optional<Change> pendingChange() throws IOException {
        return !root.objectStore() && exists()
                ? readOwned(PENDING + "/" + Change.FILE, Change.class)
                : Optional.empty();
    }

    /** What {@link TableLock#save} has last written there. */
    public <T> Optional<T> read(Location file, Class<T> type) throws IOException {
        return root.objectStore() ? versions.read(file, type) : JournalJson.read(file, type);
    }

    /** Without the lock, the owner folder may be renamed at any moment. */
    public <T> Optional<T> readOwned(String path, Class<T> type) throws IOException {
        if (root.objectStore()) {
            return read(onlyOwner().child(path), type);
        }
        for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
            Optional<Location> owner = owner();
            if (owner.isPresent()) {
                Optional<T> found = JournalJson.read(owner.get().child(path), type);
                if (found.isPresent() || owner.get().exists()) {
                    return found;
                }
            }
        }
        throw ownerMissing();
    }

    /** Holds the name of the table that has published here. */
    public Location nameFile() {
        return root.child("table.json");
    }

    Location recordFile(String loadId) {
        return root.child("loads").child(loadId + ".json");
    }

    public Optional<LoadRecord> record(String loadId) throws IOException {
        return read(recordFile(loadId), LoadRecord.class);
    }

    /** Each is named for its load, and has the time of that record's last change. */
    public List<FileInfo> recordFiles() throws IOException {
        return root.objectStore()
                ? Versions.list(root.child("loads"))
                : root.child("loads").list();
    }

    /** Oldest first. */
    public List<LoadRecord> records() throws IOException {
        List<LoadRecord> records = Collections.synchronizedList(new ArrayList<>());
        Parallel.forEach(
                exists() ? recordFiles() : Collections.<FileInfo>emptyList(),
                root.objectStore() ? REQUESTS_AT_ONCE : 1,
                file -> read(root.child("loads").child(file.name()), LoadRecord.class)
                        .ifPresent(records::add));
        records.sort(Comparator.comparing(record -> Instant.parse(record.startedAt())));
        return records;
    }

    public static String stagingPath(String attempt) {
        return "staging/" + attempt;
    }

    public Location staging(String attempt) {
        return root.child(stagingPath(attempt));
    }

    /** The staging folder of a new attempt. It is not made yet. */
    public Location newStaging(String loadId) throws IOException {
        create();
        String attempt = UUID.randomUUID().toString();
        if (root.objectStore()) {
            new OpenAttempts(this).begin(attempt, loadId);
        }
        return staging(attempt);
    }

    Location proposal(String id) {
        return root.child("proposed").child(id);
    }

    public Optional<Plan> plan(String attempt) throws IOException {
        return JournalJson.read(staging(attempt).child(Plan.FILE), Plan.class);
    }

    public Location rejectedRows(String loadId) {
        return root.child("rejected").child(loadId + ".csv");
    }

    public static String donePath(long sequence) {
        return String.format(Locale.ROOT, "done/%010d", sequence);
    }

    public Location done(long sequence) {
        return root.child(donePath(sequence));
    }

    /** Empty where a revert used the number up. */
    public Optional<Change> change(long sequence) throws IOException {
        return JournalJson.read(done(sequence).child(Change.FILE), Change.class);
    }

    /** What a published change replaced, until its retention has passed. */
    public Location kept(long sequence) {
        return done(sequence).child(Pending.KEPT);
    }

    /** A load's changes that have not been undone, oldest first. */
    public List<Change> attemptsOf(String loadId) throws IOException {
        List<Change> attempts = new ArrayList<>();
        for (long sequence : record(loadId).map(LoadRecord::sequences).orElse(Collections.emptyList())) {
            // A load that was killed at its very end has its record ahead of its change.
            change(sequence).ifPresent(attempts::add);
        }
        return attempts;
    }

    /** Among the changes after {@code after} and up to {@code last}, the newest wanted one that has not been undone. */
    public Optional<Change> newestStanding(long after, long last, Predicate<Change> wanted) throws IOException {
        for (long sequence = last; sequence > after; sequence--) {
            Optional<Change> change = change(sequence).filter(wanted);
            if (change.isPresent() && stands(change.get())) {
                return change;
            }
        }
        return Optional.empty();
    }

    /** False for an undo, and for what it took back. */
    public boolean stands(Change change) throws IOException {
        return record(change.loadId())
                .filter(record -> record.sequences().contains(change.sequence()))
                .isPresent();
    }
}
