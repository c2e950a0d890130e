package io.taruca.feed;

import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** Something about a feed that needs a person. */
@Value.Immutable
@ValueStyle
public abstract class Fault {
    public enum Kind {
        STOPPED,
        FAILED,
        STUCK,
        TIMED_OUT,
        /** An earlier coordinator of the feed left the day. */
        MISSED,
        LATE,
        /** Late only for want of another feed's marker. */
        WAITING,
        BEHIND;

        /** Whether its day may yet load by itself. */
        boolean isPending() {
            return this == STUCK || this == LATE || this == WAITING;
        }

        @Override
        public String toString() {
            return Texts.lower(name()).replace('_', ' ');
        }
    }

    public abstract Kind kind();

    /** The coordinator or workflow. */
    public abstract String job();

    public abstract Optional<LocalDate> day();

    /** When it arose, if that is known. */
    public abstract Optional<Instant> time();

    public abstract String problem();

    /** A sentence that leads up to the commands. */
    public abstract String advice();

    /** Lines for a shell, to be run in this order. */
    public abstract List<String> commands();
}
