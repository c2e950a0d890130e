package io.taruca.feed;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.config.Key;
import io.taruca.deploy.Uploads;
import io.taruca.deploy.Workflows;
import io.taruca.journal.InputRecord;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.oozie.JobProperties;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.oozie.client.WorkflowJob;

/** The fault of a workflow that no coordinator of Taruca's started, until the table's history shows it cured. */
final class WorkflowFaults {
    private final WorkflowJob workflow;
    private final Properties job;
    private final Survey survey;

    WorkflowFaults(WorkflowJob workflow, Properties job, Survey survey) {
        this.workflow = workflow;
        this.job = job;
        this.survey = survey;
    }

    private String loadId() {
        return job.getProperty(JobProperties.LOAD_ID, workflow.getId());
    }

    private Optional<LocalDate> day() {
        try {
            return Optional.ofNullable(job.getProperty(Key.BUSINESS_DATE.toString()))
                    .map(LocalDate::parse);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private List<String> lines(String property) {
        return Arrays.asList(StringUtils.split(job.getProperty(property, ""), '\n'));
    }

    Optional<Fault> find() throws IOException {
        if (!Workflows.hasFailed(workflow)) {
            return StuckWorkflow.faultOf(workflow, day(), survey);
        }
        if (survey.tables().of(job).map(JobTable::history).filter(this::isCured).isPresent()) {
            return Optional.empty();
        }
        ErrorCode code = Workflows.failure(workflow).code();
        ImmutableFault.Builder fault = ImmutableFault.builder()
                .kind(Fault.Kind.FAILED)
                .job(workflow.getId())
                .day(day())
                .time(workflow.getLastModifiedTime().toInstant())
                .problem(Workflows.describeFailure(workflow));
        // A rerun would read the uploaded copy again.
        if (code.kind() == ErrorCode.Kind.DATA && !lines(Uploads.ORIGINALS).isEmpty()) {
            return Optional.of(fault.advice("When the input is corrected, run this where it was submitted:")
                    .addCommands(survey.commands().submit(job, day(), lines(Uploads.ORIGINALS), "--load-id", loadId()))
                    .build());
        }
        return Optional.of(fault.advice("When the cause is gone, run:")
                .addCommands(
                        Workflows.needsValidation(code)
                                ? survey.commands().rerun(workflow.getId(), "--step", StepName.LOAD)
                                : survey.commands().rerun(workflow.getId()))
                .build());
    }

    private boolean isCured(LoadHistory history) {
        Instant since = Workflows.loadsFrom(workflow);
        String step = job.getProperty("step", StepName.LOAD.toString());
        if (step.equals(StepName.UNDO.toString())) {
            return history.record(loadId())
                    .filter(load -> load.stage() == LoadRecord.Stage.UNDONE)
                    .isPresent();
        }
        if (!step.equals(StepName.LOAD.toString())
                && history.since(since)
                        .anyMatch(load -> load.loadId().equals(loadId())
                                && load.steps().containsKey(step)
                                && load.error() == null)) {
            return true;
        }
        if (step.equals(StepName.RECOVER.toString()) || step.startsWith("create-metadata")) {
            return history.hasWholeLoadSince(since);
        }
        return history.loadsSince(since).filter(takesItsPlace()).anyMatch(history::isFinished);
    }

    /** Its own load, one of the same feed and day, or one that has its input. An upload is known by its name. */
    private Predicate<LoadRecord> takesItsPlace() {
        String feed = job.getProperty(Key.FEED.toString(), "");
        Optional<String> day = day().map(LocalDate::toString);
        List<String> inputs = lines("input").stream()
                .map(input -> day().map(date -> Feed.dated(input, date)).orElse(input))
                .collect(toList());
        return load -> {
            if (load.loadId().equals(loadId())) {
                return true;
            }
            if (day.isPresent() && load.day() != null) {
                return day.get().equals(load.day()) && feed.equals(Objects.toString(load.feed(), ""));
            }
            Set<String> names = load.inputs().stream().map(InputRecord::name).collect(toSet());
            return !inputs.isEmpty()
                    && inputs.stream()
                            .allMatch(input ->
                                    load.inputs().stream().map(InputRecord::uri).anyMatch(FeedLoads.within(input))
                                            || (Uploads.isCopy(input)
                                                    && names.contains(StringUtils.substringAfterLast(input, "/"))));
        };
    }
}
