package io.taruca.bench;

/** How large the cases are. Times at the tiny size mean nothing. */
enum Size {
    FULL,
    TINY;

    int of(int full, int tiny) {
        return this == FULL ? full : Math.min(full, tiny);
    }
}
