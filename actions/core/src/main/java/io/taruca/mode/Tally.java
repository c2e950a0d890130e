package io.taruca.mode;

import io.taruca.engine.WrittenFiles;
import io.taruca.spill.Origins;
import io.taruca.spill.Stage;
import java.util.Arrays;
import java.util.TreeMap;
import java.util.TreeSet;

/** What some of a merge's jobs have done. */
final class Tally implements Stage.Result<Tally> {
    private static final long serialVersionUID = 1L;

    private final long[] outcomes = new long[Outcome.values().length];
    /** The partitions in which the input has rows. */
    final TreeSet<String> reached = new TreeSet<>();
    /** The partitions in which a stored row changes. */
    final TreeSet<String> changed = new TreeSet<>();
    /** The positions of stored rows whose keys the input has in an excluded row. */
    final Origins spared = new Origins();
    /** The rows in each stored file that has been rewritten, by its number. */
    final TreeMap<Integer, Long> rewritten = new TreeMap<>();

    final WrittenFiles written = new WrittenFiles();

    void count(Outcome outcome) {
        outcomes[outcome.ordinal()]++;
    }

    long of(Outcome outcome) {
        return outcomes[outcome.ordinal()];
    }

    @Override
    public Tally plus(Tally other) {
        Arrays.setAll(outcomes, i -> outcomes[i] + other.outcomes[i]);
        reached.addAll(other.reached);
        changed.addAll(other.changed);
        spared.addAll(other.spared);
        rewritten.putAll(other.rewritten);
        written.plus(other.written);
        return this;
    }
}
