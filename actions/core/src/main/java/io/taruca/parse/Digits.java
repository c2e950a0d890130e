package io.taruca.parse;

/** Eight bytes of text in one long, the first lowest, each less the character 0. */
final class Digits {
    static final long ZEROS = 0x3030303030303030L;

    private Digits() {}

    /** Zero if all are digits. Otherwise the top bit is set in each byte that is not, and perhaps in a later one. */
    static long others(long digits) {
        return ((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L;
    }

    /** Each byte becomes the number that it and the next one spell. */
    static long pairs(long digits) {
        return digits * 10 + (digits >>> Byte.SIZE);
    }

    static long valueOf(long digits) {
        long fours = (((pairs(digits) & 0x00FF00FF00FF00FFL) * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (1 + (10_000L << 32))) >>> 32;
    }
}
