package io.taruca.feed;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ValueStyle;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.immutables.value.Value;

/** One supplier's deliveries, as a coordinator loads them. Its paths may hold Oozie's YEAR, MONTH and DAY variables. */
@Value.Immutable
@ValueStyle
public abstract class Feed {
    /** Oozie wants an end, so a feed without one gets this many years. */
    private static final int YEARS_AHEAD = 50;

    /** Empty for a table's only feed. */
    public abstract String name();

    public abstract String input();

    public abstract String doneFlag();

    /** The further flags that each day waits for. */
    public abstract List<String> after();

    public abstract ZoneId zone();

    public abstract LocalTime time();

    public abstract Every every();

    public abstract LocalDate firstDay();

    public abstract LocalDate lastDay();

    public abstract Duration timeout();

    public abstract Optional<String> dateColumn();

    /** Whether each day runs the one-node workflow. */
    public abstract boolean oneLauncher();

    /** Where its coordinator begins. The days before it were an earlier coordinator's. */
    @Value.Default
    LocalDate startDay() {
        return firstDay();
    }

    /** The days from {@link #startDay} on that it does not load, since an earlier coordinator has dealt with them. */
    abstract Set<LocalDate> skippedDays();

    /** The days that an earlier coordinator left unloaded or unfinished, and that this one does not try again. */
    abstract Set<LocalDate> missedDays();

    /** The last day of a feed that has no end. */
    public static LocalDate farEnd(LocalDate today) {
        return today.plusYears(YEARS_AHEAD);
    }

    boolean hasEnd(LocalDate today) {
        return lastDay().isBefore(today.plusYears(YEARS_AHEAD / 2));
    }

    List<LocalDate> days() {
        return every().days(firstDay(), lastDay());
    }

    boolean skips(LocalDate day) {
        return every().leavesOut(day) || skippedDays().contains(day);
    }

    Instant due(LocalDate day) {
        return day.atTime(time()).atZone(zone()).toInstant();
    }

    /** The done-flag comes first. */
    List<String> flags(LocalDate day) {
        return Stream.concat(Stream.of(doneFlag()), after().stream())
                .map(flag -> dated(flag, day))
                .collect(toList());
    }

    static String dated(String path, LocalDate day) {
        String[] parts = day.toString().split("-", 3);
        return path.replace("${YEAR}", parts[0]).replace("${MONTH}", parts[1]).replace("${DAY}", parts[2]);
    }
}
