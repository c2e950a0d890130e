package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;

/** A hidden folder in which a check tries things. Closing it deletes it. */
public final class Scratch implements Closeable {
    private static final String PREFIX = ".taruca-check-";
    /** No check runs for so long, so one that is older was killed. */
    private static final Duration ABANDONED = Duration.ofDays(1);

    private final Location folder;

    /** Made in {@code wanted}, or in the nearest folder above it that exists. {@code checkId} is the same in a trial's launchers. */
    public Scratch(Location wanted, String checkId) throws IOException {
        Location existing = placeFor(wanted);
        try {
            folder = existing.child(PREFIX + checkId + "-"
                            + UUID.randomUUID().toString().substring(0, 8))
                    .makeFolder();
            if (folder.objectStore()) {
                folder.child("trial").writeText("");
            }
        } catch (IOException e) {
            throw new TarucaException(
                    ErrorCode.STORAGE_FAILED,
                    "cannot write in " + existing + ": " + Texts.describe(e),
                    "Have " + wanted
                            + " created with this user as its owner, or with write access for one of its groups.",
                    e);
        }
    }

    private static Location placeFor(Location wanted) throws IOException {
        return wanted.objectStore() ? wanted : wanted.nearestExisting();
    }

    public static boolean is(Location folder) {
        return folder.name().startsWith(PREFIX);
    }

    /** Deletes what this check's killed launchers have left for {@code wanted}, and what killed checks left long ago. */
    public static void sweep(Location wanted, String checkId) throws IOException {
        Location existing = placeFor(wanted);
        for (FileInfo entry : existing.list()) {
            Location folder = existing.child(entry.name());
            boolean abandoned = System.currentTimeMillis() - entry.modifiedMillis() > ABANDONED.toMillis();
            if (is(folder) && (abandoned || entry.name().startsWith(PREFIX + checkId + "-"))) {
                folder.delete();
            }
        }
    }

    public Location folder() {
        return folder;
    }

    @Override
    public void close() throws IOException {
        folder.delete();
    }
}
