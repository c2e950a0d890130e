package io.taruca.feed;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** A workflow that does not end, as in a full queue. Oozie sets it no limit, and its feed's later days wait behind it. */
final class StuckWorkflow {
    private static final Duration LONGEST = Duration.ofHours(6);

    private StuckWorkflow() {}

    static boolean is(WorkflowJob job, Instant now) {
        return job.getStatus() == WorkflowJob.Status.RUNNING
                && now.isAfter(job.getStartTime().toInstant().plus(LONGEST));
    }

    static Optional<Fault> faultOf(WorkflowJob job, Optional<LocalDate> day, Survey survey) {
        if (!is(job, survey.now())) {
            return Optional.empty();
        }
        String where = job.getActions().stream()
                .filter(node -> node.getStatus() == WorkflowAction.Status.RUNNING)
                .findFirst()
                .map(node -> " It is at " + node.getName() + ", in YARN's " + node.getExternalId() + ".")
                .orElse("");
        return Optional.of(ImmutableFault.builder()
                .kind(Fault.Kind.STUCK)
                .job(job.getId())
                .day(day)
                .time(job.getStartTime().toInstant())
                .problem("Workflow " + job.getId() + " has not ended in " + LONGEST.toHours() + " hours." + where)
                .advice("If it makes no progress, kill it. 'taruca status' then has the command that runs it again:")
                .addCommands(survey.commands().kill(job.getId()))
                .build());
    }
}
