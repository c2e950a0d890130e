package io.taruca.mode;

/** What a merge does with one key. */
enum Outcome {
    INSERTED,
    UPDATED,
    DELETED,
    UNCHANGED,
    IGNORED,
    /** A stored row stays as it is, and the input has no row for it that counts. */
    KEPT;

    boolean changesARow() {
        return this == INSERTED || this == UPDATED || this == DELETED;
    }
}
