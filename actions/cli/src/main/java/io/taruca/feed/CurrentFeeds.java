package io.taruca.feed;

import io.taruca.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the coordinators that stand for a feed from those that were replaced or unscheduled. */
final class CurrentFeeds {
    private final JobTables tables;
    private final List<Coordinator> current = new ArrayList<>();

    /** {@code all} are newest first. The first release let several run for one feed, and those all count. */
    CurrentFeeds(List<Coordinator> all, JobTables tables) throws IOException {
        this.tables = tables;
        Set<List<String>> seen = new HashSet<>();
        for (Coordinator coordinator : all) {
            boolean newest = seen.add(Arrays.asList(coordinator.name(), tables.identity(coordinator.properties())));
            boolean runs = !coordinator.hasEnded() && !coordinator.isHeld();
            if (runs ? newest || coordinator.awaitedDay().isPresent() : newest && !isUnscheduled(coordinator)) {
                current.add(coordinator);
            }
        }
    }

    /** Oozie's state does not tell a feed that is over from one that was killed by mistake, so unschedule leaves this file. */
    static Location unscheduledMark(Coordinator coordinator, JobTables tables) throws IOException {
        return tables.locate(coordinator.properties(), "table").parent().child("unscheduled/" + coordinator.id());
    }

    private boolean isUnscheduled(Coordinator coordinator) throws IOException {
        return coordinator.state().equals("IGNORED")
                || (tables.of(coordinator.properties()).isPresent()
                        ? unscheduledMark(coordinator, tables).exists()
                        : coordinator.hasEnded());
    }

    List<Coordinator> all() {
        return current;
    }

    /** Those of the table that has this {@link JobTables#identity}. */
    List<Coordinator> of(String table) throws IOException {
        List<Coordinator> own = new ArrayList<>();
        for (Coordinator coordinator : current) {
            if (tables.identity(coordinator.properties()).equals(table)) {
                own.add(coordinator);
            }
        }
        return own;
    }

    /** The loads of a feed in {@code table}. */
    FeedLoads loads(Feed feed, JobTable table) throws IOException {
        boolean onlyFeed = of(table.location().uri()).stream()
                .allMatch(other -> other.feed().name().equals(feed.name()));
        return new FeedLoads(feed, table.history(), onlyFeed);
    }
}
