package io.taruca.common;

/** What this process may use. */
public final class Machine {
    public static final long HEAP = Runtime.getRuntime().maxMemory();

    private static final long HEAP_A_THREAD = 200L << 20;

    /** A small container on a large node sees every core, and has the memory to keep few of them busy. */
    public static final int THREADS =
            (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), HEAP / HEAP_A_THREAD));

    private Machine() {}

    /** How many of {@code wanted} threads can each take so many bytes. */
    public static int threadsFor(long bytesEach, int wanted) {
        return (int) Math.max(1, Math.min(wanted, HEAP / 2 / Math.max(1, bytesEach)));
    }
}
