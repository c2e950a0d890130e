package io.taruca.feed;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.Log;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.deploy.Oozie;
import io.taruca.deploy.Workflows;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.oozie.client.WorkflowJob;

/** Every feed on one Oozie server, whoever runs it. Oozie says what has gone wrong, and each table's history what is cured. */
public final class Overview {
    private static final String TARUCAS = "text=taruca-";
    private static final String WORKFLOW_NAME = "^taruca-(load|step)-";
    private static final String UNFINISHED = ";status=KILLED;status=FAILED;status=SUSPENDED;status=RUNNING";
    /** A table without a coordinator is listed this long after its last workflow. Oozie keeps a coordinator's for good. */
    private static final Duration LISTED_FOR = Duration.ofDays(31);

    private final Survey survey;
    private final Oozie oozie;
    private final JobTables tables;
    private final Coordinators coordinators;
    private final Optional<Duration> since;

    /**
     * @param toReachOozie the options that a printed command needs to find the same server
     * @param since leaves out what failed or timed out longer ago
     */
    public Overview(Settings settings, Log log, List<String> toReachOozie, Optional<Duration> since, Instant now)
            throws IOException {
        this.oozie = new Oozie(settings, log);
        this.tables = new JobTables(settings, log);
        this.coordinators = new Coordinators(oozie, log);
        this.since = since;
        this.survey = ImmutableSurvey.of(oozie, tables, new Commands(toReachOozie, oozie.url(), tables), now);
    }

    /** By name, but each after the feeds that it waits for, so that the cures can be run from first to last. */
    public List<FeedStatus> read() throws IOException {
        tables.warmUp();
        List<Coordinator> all = coordinators.all();
        Calls.each(all, coordinator -> tables.of(coordinator.properties()));
        CurrentFeeds feeds = new CurrentFeeds(all, tables);
        Dependencies dependencies = new Dependencies(feeds.all(), tables);
        List<FeedStatus> statuses =
                Calls.each(feeds.all(), coordinator -> Optional.of(statusOf(coordinator, feeds, dependencies)));
        for (FeedStatus submitted : Calls.each(workflowsToRead(all, statuses), this::statusOfWorkflow)) {
            add(submitted, statuses);
        }
        Map<String, Integer> depths = new HashMap<>();
        feeds.all().forEach(coordinator -> depths.put(coordinator.id(), dependencies.depth(coordinator)));
        statuses.sort(Comparator.comparing((FeedStatus status) -> depths.getOrDefault(status.job(), 0))
                .thenComparing(FeedStatus::table)
                .thenComparing(FeedStatus::name));
        return statuses;
    }

    /** A feed that is listed already only gets the other's faults. */
    private static void add(FeedStatus other, List<FeedStatus> statuses) {
        for (int i = 0; i < statuses.size(); i++) {
            FeedStatus known = statuses.get(i);
            if (known.identity().equals(other.identity()) && known.name().equals(other.name())) {
                statuses.set(
                        i,
                        ImmutableFeedStatus.builder()
                                .from(known)
                                .addAllFaults(other.faults())
                                .build());
                return;
            }
        }
        statuses.add(other);
    }

    private FeedStatus statusOf(Coordinator coordinator, CurrentFeeds feeds, Dependencies dependencies)
            throws IOException {
        Optional<JobTable> table = tables.of(coordinator.properties());
        Optional<FeedLoads> loads =
                table.isPresent() ? Optional.of(feeds.loads(coordinator.feed(), table.get())) : Optional.empty();
        List<Fault> faults = new DayFaults(coordinator, loads, dependencies, survey).find();
        faults.removeIf(fault -> !isShown(fault));
        if (table.filter(JobTable::wantsDaysInOrder).isPresent()) {
            faults = new DaysInOrder(coordinator, table.get(), loads.get(), survey).cure(faults);
        }
        Optional<Fault> own = CoordinatorFaults.of(coordinator, tables, survey.commands(), survey.now());
        if (own.filter(CoordinatorFaults::replacesIt).isPresent()) {
            faults.replaceAll(fault -> fault.kind() == Fault.Kind.STUCK
                    ? fault
                    : ImmutableFault.copyOf(fault)
                            .withAdvice("The feed's new coordinator takes this day over.")
                            .withCommands());
        }
        if (own.isPresent()) {
            faults.add(0, own.get());
        }
        // A new schedule would wait for a stuck workflow.
        faults.sort(Comparator.comparing(fault -> fault.kind() != Fault.Kind.STUCK));
        return ImmutableFeedStatus.builder()
                .table(JobTables.nameIn(coordinator.properties()))
                .name(coordinator.feed().name())
                .identity(tables.identity(coordinator.properties()))
                .user(coordinator.user())
                .job(coordinator.id())
                .schedule(coordinator.feed())
                .ended(!coordinator.awaitedDay().isPresent())
                .loading(coordinator.openRuns().stream()
                        .filter(run -> Coordinator.is(run, "RUNNING|SUBMITTED"))
                        .map(coordinator::dayOf)
                        .findFirst())
                .lastLoad(loads.flatMap(FeedLoads::latest))
                .faults(faults)
                .build();
    }

