package io.taruca.spark;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Settings;
import io.taruca.engine.Host;
import io.taruca.engine.SparkSetup;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.annotation.Nullable;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Tuple2;

/**
 * One run's use of Spark, started when it is first needed: a share in the process's context, and a session and a
 * metastore client of its own. A context that it starts is local unless it is told to scale out.
 */
final class Spark implements Closeable {
    interface Work<T> {
        T run() throws IOException;
    }

    private final Settings settings;
    private final FileSystems fileSystems;
    private final Host host;
    private final SparkSetup setup;
    private final Log log;
    private final TimeZone jvmZone = TimeZone.getDefault();

    private int executors;
    private @Nullable SharedContext shared;
    private @Nullable SparkSession session;
    private @Nullable SparkSession reachingTables;
    private @Nullable Path temporary;
    private @Nullable Metastore metastore;

    Spark(Settings settings, FileSystems fileSystems, Host host, Log log) {
        this.settings = settings;
        this.fileSystems = fileSystems;
        this.host = host;
        this.setup = new SparkSetup(settings, fileSystems, host);
        this.log = log;
    }

    /**
     * Runs {@code work} on a new thread, and waits for it. Spark keeps the active session in thread locals, and Hive its
     * metastore's connection: the caller's would be replaced, or be used in place of this run's.
     */
    static <T> T apart(Work<T> work) throws IOException {
        FutureTask<T> task = new FutureTask<>(() -> {
            SparkSession.clearActiveSession();
            return work.run();
        });
        Thread thread = new Thread(task, "taruca-spark");
        thread.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    // The work may hold locks and write files, so it has to end first.
                    interrupted = true;
                    thread.interrupt();
                }
            }
        } catch (ExecutionException e) {
            return ExceptionUtils.rethrow(e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Asks for the cluster, with so many executors unless the settings give their number. A context that others use
     * stays where it is.
     */
    void scaleOut(int wantedExecutors) throws IOException {
        if (executors == 0) {
            close();
            executors = wantedExecutors;
        }
    }

    /** For work on files. It touches no catalog. Call it {@link #apart}, as it becomes the thread's active session. */
    synchronized SparkSession session() throws IOException {
        if (session == null) {
            session = open(shared());
        }
        // Delta asks for the thread's session.
        SparkSession.setActiveSession(session);
        return session;
    }

    private SparkSession open(SharedContext context) throws IOException {
        SparkConf own = conf(context.local() ? options().local() : options().onAnyCluster());
        boolean tasksHaveOurZone = tasksHaveOurZone();
        SparkSessionExtensions extensions = new SparkSessionExtensions();
        // By then the columns that a query does not use are pruned.
        extensions.injectPreCBORule(opened -> new SessionZoneRule(opened, tasksHaveOurZone));
        try {
            return IsolatedSession.open(context.context(), own, extensions);
        } catch (Exception e) {
            throw failure(e);
        }
    }

    /** Only executors that this process has started are known to have its zone. */
    synchronized boolean tasksHaveOurZone() throws IOException {
        return host.ownsProcess() || shared().context().isLocal();
    }

    synchronized SparkContext context() throws IOException {
        return shared().context();
    }

    synchronized void checkTasksReach(Location folder) throws IOException {
        if (folder.local() && !shared().local()) {
            throw new TarucaException(
                    ErrorCode.SPARK_UNAVAILABLE,
                    "this process's SparkContext is on a cluster, whose executors cannot reach " + folder + ".",
                    "Put the warehouse on the cluster's file system, or run this load in a process of its own.");
        }
    }

    private SharedContext shared() throws IOException {
        if (shared == null) {
            if (host.ownsProcess()) {
                // Spark's own ORC reader, which is the faster, takes its zone from the JVM.
                TimeZone.setDefault(settings.jvmZone());
            }
            SparkConf conf = conf(
                    executors > 0
                            ? options().onCluster(host, executors)
                            : options().local());
            if (executors == 0 && !host.ownsProcess()) {
                // Other loads would inherit them. On a cluster the context needs them itself, to find YARN.
                Arrays.stream(conf.getAll())
                        .map(Tuple2::_1)
                        .filter(IsolatedSession::owns)
                        .forEach(conf::remove);
            }
            try {
                shared = SharedContext.join(conf);
            } catch (Exception e) {
                throw failure(e);
            }
            if (executors > 0 && shared.local()) {
                log.warn("Spark runs in this process, which has a local SparkContext already.");
            }
        }
        return shared;
    }

    /** Those that a session would have. This starts nothing. */
    ExpressionSettings expressionSettings() throws IOException {
        return new ExpressionSettings(conf(new SparkOptions(
                        settings, fileSystems, FileUtils.getTempDirectory().toPath())
                .onAnyCluster()));
    }

    private SparkOptions options() throws IOException {
        return optionsWith(metastore().derby());
    }

    private SparkOptions optionsWith(Optional<Derby> derby) throws IOException {
        temporary = temporary == null ? Files.createTempDirectory("taruca-spark-") : temporary;
        SparkOptions options = new SparkOptions(settings, fileSystems, temporary);
        derby.ifPresent(own -> options.with(own.options()));
        if (!hasOwnCatalog()) {
            options.with(Collections.singletonMap("spark.sql.catalogImplementation", "in-memory"));
        }
        return options;
    }

    /** In a host's process, the system properties are the host's settings. */
    private SparkConf conf(Map<String, String> options) {
        SparkConf conf = new SparkConf(host.ownsProcess());
        options.forEach(conf::set);
        return conf;
    }

    /** This opens nothing yet. */
    synchronized Metastore metastore() throws IOException {
        if (metastore == null) {
            Optional<Derby> derby = derby();
            Map<String, String> options = optionsWith(derby).onAnyCluster();
            metastore = new Metastore(() -> conf(options), derby, settings.retry());
        }
        return metastore;
    }

    private Optional<Derby> derby() throws IOException {
        Location warehouse = fileSystems.locateOnCluster(settings.warehouse());
        if (settings.hasMetastore() || host.launcher() || !warehouse.local()) {
            return Optional.empty();
        }
        if (host.ownsProcess()) {
            Derby.discardLog();
        }
        // The launcher's template has the tables of Spark's own version of Hive.
        String template = System.getProperty("taruca.derbyTemplate");
        boolean fits = template != null && !settings.spark().containsKey("spark.sql.hive.metastore.version");
        return Optional.of(new Derby(
                warehouse,
                fits ? Optional.of(fileSystems.locate(template)) : Optional.empty(),
                settings.lockTimeout(),
                log));
    }

    /** As {@link #metastore}, once it is this run's turn at it and it exists. */
    Metastore openMetastore() throws IOException {
        setup.checkCatalogConfigured();
        Metastore own = metastore();
        own.open();
        return own;
    }

    boolean hasOwnCatalog() throws IOException {
        return !setup.hasOnlyAFormatsCatalog();
    }

    SparkSession sessionWithCatalog() throws IOException {
        SparkSession started = session();
        if (hasOwnCatalog()) {
            openMetastore();
        }
        if (!started.equals(reachingTables)) {
            if (hasOwnCatalog()) {
                TableRequests.prepare(started);
            }
            SessionTables.addTo(started, settings, fileSystems);
            reachingTables = started;
        }
        return started;
    }

    @Override
    public synchronized void close() throws IOException {
        session = null;
        reachingTables = null;
        try {
            if (shared != null) {
                shared.leave();
            }
        } finally {
            shared = null;
            if (host.ownsProcess()) {
                TimeZone.setDefault(jvmZone);
            }
            // Other loads of the process wait for Derby's turn.
            closeCatalog();
        }
    }

    private void closeCatalog() throws IOException {
        if (metastore != null) {
            metastore.close();
            metastore = null;
        }
        if (temporary != null) {
            FileUtils.deleteQuietly(temporary.toFile());
            temporary = null;
        }
    }

    /** As {@link #failure}, for a job on rows. Unless a system failed, Spark's message may quote one. */
    static TarucaException failureOnRows(Exception cause) {
        TarucaException coded = failure(cause);
        Throwable root = ExceptionUtils.getRootCause(cause);
        return coded.code() == ErrorCode.SPARK_FAILED && root instanceof RuntimeException
                ? new TarucaException(
                        coded.code(),
                        "Spark: " + root.getClass().getSimpleName() + ": " + Texts.confidential(Texts.describe(cause)),
                        "Run 'taruca plan' with the same input, which shows the whole message.",
                        cause)
                : coded;
    }

    /** Gives a failure inside Spark a code. */
    static TarucaException failure(Exception cause) {
        TarucaException coded = TarucaException.from(cause);
        return coded.code() != ErrorCode.INTERNAL && coded.code() != ErrorCode.STORAGE_FAILED
                ? coded
                : TarucaException.ofServer(
                        ErrorCode.SPARK_FAILED,
                        "Spark: " + Texts.describe(cause),
                        "Check Spark's metastore and settings, then run the step again.",
                        cause);
    }
}
