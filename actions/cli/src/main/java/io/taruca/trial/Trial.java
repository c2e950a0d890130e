package io.taruca.trial;

import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.definition.TableDefinition;
import io.taruca.deploy.Deployment;
import io.taruca.deploy.JobDefaults;
import io.taruca.deploy.Oozie;
import io.taruca.deploy.Workflows;
import io.taruca.deploy.XmlFile;
import io.taruca.io.Location;
import io.taruca.journal.StepName;
import io.taruca.oozie.JobProperties;
import io.taruca.oozie.TrialReport;
import io.taruca.step.Context;
import io.taruca.step.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import javax.annotation.Nullable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/**
 * A run of a table's load workflow that changes no table. It has a whole deployment of its own, in a hidden folder inside
 * the real one, so it needs no deploy before it and disturbs none. Closing it ends its job and deletes that folder.
 */
public final class Trial implements Closeable {
    private static final long POLL_MILLIS = 500;
    private static final String LOAD = "workflows/load/workflow.xml";

    private final Context context;
    private final Oozie oozie;
    private final Location real;
    private final Location existedBefore;
    private final Scratch scratch;
    private final Runnable onInterrupt = this::endQuietly;
    private volatile @Nullable String runningJob;

    /** {@code context} is as a launcher will see it. */
    public Trial(Context context) throws IOException {
        this.context = context;
        oozie = new Oozie(context.settings(), context.log());
        real = new Deployment(context.settings(), context.log()).root();
        existedBefore = real.nearestExisting();
        scratch = new Scratch(real.makeFolders(), context.loadId());
        ShutdownHookManager.get()
                .addShutdownHook(
                        onInterrupt,
                        FileSystem.SHUTDOWN_HOOK_PRIORITY + 1,
                        2 * Oozie.LONGEST_KILL.toMillis(),
                        TimeUnit.MILLISECONDS);
    }

    /** Where the caller must deploy the job that it gives to {@link #run}. */
    public Location deployFolder() {
        return scratch.folder();
    }

    /** The drop step has the jars and tokens of the write step. */
    public static List<StepName> stepsOf(TableDefinition table) {
        List<StepName> steps = new ArrayList<>(Arrays.asList(StepName.VALIDATE_PARTITIONS, StepName.WRITE));
        Arrays.stream(CatalogKind.values())
                .filter(table::registers)
                .map(StepName::metadata)
                .forEach(steps::add);
        return steps;
    }

    /** The table's folder in a deployment in {@code root} that is laid out as the trial's {@code job}. */
    private Location tableRootIn(Location root, Properties job) {
        return root.plus(
                job.getProperty("tarucaRoot").substring(deployFolder().uri().length()));
    }

    /**
     * Gives each step's outcome, which returns what its node found or throws. It stops at the first launcher that fails
     * or is late, and has no outcome for those that had not ended by then.
     */
    public Map<StepName, Callable<String>> run(Properties job, Duration limit)
            throws IOException, InterruptedException {
        List<StepName> steps = stepsOf(context.definition());
        Location file = tableRootIn(deployFolder(), job).child(LOAD);
        XmlFile workflow = XmlFile.parse(LOAD, file.readText());
        TrialWorkflow.rewrite(workflow, steps, deployFolder());
        file.replaceText(workflow.toText());
        job.setProperty(JobProperties.LOAD_ID, context.loadId());
        String id = new Workflows(oozie, context.log()).start(job, Optional.empty());
        runningJob = id;
        context.log().info("Waiting up to " + limit + " for the trial workflow " + id);
        try (Yarn yarn = new Yarn(context)) {
            return await(id, steps, yarn, limit);
        }
    }

    private Map<StepName, Callable<String>> await(String id, List<StepName> steps, Yarn yarn, Duration limit)
            throws InterruptedException {
        Instant deadline = Instant.now().plus(limit);
        Map<StepName, Callable<String>> outcomes = new EnumMap<>(StepName.class);
        while (true) {
            WorkflowJob job = oozie.ask(client -> client.getJobInfo(id));
            boolean late = Instant.now().isAfter(deadline);
            List<StepName> open = new ArrayList<>();
            for (StepName step : steps) {
                Optional<WorkflowAction> node = nodeOf(job, step);
                if (node.map(WorkflowAction::getStatus).equals(Optional.of(WorkflowAction.Status.OK))) {
                    outcomes.put(step, new TrialReport(deployFolder(), step)::read);
                } else {
                    // When one node fails, Oozie kills the others, which then have no message.
                    open.add(node.map(WorkflowAction::getErrorMessage).isPresent() ? 0 : open.size(), step);
                }
            }
            boolean ended = job.getEndTime() != null;
            runningJob = ended ? null : id;
            for (StepName step : open) {
                Optional<WorkflowAction> node = nodeOf(job, step);
                Optional<ApplicationReport> launcher =
                        node.filter(LauncherFaults::hasLauncher).flatMap(own -> yarn.report(own.getExternalId()));
                Optional<TarucaException> fault = node.flatMap(own -> LauncherFaults.of(own, launcher));
                if (fault.isPresent() || late) {
                    outcomes.put(step, () -> {
                        throw fault.orElseGet(() -> LauncherFaults.late(node, launcher, limit));
                    });
                    return outcomes;
                }
            }
            if (open.isEmpty() && (ended || late)) {
                return outcomes;
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private static Optional<WorkflowAction> nodeOf(WorkflowJob job, StepName step) {
        return job.getActions().stream()
                .filter(action -> action.getName().equals(step.toString()))
                .findFirst();
    }

    /** The jars that the table's loads run, if any are deployed. The first release had one workflow for all tables. */
    public Optional<DeployedJars> deployedJars(Properties job) throws IOException {
        for (Location root : Arrays.asList(tableRootIn(real, job), real)) {
            JobDefaults deployed = JobDefaults.read(root);
            if (deployed.exist()) {
                return Optional.of(new DeployedJars(deployed));
            }
        }
        return Optional.empty();
    }

    public DeployedJars ownJars(Properties job) throws IOException {
        return new DeployedJars(JobDefaults.read(tableRootIn(deployFolder(), job)));
    }

    @Override
    public void close() {
        if (!ShutdownHookManager.get().isShutdownInProgress()) {
            ShutdownHookManager.get().removeShutdownHook(onInterrupt);
            endQuietly();
        }
    }

    private void endQuietly() {
        Log log = context.log();
        String id = runningJob;
        try {
            if (id != null) {
                oozie.killWorkflow(id);
            }
        } catch (TarucaException | InterruptedIOException e) {
            log.warn("Could not kill the trial workflow " + id + ": "
                    + TarucaException.from(e).problem());
        }
        try {
            scratch.close();
            Scratch.sweep(real, context.loadId());
            Location made = real;
            while (!made.path().equals(existedBefore.path()) && made.deleteIfEmpty()) {
                made = made.parent();
            }
        } catch (IOException e) {
            log.warn("Could not tidy " + real + ": " + Texts.describe(e));
        }
    }
}
