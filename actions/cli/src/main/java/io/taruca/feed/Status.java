package io.taruca.feed;

import io.taruca.common.Log;
import io.taruca.deploy.Oozie;
import io.taruca.deploy.Workflows;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** What Oozie knows of one of Taruca's jobs, as lines for an operator. */
public final class Status {
    private final Coordinators coordinators;
    private final Workflows workflows;
    private final Consumer<String> out;

    public Status(Oozie oozie, Log log, Consumer<String> out) {
        this.coordinators = new Coordinators(oozie, log);
        this.workflows = new Workflows(oozie, log);
        this.out = out;
    }

    public static boolean isCoordinator(String id) {
        return id.endsWith("-C");
    }

    public void show(String id) {
        if (isCoordinator(id)) {
            showCoordinator(coordinators.get(id));
            return;
        }
        WorkflowJob job = workflows.get(id);
        heading(id, job.getStatus(), job.getAppName());
        for (WorkflowAction node : Workflows.nodes(job)) {
            out.accept(String.format("  %-22s %s", node.getName(), node.getStatus()));
        }
        if (Workflows.hasFailed(job)) {
            showFailure(job);
        }
    }

    private void showCoordinator(Coordinator job) {
        heading(job.id(), job.state(), job.name());
        for (CoordinatorAction action : job.runs()) {
            LocalDate day = job.dayOf(action);
            String state = action.getStatus().toString();
            String missing = action.getMissingDependencies();
            boolean waited = state.matches("WAITING|TIMEDOUT") && missing != null && !missing.isEmpty();
            out.accept(String.format(
                    "  %s  %-9s  %s",
                    day,
                    state,
                    waited ? "for " + missing.replace("#", " and ") : Objects.toString(action.getExternalId(), "")));
            if (state.matches("KILLED|FAILED") && action.getExternalId() != null) {
                WorkflowJob workflow = workflows.get(action.getExternalId());
                out.accept("    "
                        + Workflows.failedNode(workflow)
                                .map(node -> node.getName() + ": ")
                                .orElse("") + Workflows.failure(workflow).firstLine());
            }
            if (state.matches("KILLED|FAILED|TIMEDOUT")) {
                out.accept("    When the cause is gone, run: taruca rerun " + job.id() + " --day " + day);
            }
        }
    }

    private void showFailure(WorkflowJob job) {
        Arrays.stream(Workflows.failure(job).getMessage().split("\n", -1)).forEach(line -> out.accept("    " + line));
    }

    private void heading(String id, Object state, String name) {
        out.accept(String.format("%s  %-10s %s", id, state, name));
    }
}
