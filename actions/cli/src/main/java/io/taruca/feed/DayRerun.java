package io.taruca.feed;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.deploy.Oozie;
import io.taruca.deploy.Workflows;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Optional;
import java.util.Properties;
import org.apache.oozie.client.CoordinatorAction;

/**
 * Loads a day of a coordinator's feed again. Oozie reruns the days that the coordinator has. One that was an earlier
 * coordinator's gets a workflow of its own, with the same properties.
 */
public final class DayRerun {
    private final Oozie oozie;
    private final Workflows workflows;
    private final Coordinators coordinators;
    private final JobTables tables;
    private final Log log;
    private final Coordinator coordinator;
    private final LocalDate day;
    private final Optional<CoordinatorAction> run;

    public DayRerun(Oozie oozie, Settings settings, Log log, String id, LocalDate day) {
        this.oozie = oozie;
        this.workflows = new Workflows(oozie, log);
        this.coordinators = new Coordinators(oozie, log);
        this.tables = new JobTables(settings, log);
        this.log = log;
        this.coordinator = coordinators.get(id);
        this.day = day;
        this.run = coordinator.runs().stream()
                .filter(candidate -> coordinator.dayOf(candidate).equals(day))
                .findFirst();
    }

    /** Deletes no folder. Returns the id of the job that loads the day: the coordinator's, or a new workflow's. */
    public String start() throws IOException {
        refuseIfReplaced();
        if (!run.isPresent() && !isHandedOver()) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "coordinator " + coordinator.id() + " has no run for " + day + ".",
                    "'taruca status " + coordinator.id()
                            + "' lists its days. Load another with 'taruca submit --day'.");
        }
        if (run.filter(own -> Coordinator.is(own, "SUSPENDED")).isPresent()) {
            workflows.rerun(run.get().getExternalId(), Collections.emptyMap());
            return coordinator.id();
        }
        if (run.filter(own -> Coordinator.is(own, "WAITING|READY|SUBMITTED|RUNNING"))
                .isPresent()) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    day + " is still " + run.get().getStatus() + " in coordinator " + coordinator.id() + ".",
                    "It loads by itself once its flags exist. To load it again, wait until it has ended.");
        }
        Optional<JobTable> table = tables.of(coordinator.properties());
        Optional<String> earlier = table.flatMap(this::earlierLoad);
        if (run.isPresent() && !coordinator.isHeld() && actsAs(run.get(), earlier, table)) {
            String number = String.valueOf(run.get().getActionNumber());
            oozie.tell(client -> client.reRunCoord(coordinator.id(), "action", number, false, true));
            return coordinator.id();
        }
        return startWorkflow(earlier, table);
    }

    private boolean isHandedOver() {
        Feed feed = coordinator.feed();
        return feed.missedDays().contains(day)
                || (feed.days().contains(day)
                        && (day.isBefore(feed.startDay()) || feed.skippedDays().contains(day)));
    }

    private void refuseIfReplaced() throws IOException {
        if (!coordinator.isHeld()) {
            return;
        }
        Properties job = coordinator.properties();
        for (Coordinator other :
                new CurrentFeeds(coordinators.ofTable(JobTables.nameIn(job)), tables).of(tables.identity(job))) {
            if (other.name().equals(coordinator.name()) && !other.id().equals(coordinator.id())) {
                throw new TarucaException(
                        ErrorCode.USAGE,
                        "coordinator " + coordinator.id() + " has been replaced.",
                        "Run: taruca rerun " + other.id() + " --day " + day);
            }
        }
    }

    /** The load that has the day's rows, where a new load would not replace those. */
    private Optional<String> earlierLoad(JobTable table) {
        return table.definition().dropDepth() > 0
                ? Optional.empty()
                : new FeedLoads(coordinator.feed(), table.history(), true)
                        .ofInput(day)
                        .map(LoadRecord::loadId);
    }

    /** Whether Oozie's rerun would correct the {@code earlier} load, which may be a person's or another coordinator's. */
    private boolean actsAs(CoordinatorAction own, Optional<String> earlier, Optional<JobTable> table)
            throws IOException {
        return !earlier.isPresent()
                || earlier.get().equals(own.getExternalId())
                || earlier.get().equals(firstLoadOf(own.getId(), earlier.get(), table.get()));
    }

    /** Makes {@code loadId} the first load of a run that has had none. A run's later workflows act as its first load. */
    private String firstLoadOf(String runId, String loadId, JobTable table) throws IOException {
        try (TableLock lock = table.history().journal().lock(table.settings().lockTimeout(), Clock.systemUTC(), log)) {
            return lock.firstLoadOf(runId, loadId);
        }
    }

    private String startWorkflow(Optional<String> earlier, Optional<JobTable> table) throws IOException {
        Feed feed = coordinator.feed();
        boolean delivered = table.filter(known -> new FeedLoads(feed, known.history(), true).isLoaded(day))
                .isPresent();
        for (String flag : feed.flags(day)) {
            if (!delivered
                    && !tables.cluster(coordinator.properties())
                            .locateOnCluster(flag)
                            .exists()) {
                throw new TarucaException(
                        ErrorCode.INPUT_NOT_FOUND,
                        day + " waits for " + flag + ", which does not exist.",
                        "Run this again once it does.");
            }
        }
        Properties job = Workflows.forNewWorkflow(coordinator.properties());
        job.setProperty(Key.BUSINESS_DATE.toString(), day.toString());
        job.setProperty(Key.EXPECTED_VALUE.toString(), day.toString());
        if (earlier.isPresent()) {
            String runId = "again-" + earlier.get();
            firstLoadOf(runId, earlier.get(), table.get());
            job.setProperty("coordinatorAction", runId);
        }
        return workflows.start(job, feed.oneLauncher() ? Optional.of(StepName.LOAD) : Optional.empty());
    }

    /** Follows what {@link #start} has returned to its end, and throws the day's error if it has one. */
    public void await(String started) throws InterruptedException {
        if (!Status.isCoordinator(started)) {
            workflows.await(started);
            return;
        }
        String runId = run.orElseThrow(IllegalStateException::new).getId();
        for (int polls = 0; ; polls++) {
            CoordinatorAction now = oozie.ask(client -> client.getCoordActionInfo(runId));
            if (now.getExternalId() != null) {
                workflows.await(now.getExternalId());
                return;
            }
            if (!Coordinator.is(now, "WAITING|READY|SUBMITTED")) {
                throw new TarucaException(
                        ErrorCode.OOZIE_FAILED,
                        day + " is " + now.getStatus() + " in coordinator " + coordinator.id() + ".",
                        "'taruca status' says why.");
            }
            if (polls == 0) {
                log.info("Waiting for Oozie to find "
                        + String.join(" and ", coordinator.feed().flags(day)));
            }
            Thread.sleep(Workflows.POLL_MILLIS);
        }
    }
}
