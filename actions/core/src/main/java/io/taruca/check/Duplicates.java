package io.taruca.check;

import io.taruca.spill.Origins;
import java.io.Serializable;
import java.util.Optional;
import java.util.TreeMap;

/** The rows that have a value which an earlier row has. */
public final class Duplicates implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Origins rows = new Origins();

    /** Kept for the earliest repeats, which are the ones that messages show. */
    private final TreeMap<Long, Long> firstOfValue = new TreeMap<>();

    synchronized void add(long repeat, long first) {
        rows.add(repeat);
        remember(repeat, first);
    }

    private void remember(long repeat, long first) {
        firstOfValue.put(repeat, first);
        if (firstOfValue.size() > ViolationSink.MAX_ERRORS) {
            firstOfValue.pollLastEntry();
        }
    }

    public Duplicates plus(Duplicates other) {
        rows.addAll(other.rows);
        other.firstOfValue.forEach(this::remember);
        return this;
    }

    Origins rows() {
        return rows;
    }

    Optional<Long> firstWithValueOf(long repeat) {
        return Optional.ofNullable(firstOfValue.get(repeat));
    }
}
