package io.taruca.feed;

import static java.util.stream.Collectors.joining;

import io.taruca.common.Texts;
import io.taruca.deploy.Workflows;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.WorkflowJob;

/** The days of one coordinator that failed, timed out, or are stuck or late, and that nobody has loaded since. */
final class DayFaults {
    /** How long a day may wait before it is late. */
    private static final Duration GRACE = Duration.ofHours(1);

    private final Coordinator coordinator;
    private final Optional<FeedLoads> loads;
    private final Dependencies dependencies;
    private final Survey survey;

    /** Without {@code loads}, only Oozie's word counts. */
    DayFaults(Coordinator coordinator, Optional<FeedLoads> loads, Dependencies dependencies, Survey survey) {
        this.coordinator = coordinator;
        this.loads = loads;
        this.dependencies = dependencies;
        this.survey = survey;
    }

    /** Earliest day first. */
    List<Fault> find() {
        List<Fault> faults = new ArrayList<>();
        for (LocalDate day : coordinator.feed().missedDays()) {
            if (!isLoaded(day)) {
                faults.add(unloaded(
                        Fault.Kind.MISSED, day, coordinator.feed().due(day), "An earlier coordinator left it"));
            }
        }
        for (CoordinatorAction run : coordinator.openRuns()) {
            of(run, coordinator.dayOf(run)).ifPresent(faults::add);
        }
        faults.sort(Comparator.comparing(fault -> fault.day().orElse(LocalDate.MIN)));
        return faults;
    }

    private boolean isLoaded(LocalDate day) {
        return loads.filter(known -> known.isLoaded(day)).isPresent();
    }

    private Optional<Fault> of(CoordinatorAction run, LocalDate day) {
        Instant changed = run.getLastModifiedTime().toInstant();
        boolean failed = Coordinator.is(run, "FAILED|KILLED|SUSPENDED");
        if (failed && run.getExternalId() != null) {
            return failed(run.getExternalId(), day, changed);
        }
        if (Coordinator.is(run, "RUNNING") && run.getExternalId() != null) {
            return survey.oozie()
                    .find(client -> client.getJobInfo(run.getExternalId()))
                    .flatMap(workflow -> StuckWorkflow.faultOf(workflow, Optional.of(day), survey));
        }
        Instant due = run.getNominalTime().toInstant();
        boolean overdue = Coordinator.is(run, "WAITING") && survey.now().isAfter(due.plus(GRACE));
        if (!(failed || overdue || Coordinator.is(run, "TIMEDOUT")) || isLoaded(day)) {
            return Optional.empty();
        }
        if (overdue) {
            return late(day, due);
        }
        if (Coordinator.is(run, "FAILED")) {
            String reason = Texts.oneLine(Objects.toString(run.getErrorMessage(), ""));
            return Optional.of(
                    failure(coordinator.id(), day, changed, "Oozie could not start its workflow. " + reason));
        }
        if (failed) {
            // A coordinator that is killed kills each day that waits, and is one fault.
            return coordinator.isStopped()
                    ? Optional.empty()
                    : Optional.of(unloaded(Fault.Kind.FAILED, day, changed, "It was killed before it started"));
        }
        return Optional.of(unloaded(Fault.Kind.TIMED_OUT, day, changed, "Oozie has stopped waiting"));
    }

    private Optional<Fault> failed(String id, LocalDate day, Instant changed) {
        Optional<WorkflowJob> workflow = survey.oozie().find(client -> client.getJobInfo(id));
        Instant started = workflow.map(Workflows::loadsFrom).orElse(changed);
        if (workflow.filter(job -> !Workflows.hasFailed(job)).isPresent()
                || loads.filter(known -> known.isLoadedSince(day, started)).isPresent()) {
            return Optional.empty();
        }
        return Optional.of(failure(
                id, day, changed, workflow.map(Workflows::describeFailure).orElse("Oozie has purged its workflow.")));
    }

    private Fault failure(String job, LocalDate day, Instant time, String problem) {
        return fault(Fault.Kind.FAILED, day, time)
                .job(job)
                .problem(problem)
                .advice("When the cause is gone, run:")
                .addCommands(rerun(day))
                .build();
    }

    private Fault unloaded(Fault.Kind kind, LocalDate day, Instant time, String what) {
        List<String> missing = missingFlags(day);
        return fault(kind, day, time)
                .problem(what
                        + (missing.isEmpty() ? ", and its flags are there now." : ". It lacks " + list(missing) + "."))
                .advice(missing.isEmpty() ? "To load it, run:" : "When that has come, run:")
                .addCommands(rerun(day))
                .build();
    }

    private Optional<Fault> late(LocalDate day, Instant due) {
        List<String> missing = missingFlags(day);
        if (missing.isEmpty()) {
            return Optional.empty();
        }
        boolean blocked =
                missing.stream().allMatch(flag -> dependencies.writerOf(flag).isPresent());
        ImmutableFault.Builder fault = fault(blocked ? Fault.Kind.WAITING : Fault.Kind.LATE, day, due)
                .problem("It waits for " + list(missing) + ".");
        String doneFlag = coordinator.feed().flags(day).get(0);
        if (!missing.contains(doneFlag) || dependencies.writerOf(doneFlag).isPresent()) {
            return Optional.of(
                    fault.advice("It loads by itself when that has come.").build());
        }
        return Optional.of(fault.advice("It loads by itself when that has come. If "
                        + Feed.dated(coordinator.feed().input(), day)
                        + " is complete and only the flag is missing, run:")
                .addCommands(Commands.touch(doneFlag))
                .build());
    }

    /** Oozie looks no further than the first that is missing, and not at all after a timeout. */
    private List<String> missingFlags(LocalDate day) {
        List<String> missing = new ArrayList<>();
        for (String flag : coordinator.feed().flags(day)) {
            if (!survey.tables().canSee(coordinator.properties(), flag)) {
                missing.add(flag);
            }
        }
        return missing;
    }

    private String list(List<String> flags) {
        return flags.stream()
                .map(flag -> dependencies
                        .writerOf(flag)
                        .map(writer -> JobTables.nameIn(writer.properties()) + " (" + flag + ")")
                        .orElse(flag))
                .collect(joining(" and "));
    }

    private String rerun(LocalDate day) {
        return survey.commands().rerun(coordinator.id(), "--day", day);
    }

    private ImmutableFault.Builder fault(Fault.Kind kind, LocalDate day, Instant time) {
        return ImmutableFault.builder()
                .kind(kind)
                .job(coordinator.id())
                .day(day)
                .time(time);
    }
}
