package io.taruca.catalog;

import io.taruca.journal.Head;

/**
 * Names a state of the table's files. Writing it into an entry makes the metastore event on which caches reload.
 *
 * <p>It is a SerDe parameter, because Impala lists files again only after an ALTER event that changes the storage
 * descriptor. A table that has its own log or server, and a partition that Spark adds, get it as a property.
 */
public final class Stamp {
    public static final String KEY = "taruca.change";

    private final String text;

    private Stamp(String text) {
        this.text = text;
    }

    /** With the time, so that a table which is begun anew under an old entry repeats none. */
    public static Stamp of(Head head) {
        return new Stamp(head.sequence() + "-" + head.timeMillis());
    }

    static Stamp fresh() {
        return new Stamp(String.valueOf(System.currentTimeMillis()));
    }

    /** Whether the event has been made, by an earlier run or through the other catalog. */
    public boolean isOn(TableEntry entry) {
        return text.equals(entry.property(KEY));
    }

    @Override
    public String toString() {
        return text;
    }
}