    private boolean isShown(Fault fault) {
        return fault.kind().isPending() || fault.time().filter(this::isRecent).isPresent();
    }

    private boolean isRecent(Instant time) {
        return since.map(limit -> Duration.between(time, survey.now()).compareTo(limit) <= 0)
                .orElse(true);
    }

    /** Of the workflows that no coordinator of Taruca's started: those that failed or are stuck, and the newest of each other table. */
    private List<String> workflowsToRead(List<Coordinator> all, List<FeedStatus> scheduled) {
        Set<String> parents = all.stream().map(Coordinator::id).collect(toSet());
        Set<List<String>> listed = scheduled.stream()
                .map(status -> Arrays.asList(status.user(), status.table()))
                .collect(toCollection(HashSet::new));
        Set<String> ids = new LinkedHashSet<>();
        Duration listedFor =
                since.filter(limit -> limit.compareTo(LISTED_FOR) < 0).orElse(LISTED_FOR);
        for (WorkflowJob job : workflows(";startcreatedtime=-" + (listedFor.toMinutes() + 1) + "m", parents)) {
            String table = StringUtils.substringBefore(job.getAppName().replaceFirst(WORKFLOW_NAME, ""), "-");
            if (listed.add(Arrays.asList(job.getUser(), table))) {
                ids.add(job.getId());
            }
        }
        workflows(UNFINISHED, parents).stream()
                .filter(job -> Workflows.hasFailed(job)
                        ? isRecent(job.getLastModifiedTime().toInstant())
                        : StuckWorkflow.is(job, survey.now()))
                .forEach(job -> ids.add(job.getId()));
        return new ArrayList<>(ids);
    }

    /** Newest first, without those that one of the {@code parents} started. */
    private List<WorkflowJob> workflows(String filter, Set<String> parents) {
        return oozie.askAll((client, length) -> client.getJobsInfo(TARUCAS + filter, 1, length)).stream()
                .filter(job -> !parents.contains(StringUtils.substringBefore(job.getParentId(), "@")))
                .filter(job -> job.getAppName().matches(WORKFLOW_NAME + ".*"))
                .collect(toList());
    }

    private Optional<FeedStatus> statusOfWorkflow(String id) throws IOException {
        Optional<WorkflowJob> found = oozie.find(client -> client.getJobInfo(id));
        if (!found.isPresent()) {
            return Optional.empty();
        }
        WorkflowJob workflow = found.get();
        Properties job = Workflows.properties(workflow.getConf());
        ImmutableFeedStatus.Builder status = ImmutableFeedStatus.builder()
                .table(JobTables.nameIn(job))
                .name(FeedProperties.nameIn(job))
                .identity(tables.identity(job))
                .user(workflow.getUser())
                .job(workflow.getId())
                .ended(false)
                .lastLoad(tables.of(job)
                        .flatMap(table -> table.history()
                                .loadsSince(Instant.EPOCH)
                                .filter(load -> Objects.toString(load.feed(), "")
                                        .equals(job.getProperty(Key.FEED.toString(), "")))
                                .findFirst()));
        new WorkflowFaults(workflow, job, survey).find().filter(this::isShown).ifPresent(status::addFaults);
        return Optional.of(status.build());
    }
}
