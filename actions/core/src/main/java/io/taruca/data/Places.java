package io.taruca.data;

/**
 * Where a row is in its file, as one number that no other row has, though rows may share a line. Places sort as the
 * rows do. In a file with one row a line, a place is the line itself.
 */
public final class Places {
    public static final int BITS = 40;

    /** The bits above these say how many of the lowest are a rank. */
    private static final int LINE_AND_RANK_BITS = 35;

    private Places() {}

    /** {@code rank} counts the line's rows from 0, and fits in {@code rankBits}, which may only rise along a file. */
    public static long of(long line, long rank, int rankBits) {
        return ((long) rankBits << LINE_AND_RANK_BITS) | (line << rankBits) | rank;
    }

    public static boolean exist(long line, int rankBits) {
        return rankBits < (1 << (BITS - LINE_AND_RANK_BITS)) && line < (1L << (LINE_AND_RANK_BITS - rankBits));
    }

    public static long line(long place) {
        return (place & ((1L << LINE_AND_RANK_BITS) - 1)) >>> (place >>> LINE_AND_RANK_BITS);
    }
}
