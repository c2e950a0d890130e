package io.taruca.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.journal.StepName;
import io.taruca.oozie.JobProperties;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** Starts, follows and reruns the load and step workflows. */
public final class Workflows {
    public static final long POLL_MILLIS = 300;
    private static final Pattern CODED = Pattern.compile("\\b([A-Z_]{4,}): .*");

    private final Oozie oozie;
    private final Log log;

    public Workflows(Oozie oozie, Log log) {
        this.oozie = oozie;
        this.log = log;
    }

    /** Starts the five-node workflow, or the one-node workflow if a step is named. */
    public String start(Properties job, Optional<StepName> step) {
        step.ifPresent(name -> job.setProperty("step", name.toString()));
        job.setProperty(
                OozieClient.APP_PATH,
                job.getProperty("tarucaRoot") + "/workflows/" + (step.isPresent() ? "step" : "load"));
        return oozie.tell(client -> client.run(job));
    }

    /** Tells of each node as it runs, and throws the workflow's error if it has one. */
    public void await(String id) throws InterruptedException {
        Map<String, String> shown = new HashMap<>();
        while (true) {
            WorkflowJob job = get(id);
            for (WorkflowAction node : nodes(job)) {
                String state = node.getStatus().toString();
                if (state.matches("RUNNING|OK|ERROR|FAILED|KILLED")
                        && !state.equals(shown.put(node.getName(), state))) {
                    log.info(String.format("  %-22s %s", node.getName(), state));
                }
            }
            if (job.getStatus() == WorkflowJob.Status.SUCCEEDED) {
                return;
            }
            if (job.getStatus() != WorkflowJob.Status.RUNNING && job.getStatus() != WorkflowJob.Status.PREP) {
                throw failure(job);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    public WorkflowJob get(String id) {
        return oozie.ask(client -> client.getJobInfo(id));
    }

    public static List<WorkflowAction> nodes(WorkflowJob job) {
        return job.getActions().stream()
                .filter(node -> node.getType().equals("java"))
                .sorted(Comparator.comparing(
                        WorkflowAction::getStartTime, Comparator.nullsLast(Comparator.naturalOrder())))
                .collect(toList());
    }

    public static Optional<WorkflowAction> failedNode(WorkflowJob job) {
        return nodes(job).stream()
                .filter(node -> node.getStatus().toString().matches("ERROR|FAILED|KILLED|START_MANUAL"))
                .findFirst();
    }

    /** The failed step's own error, or what Oozie says when the step never got to say anything. */
    public static TarucaException failure(WorkflowJob job) {
        Optional<WorkflowAction> node = failedNode(job);
        String message = node.map(WorkflowAction::getErrorMessage).orElse("");
        String where = where(job);
        Matcher coded = CODED.matcher(message);
        Optional<ErrorCode> code = coded.find()
                ? Arrays.stream(ErrorCode.values())
                        .filter(known -> known.name().equals(coded.group(1)))
                        .findFirst()
                : Optional.empty();
        boolean fromStart = code.filter(Workflows::needsValidation).isPresent();
        String advice = "When the cause is gone, run: taruca rerun " + job.getId() + (fromStart ? " --step load" : "");
        String problem =
                code.isPresent() ? coded.group().substring(coded.group(1).length() + 2) : where + " " + message;
        boolean untouched = node.filter(failed -> failed.getName().equals(StepName.VALIDATE_PARTITIONS.toString()))
                        .isPresent()
                || code.filter(known -> known.kind() == ErrorCode.Kind.DATA).isPresent();
        return new TarucaException(code.orElse(ErrorCode.OOZIE_FAILED), problem, advice)
                .withEffect(where + " "
                        + (untouched ? TarucaException.UNCHANGED : "'taruca history' shows how far the load came."));
    }

    public static boolean hasFailed(WorkflowJob job) {
        return job.getStatus().toString().matches("KILLED|FAILED|SUSPENDED");
    }

    /** The error's first line, and on a second the node at which the workflow stopped. */
    public static String describeFailure(WorkflowJob job) {
        TarucaException failure = failure(job);
        return failure.firstLine() + (failure.code() == ErrorCode.OOZIE_FAILED ? "" : "\n" + where(job));
    }

    private static String where(WorkflowJob job) {
        return "Workflow " + job.getId() + " is " + job.getStatus()
                + failedNode(job).map(failed -> " at " + failed.getName()).orElse("") + ".";
    }

    /** What the history has from then on is no older than the workflow. Oozie's times are cut to whole seconds. */
    public static Instant loadsFrom(WorkflowJob job) {
        return job.getCreatedTime().toInstant().plusSeconds(1);
    }

    /** Whether a load that failed so must start again from its first step. */
    public static boolean needsValidation(ErrorCode code) {
        return EnumSet.of(ErrorCode.STAGING_DAMAGED, ErrorCode.INPUT_CHANGED, ErrorCode.DEFINITION_CHANGED)
                .contains(code);
    }

    /** Reads the XML in which Oozie keeps a job's properties. */
    public static Properties properties(String xml) {
        Configuration stored = new Configuration(false);
        stored.addResource(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        Properties properties = new Properties();
        stored.forEach(entry -> properties.setProperty(entry.getKey(), entry.getValue()));
        return properties;
    }

    /**
     * Reruns the nodes that did not succeed. Decisions are taken afresh, which Oozie's failnodes would not do. A workflow
     * that Oozie has suspended, as when it could not start a node, is resumed.
     */
    public void rerun(String id, Map<String, String> overrides) throws IOException {
        WorkflowJob job = get(id);
        if (job.getStatus() == WorkflowJob.Status.SUSPENDED) {
            if (overrides.keySet().stream().allMatch(key -> key.startsWith("oozie."))) {
                oozie.order(client -> client.resume(id));
                return;
            }
            // Only a workflow that has ended takes new properties.
            oozie.killWorkflow(id);
        }
        Properties properties = properties(job.getConf());
        JobProperties.override(properties, overrides);
        String toSkip = overrides.isEmpty()
                ? "validate-partitions|drop-partitions|write|create-metadata-.*"
                : "validate-partitions|drop-partitions|write";
        properties.setProperty(OozieClient.RERUN_FAIL_NODES, "false");
        properties.setProperty(
                OozieClient.RERUN_SKIP_NODES,
                nodes(job).stream()
                        .filter(node -> node.getStatus() == WorkflowAction.Status.OK
                                && node.getName().matches(toSkip))
                        .map(WorkflowAction::getName)
                        .collect(joining(",", "", ",")));
        properties.remove(OozieClient.COORDINATOR_APP_PATH);
        oozie.order(client -> client.reRun(id, properties));
    }

    /** A job's properties, without those that tie them to that job. */
    public static Properties forNewWorkflow(Properties job) throws IOException {
        Properties properties = new Properties();
        properties.putAll(job);
        properties.keySet().removeIf(key -> key.toString().matches("oozie\\.(wf|coord|parent|job).*"));
        properties.setProperty(OozieClient.USER_NAME, Oozie.user());
        return properties;
    }

    /** Runs one step of a workflow's load in a new workflow, and returns that one's id. */
    public String rerunStep(String id, StepName step, Map<String, String> overrides) throws IOException {
        Properties properties = forNewWorkflow(properties(get(id).getConf()));
        properties.putIfAbsent("loadId", id);
        JobProperties.override(properties, overrides);
        return start(properties, Optional.of(step));
    }
}
