package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import org.apache.commons.io.input.ProxyInputStream;

/** Refuses compressed input that is built to fill a disk or the memory. */
public final class ExpansionLimit {
    /** Exports shrink 3 to 30 times, and fixed-width ones of mostly spaces up to 200. */
    public static final int MOST_RATIO = 300;

    /** Up to this size, any ratio is allowed. */
    public static final long FLOOR_BYTES = 128L << 20;

    public static final int MOST_ENTRIES = 100_000;

    static final String PAST_THE_RATIO = "expands to over " + MOST_RATIO + " times its size, which is the limit above "
            + (FLOOR_BYTES >> 20) + " MB";

    private final String name;
    private final long floor;

    /** {@code name} is the file's, for the error. */
    public ExpansionLimit(String name) {
        this(name, 1);
    }

    /** For one of an archive's entries, which share the floor. */
    ExpansionLimit(String name, double share) {
        this.name = name;
        this.floor = (long) (FLOOR_BYTES * share);
    }

    public void checkSize(long packed, long expanded) {
        if (isPast(packed, expanded)) {
            throw refusal(PAST_THE_RATIO);
        }
    }

    boolean isPast(long packed, long expanded) {
        return expanded > floor && expanded / MOST_RATIO > packed;
    }

    public void checkEntries(long entries) {
        if (entries > MOST_ENTRIES) {
            throw refusal("has more than the limit of " + Texts.count(MOST_ENTRIES, "file") + " and folders");
        }
    }

    /** Checks what is read from {@code expanded} against the packed bytes that it has taken so far. */
    public InputStream watch(InputStream expanded, LongSupplier packed) {
        return new ProxyInputStream(expanded) {
            private long count;

            @Override
            protected void afterRead(int bytes) throws IOException {
                count += Math.max(0, bytes);
                checkSize(packed.getAsLong(), count);
            }
        };
    }

    TarucaException refusal(String problem) {
        return new TarucaException(
                ErrorCode.LIMIT_EXCEEDED,
                name + " " + problem + ".",
                "If you trust it, unpack it and load what it holds.");
    }
}
