package io.taruca.journal;

import io.taruca.common.Texts;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;

/** The one change that has begun and not ended. Its progress is judged from its own folder alone. */
public final class Pending {
    public static final String KEPT = "old";

    public static final String PUBLISHED_AT = "published-at.json";
    private static final String UNSET = ".unset";

    /** Points of no return. Each is set by renaming a file made beforehand, which works on a full disk too. */
    public enum Mark {
        DROPPED,
        REVERTING,
        WITHDRAWN,
        PUBLISHED
    }

    private final TableLock lock;
    private final Location folder;
    private final Change change;

    Pending(TableLock lock, Location folder, Change change) {
        this.lock = lock;
        this.folder = folder;
        this.change = change;
    }

    public static Pending begin(TableLock lock, Change change) throws IOException {
        Location table = lock.journal().table();
        Location draft = lock.draft().makeFolder();
        draft.takeAccessOf(table);
        draft.child(KEPT).makeFolder().takeAccessOf(table);
        for (Mark mark : Mark.values()) {
            markFile(draft, mark).plus(UNSET).writeText("");
        }
        draft.child(Change.FILE).writeText(JournalJson.write(change));
        Location folder = lock.owner().child(Journal.PENDING);
        draft.renameTo(folder);
        lock.journal().root().sync(Collections.singleton(lock.owner().name() + "/" + Journal.PENDING));
        return new Pending(lock, folder, change);
    }

    public Change change() {
        return change;
    }

    /** Tells it from every other change of the table, and can be part of a file's name. */
    public String id() {
        return folder.objectStore() ? folder.name() : change.sequence() + "-" + change.timeMillis();
    }

    public Location folder() {
        return folder;
    }

    /** What it brings. For an undo, this is what the undone change kept. */
    public Location payload() {
        return folder.child("new");
    }

    /** What its load staged. An undo has none. */
    public Optional<Plan> plan() throws IOException {
        return JournalJson.read(payload().child(Plan.FILE), Plan.class);
    }

    /** What an undo of it will need. */
    public Location kept() {
        return folder.child(KEPT);
    }

    /** Saves a value as JSON in {@link #kept}, atomically. */
    public void keep(String name, Object value) throws IOException {
        lock.saveOnce(kept().child(name), value);
    }

    /** Saves a value as JSON in a file of the journal that outlasts the change. */
    public void save(Location file, Object value) throws IOException {
        lock.save(file, value);
    }

    /** A place to write a larger file before renaming it into {@link #kept}. */
    public Location draft() {
        return lock.draft();
    }

    /** Call it after reading the state to commit on, and before committing. */
    public void checkHeld() throws IOException {
        lock.checkMayCommit(this);
    }

    private static Location markFile(Location folder, Mark mark) {
        return folder.child(Texts.lower(mark.name()));
    }

    /** Whether it has failed, and is on its way back. */
    public boolean reverting() throws IOException {
        return has(Mark.REVERTING);
    }

    public boolean has(Mark mark) throws IOException {
        return markFile(folder, mark).exists();
    }

    public void set(Mark mark) throws IOException {
        if (!has(mark)) {
            markFile(folder, mark).plus(UNSET).renameTo(markFile(folder, mark));
            folder.sync(Collections.singleton(""));
        }
    }

    /** One level at a time: creating parents could bring back the owner folder of a holder that has lost it. */
    public void makePayloadFolder(Location inside) throws IOException {
        if (!inside.exists()) {
            if (!inside.path().equals(payload().path())) {
                makePayloadFolder(inside.parent());
            }
            inside.makeFolder();
        }
    }
}
