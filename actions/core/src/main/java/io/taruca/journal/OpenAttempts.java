package io.taruca.journal;

import static java.util.stream.Collectors.toCollection;

import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/**
 * The validations and commits that have written files in a table on an object store. Those lie at their final names, which
 * have the attempt's id in them. An attempt may be committed while it is open, and its files may be deleted once it is not.
 */
public final class OpenAttempts {
    private final Journal journal;
    private final Location open;
    private final Location closed;

    public OpenAttempts(Journal journal) {
        this.journal = journal;
        open = journal.root().child("open");
        closed = journal.root().child("closed");
    }

    /** Says whether an attempt is to be closed. */
    public interface Choice {
        boolean closes(String id, String loadId, Instant begun) throws IOException;
    }

    /** Call it before the attempt writes any other file. */
    void begin(String id, String loadId) throws IOException {
        mark(id, loadId).writeText("");
    }

    boolean isOpen(String id, String loadId) throws IOException {
        return mark(id, loadId).exists();
    }

    private Location mark(String id, String loadId) {
        return open.child(id + "." + loadId);
    }

    private static String idOf(FileInfo mark) {
        return StringUtils.substringBefore(mark.name(), ".");
    }

    /** Returns the ids of all that are closed and not yet forgotten. */
    public Set<String> close(Choice choice) throws IOException {
        for (FileInfo mark : open.list()) {
            if (choice.closes(
                    idOf(mark),
                    StringUtils.substringAfter(mark.name(), "."),
                    Instant.ofEpochMilli(mark.modifiedMillis()))) {
                closed.child(idOf(mark)).writeText("");
                open.child(mark.name()).delete();
            }
        }
        Set<String> ids = idsIn(closed);
        // A process may have died between the two marks.
        if (!ids.isEmpty()) {
            ids.removeAll(idsIn(open));
        }
        return ids;
    }

    /** Of those that are open, or whose files are still to be deleted. */
    public Set<String> ids() throws IOException {
        Set<String> ids = idsIn(open);
        ids.addAll(idsIn(closed));
        return ids;
    }

    private static Set<String> idsIn(Location folder) throws IOException {
        return folder.list().stream().map(OpenAttempts::idOf).collect(toCollection(TreeSet::new));
    }

    /** Deletes what the journal has of a closed attempt. */
    public void forget(String id) throws IOException {
        for (Location part : Arrays.asList(
                journal.staging(id), Plan.scratchOf(journal.staging(id)), journal.proposal(id), closed.child(id))) {
            part.delete();
        }
    }
}
