package io.taruca.cli;

import io.taruca.catalog.Impala;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.JdbcServer;
import io.taruca.config.Key;
import io.taruca.deploy.OozieCheck;
import io.taruca.engine.SparkSetup;
import io.taruca.step.Checks;
import io.taruca.step.Context;
import io.taruca.step.ImpalaRefresh;
import io.taruca.table.TableFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Command;

@Command(description = "Tries what a table's first load will need, and gives the cure for each failure.")
final class CheckCommand extends OozieCommand {
    private static final String UNUSED = "not used by this table";

    private final List<TarucaException> failures = new ArrayList<>();

    /** A person is waiting, and a dead server should not take minutes to show. */
    @Override
    Map<String, String> overrides() {
        Map<String, String> overrides = super.overrides();
        overrides.putIfAbsent(Key.RETRIES.toString(), "0");
        overrides.putIfAbsent(Key.TIMEOUT.toString(), "PT1M");
        return overrides;
    }

    @Override
    void run() throws IOException {
        try (Context context = open()) {
            Checks checks = new Checks(context);
            Retry limit = context.settings().retry();
            line("ok", "definition", checks.definition());
            check(
                    "storage",
                    limit,
                    UNUSED,
                    "Check that HDFS is up, and warehouse and HADOOP_CONF_DIR.",
                    () -> Optional.of(checks.storage()));
            check(
                    "Oozie",
                    limit,
                    Key.OOZIE_URL + " is not set",
                    "Check that Oozie is up, and " + Key.OOZIE_URL + ".",
                    () -> oozie(context));
            check(
                    "metastore",
                    limit,
                    UNUSED,
                    "Check that the metastore is up, and spark.hadoop." + SparkSetup.METASTORE_URIS + ".",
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

    /** {@code serverCure} stands in for advice to run a step again, which is all that a failed server's error has. */
    private void check(
            String name, Retry limit, String whySkipped, String serverCure, Callable<Optional<String>> trial) {
        try {
            Optional<String> found = limit.limit(trial);
            line(found.isPresent() ? "ok" : "skipped", name, found.orElse(whySkipped));
        } catch (Exception e) {
            TarucaException failure =
                    TarucaException.from(e instanceof TimeoutException ? new IOException(e.getMessage()) : e);
            failures.add(failure);
            line(
                    "FAILED",
                    name,
                    failure.firstLine().replaceFirst("\\.?$", ". Cure: ")
                            + (failure.unexplained() ? serverCure : failure.advice()));
        }
    }

    private void line(String outcome, String name, String text) {
        out().printf("%-7s  %-11s  %s%n", outcome, name, Texts.oneLine(text)).flush();
    }
}
