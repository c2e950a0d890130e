package io.taruca.feed;

import io.taruca.journal.LoadRecord;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobPattern;

/** Which of a table's loads are a feed's days, whoever ran them. */
final class FeedLoads {
    /** Records are read from this long before a day is due. */
    private static final Duration EARLIEST = Duration.ofDays(7);

    private final Feed feed;
    private final LoadHistory history;
    private final boolean onlyFeed;

    /** If it is the table's {@code onlyFeed}, a load need not name it. */
    FeedLoads(Feed feed, LoadHistory history, boolean onlyFeed) {
        this.feed = feed;
        this.history = history;
        this.onlyFeed = onlyFeed;
    }

    private Stream<LoadRecord> from(LocalDate day) {
        return history.loadsSince(feed.due(day).minus(EARLIEST));
    }

    private boolean isOwn(LoadRecord load) {
        String named = Objects.toString(load.feed(), "");
        return named.equals(feed.name()) || (named.isEmpty() && onlyFeed);
    }

    Optional<LoadRecord> latest() {
        return from(feed.firstDay()).filter(this::isOwn).findFirst();
    }

    /** Those that name a later day. */
    Stream<LoadRecord> after(LocalDate day) {
        return from(day)
                .filter(load -> load.day() != null && load.day().compareTo(day.toString()) > 0)
                .filter(load -> Objects.toString(load.feed(), "").equals(feed.name()));
    }

    private Predicate<LoadRecord> isOf(LocalDate day) {
        Predicate<LoadRecord> readsIt = readsInputOf(day);
        return load -> (day.toString().equals(load.day()) && isOwn(load)) || readsIt.test(load);
    }

    /** The newest load that has published the day's input and nothing else, which a corrected file may so replace. */
    Optional<LoadRecord> ofInput(LocalDate day) {
        return from(day)
                .filter(load -> load.stage() == LoadRecord.Stage.PUBLISHED)
                .filter(readsInputOf(day))
                .findFirst();
    }

    /** This also finds the loads of the first release, which noted no day. */
    Predicate<LoadRecord> readsInputOf(LocalDate day) {
        String input = Feed.dated(feed.input(), day);
        Predicate<String> within = within(input);
        return load -> (load.day() == null
                        ? !input.equals(feed.input())
                        : day.toString().equals(load.day()))
                && (Objects.toString(load.feed(), "").isEmpty() || isOwn(load))
                && !load.inputs().isEmpty()
                && load.inputs().stream().allMatch(file -> within.test(file.uri()));
    }

    /** Whether a file is the one that {@code input} names, lies in that folder, or fits that glob. */
    static Predicate<String> within(String input) {
        String path = pathOf(input).replaceFirst("/+$", "");
        Predicate<String> named = file -> file.equals(path) || file.startsWith(path + "/");
        try {
            GlobPattern glob = new GlobPattern(path + "{,/*}");
            return uri -> named.test(pathOf(uri)) || glob.matches(pathOf(uri));
        } catch (RuntimeException notAGlob) {
            return uri -> named.test(pathOf(uri));
        }
    }

    static String pathOf(String uri) {
        return uri.replaceFirst("^[A-Za-z][\\w+.-]*:(//[^/]*)?", "");
    }

    Handover.Rows rows(LocalDate day) {
        // Most of the days that are asked about lie years ahead.
        if (!from(day).findAny().isPresent() || from(day).noneMatch(isOf(day))) {
            return Handover.Rows.NONE;
        }
        return isLoaded(day) ? Handover.Rows.LOADED : Handover.Rows.UNREGISTERED;
    }

    boolean isLoaded(LocalDate day) {
        return from(day).filter(isOf(day)).anyMatch(history::isFinished);
    }

    /** An earlier load of the day does not make up for a correction that failed. */
    boolean isLoadedSince(LocalDate day, Instant time) {
        return history.loadsSince(time).filter(isOf(day)).anyMatch(history::isFinished);
    }
}
