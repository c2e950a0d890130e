package io.taruca.spill;

import java.util.BitSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** A set of input rows, at a bit a row. An origin is a file's number and a line in one long, which sorts as they do. */
public final class Origins implements Stage.Result<Origins> {
    private static final long serialVersionUID = 1L;

    private static final int LINE_BITS = 40;
    /** Above these, a line's bits say how many of the lowest are a rank; see {@link #place}. */
    private static final int PLACE_BITS = 35;

    private static final int PAGE_BITS = 16;
    private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

    private final ConcurrentMap<Long, BitSet> pages = new ConcurrentHashMap<>();
    private long size;

    public static long of(int file, long line) {
        return ((long) file << LINE_BITS) | line;
    }

    public static int file(long origin) {
        return (int) (origin >>> LINE_BITS);
    }

    public static long line(long origin) {
        long place = origin & ((1L << LINE_BITS) - 1);
        return (place & ((1L << PLACE_BITS) - 1)) >>> (place >>> PLACE_BITS);
    }

    /**
     * Stands for the line of a row that may share it, as no two rows may have one origin. {@code rank} counts the line's
     * rows from 0, and fits in {@code rankBits}, which may only rise along a file. With none, it is the line itself.
     */
    public static long place(long line, long rank, int rankBits) {
        return (long) rankBits << PLACE_BITS | line << rankBits | rank;
    }

    public static boolean canPlace(long line, int rankBits) {
        return rankBits < (1 << (LINE_BITS - PLACE_BITS)) && line < (1L << (PLACE_BITS - rankBits));
    }

    public synchronized void add(long origin) {
        if (!contains(origin)) {
            pages.computeIfAbsent(origin >>> PAGE_BITS, unused -> new BitSet()).set((int) origin & IN_PAGE);
            size++;
        }
    }

    public synchronized void addAll(Origins other) {
        other.pages.forEach((number, bits) -> {
            BitSet page = pages.computeIfAbsent(number, unused -> new BitSet());
            size -= page.cardinality();
            page.or(bits);
            size += page.cardinality();
        });
    }

    @Override
    public Origins plus(Origins other) {
        addAll(other);
        return this;
    }

    public boolean contains(long origin) {
        BitSet page = pages.isEmpty() ? null : pages.get(origin >>> PAGE_BITS);
        return page != null && page.get((int) origin & IN_PAGE);
    }

    public synchronized long size() {
        return size;
    }
}
