package io.taruca.feed;

import io.taruca.definition.TableDefinition;
import io.taruca.deploy.JobDefaults;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Properties;

/** What is wrong with a coordinator itself: it has stopped, or would load with an older release or definition. */
final class CoordinatorFaults {
    private final Coordinator coordinator;
    private final JobTables tables;
    private final Commands commands;
    private final LocalDate today;

    private CoordinatorFaults(Coordinator coordinator, JobTables tables, Commands commands, Instant now) {
        this.coordinator = coordinator;
        this.tables = tables;
        this.commands = commands;
        this.today = now.atZone(coordinator.feed().zone()).toLocalDate();
    }

    static Optional<Fault> of(Coordinator coordinator, JobTables tables, Commands commands, Instant now)
            throws IOException {
        return coordinator.awaitedDay().isPresent()
                ? new CoordinatorFaults(coordinator, tables, commands, now).find()
                : Optional.empty();
    }

    /** Whether a fault's cure gives the feed a new coordinator, which tries its open days again. */
    static boolean replacesIt(Fault fault) {
        return fault.commands().stream().anyMatch(command -> command.startsWith("taruca schedule "));
    }

    private Optional<Fault> find() throws IOException {
        Properties job = coordinator.properties();
        Optional<JobTable> table = tables.of(job);
        Feed feed = coordinator.feed();
        Optional<String> lostColumn = feed.dateColumn()
                .filter(column -> table.isPresent()
                        && table.get().definition().inputSchema().names().stream()
                                .noneMatch(column::equalsIgnoreCase));
        Feed again = lostColumn.isPresent() ? ImmutableFeed.copyOf(feed).withDateColumn(Optional.empty()) : feed;
        if (coordinator.isStopped()) {
            return fault(
                    Fault.Kind.STOPPED,
                    coordinator.hasEnded() || !coordinator.isHeld()
                            ? "Its coordinator is " + coordinator.state() + ", and loads no more days."
                            : "A schedule or unschedule has held its coordinator, and has not finished.",
                    "If the feed is over, run 'taruca unschedule'. To go on from where it stopped, run:",
                    commands.schedule(job, again, today));
        }
        if (!table.isPresent()) {
            return Optional.empty();
        }
        JobDefaults deployed = JobDefaults.read(tables.locate(job, "tarucaRoot"));
        Optional<String> outdated = lostColumn.isPresent()
                ? Optional.of("checks the day in the column " + lostColumn.get() + ", which the table no longer has")
                : outdatedBy(deployed, table.get().definition());
        if (outdated.isPresent()) {
            return fault(
                    Fault.Kind.BEHIND,
                    "Its coordinator " + outdated.get() + ".",
                    "To replace it, run:",
                    commands.schedule(job, again, today));
        }
        return deployed.compareReleaseTo(JobDefaults.ownRelease()) < 0
                ? fault(
                        Fault.Kind.BEHIND,
                        "It loads with release " + deployed.release() + ", and this is " + JobDefaults.ownRelease()
                                + ".",
                        "Its coordinator follows when you run:",
                        commands.deploy(job, deployed))
                : Optional.empty();
    }

    private Optional<String> outdatedBy(JobDefaults deployed, TableDefinition table) {
        Properties job = coordinator.properties();
        if (!deployed.noteRelease()) {
            return Optional.of("runs the workflows of an earlier release, which no deploy updates");
        }
        if (table.merged() != "1".equals(job.getProperty("daysAwaited"))) {
            return Optional.of("waits for its days " + (table.merged() ? "all at once" : "one by one")
                    + ", and this is a " + table.type() + " table");
        }
        return deployed.turnedOffBy(job).map(name -> "sets " + name + "=false, and the table now needs true");
    }

    private Optional<Fault> fault(Fault.Kind kind, String problem, String advice, String command) {
        return Optional.of(ImmutableFault.builder()
                .kind(kind)
                .job(coordinator.id())
                .problem(problem)
                .advice(advice)
                .addCommands(command)
                .build());
    }
}
