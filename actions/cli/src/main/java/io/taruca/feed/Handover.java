package io.taruca.feed;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/** Which days a feed's new coordinator takes over from its old one: all that are not loaded, and no other. */
final class Handover {
    /** What a table's journal has of a day. */
    enum Rows {
        NONE,
        /** They are in the table, and a catalog may not show them. */
        UNREGISTERED,
        LOADED
    }

    private final Feed former;
    private final LocalDate nextDay;
    private final TreeSet<LocalDate> open;
    private final Optional<LocalDate> awaited;

    /**
     * @param nextDay the first day that the old coordinator has not come to
     * @param open the days before that which it has not loaded
     * @param awaited the first day that it would still load by itself
     */
    Handover(Feed former, LocalDate nextDay, Set<LocalDate> open, Optional<LocalDate> awaited) {
        this.former = former;
        this.nextDay = nextDay;
        this.open = new TreeSet<>(open);
        this.awaited = awaited;
    }

    /** Months and days do not match up, so a change between them starts anew. */
    private boolean continues(Every every) {
        return (every == Every.MONTH) == (former.every() == Every.MONTH);
    }

    /** The first day of a feed that is scheduled again without one. */
    Optional<LocalDate> firstDay(Every every) {
        return awaited.filter(day -> continues(every)).map(day -> former.firstDay());
    }

    /** Refuses a range that would stop the feed or leave a gap in it, which is for unschedule to do. */
    void check(Feed wanted) {
        if (!awaited.isPresent()) {
            return;
        }
        Every every = wanted.every();
        LocalDate day = awaited.get();
        if (continues(every) && every.period(wanted.firstDay()).isAfter(day)) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "the feed's coordinator has yet to load " + day + ", which is before --from.",
                    "Leave out --from. To give up the days before it, run 'taruca unschedule' first.");
        }
        LocalDate reached = former.every() == Every.MONTH ? nextDay.minusMonths(1) : nextDay.minusDays(1);
        if (nextDay.isAfter(former.firstDay())
                && wanted.lastDay().isBefore(former.every().period(reached))) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "the feed's coordinator has come to " + reached + ", and one that ends on " + wanted.lastDay()
                            + " would take its place.",
                    "To load earlier days and go on, leave out --until. To stop the feed, run 'taruca unschedule'.");
        }
    }

    /** {@code inOrder} is for a table that takes no day after a later one. */
    Feed to(Feed wanted, Function<LocalDate, Rows> journal, boolean inOrder) {
        Every every = wanted.every();
        Function<LocalDate, LocalDate> period = continues(every) ? every::period : Function.identity();
        Set<LocalDate> published =
                open.stream().filter(day -> journal.apply(day) != Rows.NONE).collect(toSet());
        Set<LocalDate> settled = former.days().stream()
                .filter(day -> day.isBefore(nextDay) || former.skippedDays().contains(day))
                .filter(day -> !open.contains(day) || published.contains(day))
                .filter(day -> continues(every))
                .map(period)
                .collect(toSet());
        Predicate<LocalDate> owed =
                day -> !every.leavesOut(day) && !settled.contains(period.apply(day)) && journal.apply(day) == Rows.NONE;

        List<LocalDate> days = wanted.days();
        TreeSet<LocalDate> toLoad = new TreeSet<>(days.stream().filter(owed).collect(toList()));
        Set<LocalDate> missed = new TreeSet<>();
        if (inOrder) {
            days.stream()
                    .filter(day -> !toLoad.contains(day) && !every.leavesOut(day) && !isWeekendOfFormer(day))
                    .max(LocalDate::compareTo)
                    .ifPresent(latest -> missed.addAll(toLoad.headSet(latest)));
            toLoad.removeAll(missed);
        }
        Set<LocalDate> covered = days.stream().map(period).collect(toSet());
        for (LocalDate day : open) {
            boolean givenUp = !covered.contains(period.apply(day)) && !every.leavesOut(day);
            if (published.contains(day) ? journal.apply(day) == Rows.UNREGISTERED : givenUp) {
                missed.add(day);
            }
        }

        int start = toLoad.isEmpty() ? days.size() - 1 : days.indexOf(toLoad.first());
        // Oozie counts months from the start, so a start on 28 February would lose the 31st for good.
        while (every == Every.MONTH
                && days.get(start).getDayOfMonth() != wanted.firstDay().getDayOfMonth()) {
            start--;
        }
        return ImmutableFeed.copyOf(wanted)
                .withStartDay(days.get(start))
                .withSkippedDays(days.subList(start, days.size()).stream()
                        .filter(day -> !toLoad.contains(day) && !every.leavesOut(day))
                        .collect(toList()))
                .withMissedDays(missed);
    }

    private boolean isWeekendOfFormer(LocalDate day) {
        return day.isBefore(nextDay) && former.every().leavesOut(day);
    }
}
