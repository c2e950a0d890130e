package io.taruca.cli;

import io.taruca.catalog.Impala;
import io.taruca.common.Log;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.JdbcServer;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.deploy.Deployment;
import io.taruca.journal.StepName;
import io.taruca.step.Checks;
import io.taruca.step.Context;
import io.taruca.step.ImpalaRefresh;
import io.taruca.table.TableFormat;
import io.taruca.trial.DeployedJars;
import io.taruca.trial.OozieCheck;
import io.taruca.trial.Trial;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;

@Command(
        description =
                "Tries what a table's loads need, here and in a trial workflow, and gives the cure for each failure.")
final class CheckCommand extends OozieCommand {
    private static final String UNUSED = "not used by this table";
    private static final String LAUNCHER = "launcher";
    private static final String OOZIE_CURE = "Check that Oozie is up, and " + Key.OOZIE_URL + ".";

    private final List<TarucaException> failures = new ArrayList<>();
    private final Map<String, String> ownOverrides = new HashMap<>();

    @Override
    Map<String, String> overrides() {
        Map<String, String> overrides = super.overrides();
        overrides.putAll(ownOverrides);
        return overrides;
    }

    @Override
    void run() throws IOException {
        Duration trialLimit;
        try (Context asLoads = open()) {
            trialLimit = asLoads.settings().retry().timeout();
        }
        // A person is waiting, and a dead server should not take minutes to show.
        ownOverrides.put(Key.RETRIES.toString(), "0");
        ownOverrides.put(Key.TIMEOUT.toString(), "PT1M");
        ownOverrides.keySet().removeAll(super.overrides().keySet());
        try (Context context = open()) {
            Checks checks = new Checks(context);
            Retry limit = context.settings().retry();
            line("ok", "definition", checks.definition());
            boolean storageIsReady = check(
                    "storage",
                    limit,
                    UNUSED,
                    "Check that HDFS is up, and warehouse and HADOOP_CONF_DIR.",
                    () -> Optional.of(checks.storage()));
            boolean oozieIsReady =
                    check("Oozie", limit, Key.OOZIE_URL + " is not set", OOZIE_CURE, () -> oozie(context));
            check(
                    "metastore",
                    limit,
                    UNUSED,
                    "Check that the metastore is up, and spark.hadoop." + Settings.METASTORE_URIS + ".",
                    () -> checks.catalog(CatalogKind.SPARK));
            check(
                    "HiveServer2",
                    limit,
                    UNUSED,
                    "Check that HiveServer2 is up, and the URL and login in " + Key.HIVE_URL + " or its file.",
                    () -> checks.catalog(CatalogKind.HIVE));
            if (JdbcServer.IMPALA.isGiven(context.settings().config())) {
                check("Impala", limit, UNUSED, Impala.CURE, () -> ImpalaRefresh.ask(context));
            }
            for (TableFormat format : TableFormat.installed()) {
                format.server()
                        .ifPresent(server -> check(
                                server.title(),
                                limit,
                                UNUSED,
                                server.cure(),
                                () -> checks.server(format.name(), server)));
            }
            if (oozieIsReady) {
                trial(context.loadId(), trialLimit);
            } else {
                line("skipped", LAUNCHER, "the trial workflow needs Oozie");
            }
            if (storageIsReady || oozieIsReady) {
                sweep(checks);
            }
        }
        if (!failures.isEmpty()) {
            out().flush();
            throw new TarucaException(
                    failures.get(0).code(),
                    Texts.count(failures.size(), "check") + " failed.",
                    "Apply the cures above, and check again.",
                    failures.get(0));
        }
    }

    /** Nothing else can be tried without a definition. */
    private Context open() throws IOException {
        try {
            return context(null, Collections.emptyList());
        } catch (TarucaException e) {
            line("FAILED", "definition", e.firstLine());
            throw e;
        }
    }

    private Optional<String> oozie(Context local) throws IOException {
        if (!local.settings().config().stated(Key.OOZIE_URL).isPresent()) {
            return Optional.empty();
        }
        try (Context context = clusterContext()) {
            return Optional.of(OozieCheck.of(context));
        }
    }

    /** Deploys and starts the trial just as {@code submit} would a load, so that nothing is left untried. */
    private void trial(String id, Duration limit) {
        try (Context real = clusterContext();
                Trial trial = new Trial(real.forLoad(id))) {
            ownOverrides.put(
                    Key.OOZIE_DEPLOY_FOLDER.toString(), trial.deployFolder().uri());
            Properties job;
            try (Context context = clusterContext()) {
                job = job(new Deployment(context.settings(), this::warnOnly), context);
            }
            Map<StepName, Callable<String>> outcomes = trial.run(job, limit);
            for (StepName step : Trial.stepsOf(real.definition())) {
                launcherLine(step, outcomes.get(step));
            }
            Optional<DeployedJars> deployed = trial.deployedJars(job);
            if (deployed.isPresent()) {
                Optional<String> warning = deployed.get().differenceFrom(trial.ownJars(job));
                line(
                        warning.isPresent() ? "warning" : "ok",
                        "jars",
                        warning.orElse("the deployed ones are this command's"));
            } else {
                line("skipped", "jars", "none are deployed yet");
            }
        } catch (IOException | InterruptedException | TarucaException e) {
            failed(LAUNCHER, "", OOZIE_CURE, e);
        }
    }

    private void launcherLine(StepName step, @Nullable Callable<String> outcome) {
        try {
            line(
                    outcome == null ? "skipped" : "ok",
                    LAUNCHER,
                    step + ": " + (outcome == null ? "the trial was stopped" : outcome.call()));
        } catch (Exception e) {
            failed(LAUNCHER, step + ": ", "Check that HDFS is up.", e);
        }
    }

    /** What a trial uploads is of no interest. */
    private void warnOnly(String message) {
        if (message.startsWith(Log.WARNING)) {
            log().info(message);
        }
    }

    private void sweep(Checks checks) {
        try {
            checks.sweep();
        } catch (IOException e) {
            log().warn("Could not delete what a killed check has left: " + Texts.describe(e));
        }
    }

    /** Returns whether it was tried and has passed. */
    private boolean check(
            String name, Retry limit, String whySkipped, String serverCure, Callable<Optional<String>> trial) {
        try {
            Optional<String> found = limit.limit(trial);
            line(found.isPresent() ? "ok" : "skipped", name, found.orElse(whySkipped));
            return found.isPresent();
        } catch (Exception e) {
            failed(name, "", serverCure, e);
            return false;
        }
    }

    /** {@code serverCure} stands in for advice to run a step again, which is all that a failed server's error has. */
    private void failed(String name, String where, String serverCure, Exception e) {
        TarucaException failure =
                TarucaException.from(e instanceof TimeoutException ? new IOException(e.getMessage()) : e);
        failures.add(failure);
        line(
                "FAILED",
                name,
                where
                        + failure.firstLine().replaceFirst("\\.?$", ". Cure: ")
                        + (failure.unexplained() ? serverCure : failure.advice()));
    }

    private void line(String outcome, String name, String text) {
        out().printf("%-7s  %-11s  %s%n", outcome, name, Texts.oneLine(text)).flush();
    }
}
