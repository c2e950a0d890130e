package io.taruca.deploy;

import io.taruca.common.Log;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** What Oozie knows of Taruca's jobs, as lines for an operator. */
public final class Status {
    private static final int RECENT = 20;
    private static final int SEARCHED = 500;
    private static final String NAME_PREFIX = "taruca-";

    private final Oozie oozie;
    private final Workflows workflows;
    private final Consumer<String> out;

    public Status(Oozie oozie, Log log, Consumer<String> out) {
        this.oozie = oozie;
        this.workflows = new Workflows(oozie, log);
        this.out = out;
    }

    public static boolean isCoordinator(String id) {
        return id.endsWith("-C");
    }

    public void showRecent() {
        List<CoordinatorJob> coordinators = oozie.ask(client -> client.getCoordJobsInfo("", 1, SEARCHED));
        coordinators.stream()
                .filter(job -> job.getAppName().startsWith(NAME_PREFIX))
                .limit(RECENT)
                .forEach(job -> heading(job.getId(), job.getStatus(), job.getAppName()));
        List<WorkflowJob> jobs = oozie.ask(client -> client.getJobsInfo("", 1, SEARCHED));
        jobs.stream()
                .filter(job -> job.getAppName().startsWith(NAME_PREFIX))
                .limit(RECENT)
                .forEach(job -> {
                    heading(job.getId(), job.getStatus(), job.getAppName());
                    if (failed(job)) {
                        showFailure(workflows.get(job.getId()));
                    }
                });
    }

    public void show(String id) {
        if (isCoordinator(id)) {
            showCoordinator(new Coordinators(oozie).get(id));
            return;
        }
        WorkflowJob job = workflows.get(id);
        heading(id, job.getStatus(), job.getAppName());
        for (WorkflowAction node : Workflows.nodes(job)) {
            out.accept(String.format("  %-22s %s", node.getName(), node.getStatus()));
        }
        if (failed(job)) {
            showFailure(job);
        }
    }

    private void showCoordinator(CoordinatorJob job) {
        heading(job.getId(), job.getStatus(), job.getAppName());
        for (CoordinatorAction action : job.getActions()) {
            LocalDate day = Coordinators.dayOf(job, action);
            String state = action.getStatus().toString();
            String missing = action.getMissingDependencies();
            boolean waited = state.matches("WAITING|TIMEDOUT") && missing != null && !missing.isEmpty();
            out.accept(String.format(
                    "  %s  %-9s  %s",
                    day, state, waited ? "for " + missing : Objects.toString(action.getExternalId(), "")));
            if (state.matches("KILLED|FAILED") && action.getExternalId() != null) {
                WorkflowJob workflow = workflows.get(action.getExternalId());
                out.accept("    "
                        + Workflows.failedNode(workflow)
                                .map(node -> node.getName() + ": ")
                                .orElse("") + Workflows.failure(workflow).firstLine());
            }
            if (state.matches("KILLED|FAILED|TIMEDOUT")) {
                out.accept("    When the cause is gone, run: taruca rerun " + job.getId() + " --day " + day);
            }
        }
    }

    private static boolean failed(WorkflowJob job) {
        return job.getStatus().toString().matches("KILLED|FAILED|SUSPENDED");
    }

    private void showFailure(WorkflowJob job) {
        Arrays.stream(Workflows.failure(job).getMessage().split("\n", -1)).forEach(line -> out.accept("    " + line));
    }

    private void heading(String id, Object state, String name) {
        out.accept(String.format("%s  %-10s %s", id, state, name));
    }
}
