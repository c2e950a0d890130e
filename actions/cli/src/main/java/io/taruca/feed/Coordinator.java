package io.taruca.feed;

import static java.util.stream.Collectors.toList;

import io.taruca.deploy.Workflows;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;

/** One of Taruca's coordinators, as Oozie reported it. */
final class Coordinator {
    private final CoordinatorJob job;
    private final Properties properties;
    private final Feed feed;

    Coordinator(CoordinatorJob job) {
        this.job = job;
        this.properties = Workflows.properties(job.getConf());
        this.feed = FeedProperties.read(
                properties,
                job.getTimeZone(),
                job.getStartTime().toInstant(),
                job.getEndTime().toInstant());
    }

    String id() {
        return job.getId();
    }

    String name() {
        return job.getAppName();
    }

    String user() {
        return job.getUser();
    }

    String state() {
        return job.getStatus().toString();
    }

    Instant created() {
        return job.getCreatedTime().toInstant();
    }

    Properties properties() {
        return properties;
    }

    Feed feed() {
        return feed;
    }

    /** Oozie's runs, oldest first, without those of the days that the feed skips. */
    List<CoordinatorAction> runs() {
        return job.getActions().stream().filter(run -> !feed.skips(dayOf(run))).collect(toList());
    }

    LocalDate dayOf(CoordinatorAction run) {
        return dayOf(run.getNominalTime());
    }

    private LocalDate dayOf(Date time) {
        return time.toInstant().atZone(feed.zone()).toLocalDate();
    }

    static boolean is(CoordinatorAction run, String states) {
        return run.getStatus().toString().matches(states);
    }

    /** The runs that have not succeeded. One that an operator has had Oozie ignore is left out. */
    List<CoordinatorAction> openRuns() {
        return runs().stream()
                .filter(run -> !is(run, "SUCCEEDED|IGNORED|SKIPPED"))
                .collect(toList());
    }

    /** The days that it has come to, or has been left, and has not loaded. */
    SortedSet<LocalDate> openDays() {
        SortedSet<LocalDate> days = new TreeSet<>(feed.missedDays());
        openRuns().forEach(run -> days.add(dayOf(run)));
        return days;
    }

    /** The first day that it has not come to. */
    LocalDate nextDay() {
        return dayOf(job.getNextMaterializedTime() == null ? job.getStartTime() : job.getNextMaterializedTime());
    }

    /** The first day that it would load by itself, or would have if nobody had stopped it. */
    Optional<LocalDate> awaitedDay() {
        return Stream.concat(
                        openRuns().stream()
                                .filter(run -> !is(run, "FAILED|KILLED|TIMEDOUT"))
                                .map(this::dayOf),
                        Stream.of(nextDay()).filter(day -> !day.isAfter(feed.lastDay())))
                .findFirst();
    }

    boolean hasEnded() {
        return state().matches("SUCCEEDED|DONEWITHERROR|KILLED|FAILED|IGNORED");
    }

    int concurrency() {
        return job.getConcurrency();
    }

    /** Whether schedule or unschedule has begun to stop it. */
    boolean isHeld() {
        return concurrency() == 0;
    }

    /** Whether it has days left, and will not load them. Oozie also calls one KILLED whose every day has failed. */
    boolean isStopped() {
        return awaitedDay().isPresent() && (hasEnded() || isHeld() || state().matches(".*(SUSPENDED|PAUSED).*"));
    }

    Handover handover() {
        return new Handover(feed, nextDay(), openDays(), awaitedDay());
    }
}
