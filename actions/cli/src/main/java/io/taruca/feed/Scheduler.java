package io.taruca.feed;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.deploy.Deployment;
import io.taruca.deploy.JobDefaults;
import io.taruca.deploy.Oozie;
import io.taruca.step.Context;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.oozie.client.OozieClient;

/** Gives one feed of a table its coordinator, in the place of any that it has, or takes that away. */
public final class Scheduler {
    private static final int DAYS_LISTED = 10;

    private final Context context;
    private final String name;
    private final Log log;
    private final Coordinators coordinators;
    private final JobTables tables;
    private final List<Coordinator> ofTable;

    /** {@code name} is the feed's. */
    public Scheduler(Context context, String name) throws IOException {
        this.context = context;
        this.name = name;
        this.log = context.log();
        this.coordinators = new Coordinators(new Oozie(context.settings(), log), log);
        this.tables = new JobTables(context.settings(), log);
        CurrentFeeds feeds = new CurrentFeeds(coordinators.ofTable(tableName()), tables);
        this.ofTable = feeds.of(context.table().location().uri());
        // One whose files are damaged is known by them.
        ofTable.addAll(feeds.of(new Deployment(context.settings(), log)
                .tableFile(context.definition())
                .uri()));
    }

    private String tableName() {
        return context.definition().qualifiedName();
    }

    private List<Coordinator> own() {
        return ofTable.stream()
                .filter(coordinator -> coordinator.feed().name().equals(name))
                .collect(toList());
    }

    /** The day from which the feed goes on, if it has a coordinator with days left. */
    public Optional<LocalDate> firstDay(Every every) {
        return own().stream().findFirst().flatMap(former -> former.handover().firstDay(every));
    }

    /** {@code table} has the job properties that are not the feed's. Returns the new coordinator's id. */
    public String schedule(Feed wanted, Deployment deployment, Properties table, Map<String, String> overrides)
            throws IOException, InterruptedException {
        List<Coordinator> own = own();
        if (own.size() > 1) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "this feed has several coordinators: "
                            + own.stream().map(Coordinator::id).collect(joining(", ")) + ".",
                    "Stop them with 'taruca unschedule', then schedule each input with a --feed of its own.");
        }
        own.forEach(former -> former.handover().check(wanted));
        JobDefaults.read(deployment.tableRoot()).leaveToDeploys(table, overrides);
        table.setProperty(
                OozieClient.COORDINATOR_APP_PATH,
                CoordinatorFile.of(wanted, deployment).uri());
        ZoneOffset oozieZone = coordinators.check(zone -> FeedProperties.write(table, wanted, zone));
        if (own.isEmpty()) {
            return coordinators.start(FeedProperties.write(table, wanted, oozieZone));
        }
        Coordinator former = own.get(0);
        Feed feed = takeOver(former, wanted, deployment);
        String id;
        try {
            id = coordinators.start(FeedProperties.write(table, feed, oozieZone));
        } catch (TarucaException e) {
            throw e.withEffect("The feed's coordinator " + former.id()
                    + " has been stopped, and the same command goes on from where it was.");
        }
        log.info("Replaced " + former.id() + ". "
                + feed.days().stream()
                        .filter(day -> !day.isBefore(feed.startDay()) && !feed.skips(day))
                        .findFirst()
                        .map(day -> "The feed goes on with " + day + ", and loads no day twice.")
                        .orElse("No day is left to load. To load one again, use 'taruca rerun'."));
        if (!feed.missedDays().isEmpty()) {
            log.warn("It does not try these days again, and 'taruca status' has their commands: "
                    + list(new TreeSet<>(feed.missedDays())) + ".");
        }
        return id;
    }

    /** Stops the old coordinator, and returns the feed with the days that are left. */
    private Feed takeOver(Coordinator former, Feed wanted, Deployment deployment)
            throws IOException, InterruptedException {
        Feed feed;
        try {
            Coordinator held = coordinators.hold(former);
            feed = held.handover()
                    .to(wanted, loadsOf(held.feed())::rows, context.definition().merged());
            CoordinatorFile.of(feed, deployment);
        } catch (IOException | RuntimeException e) {
            coordinators.release(former);
            throw e;
        }
        coordinators.kill(former);
        return feed;
    }

    private FeedLoads loadsOf(Feed feed) throws IOException {
        return new FeedLoads(
                feed, new LoadHistory(context.journal(), context.definition(), log), own().size() == ofTable.size());
    }

    /** Lets a load that is running finish. Returns the ids of the coordinators that it has stopped. */
    public List<String> unschedule() throws IOException, InterruptedException {
        if (own().isEmpty()) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    tableName() + " at " + context.table().location() + " has no coordinator "
                            + (name.isEmpty() ? "without a feed's name." : "for the feed " + name + "."),
                    ofTable.isEmpty()
                            ? "'taruca status' lists the feeds."
                            : ofTable.stream()
                                    .map(other -> other.feed().name())
                                    .map(other -> other.isEmpty() ? "no --feed" : "--feed " + other)
                                    .collect(joining(", or ", "Give ", ".")));
        }
        List<String> stopped = new ArrayList<>();
        for (Coordinator coordinator : own()) {
            Coordinator held = coordinators.hold(coordinator);
            coordinators.kill(held);
            CurrentFeeds.unscheduledMark(held, tables).replaceText("");
            stopped.add(held.id());
            SortedSet<LocalDate> open = held.openDays();
            open.removeIf(loadsOf(held.feed())::isLoaded);
            log.info("Stopped " + held.id() + " before " + held.nextDay() + ".");
            if (!open.isEmpty()) {
                log.warn("It has not loaded " + list(open) + ".");
            }
        }
        return stopped;
    }

    private static String list(SortedSet<LocalDate> days) {
        return days.stream().limit(DAYS_LISTED).map(LocalDate::toString).collect(joining(", "))
                + (days.size() > DAYS_LISTED ? " and " + Texts.count(days.size() - DAYS_LISTED, "later day") : "");
    }
}
