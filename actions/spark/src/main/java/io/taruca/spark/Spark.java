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
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import javax.annotation.Nullable;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;

/** The one Spark session of a run, started when it is first needed. It is local unless it is told to scale out. */
public final class Spark implements Closeable {

    private final Settings settings;
    private final FileSystems fileSystems;
    private final Host host;
    private final SparkSetup setup;
    private final Log log;
    private final TimeZone jvmZone = TimeZone.getDefault();
    private CompletableFuture<?> warming = CompletableFuture.completedFuture(true);
    private int executors;
    private @Nullable SparkSession session;
    private @Nullable Path temporary;
    private @Nullable Derby derby;

    public Spark(Settings settings, FileSystems fileSystems, Host host, Log log) {
        this.settings = settings;
        this.fileSystems = fileSystems;
        this.host = host;
        this.setup = new SparkSetup(settings, fileSystems, host);
        this.log = log;
    }

    /** Puts the session on the cluster, with so many executors unless the settings give their number. */
    public void scaleOut(int wantedExecutors) throws IOException {
        if (executors == 0) {
            close();
            executors = wantedExecutors;
        }
    }

    /** Begins to start the session, for a caller that has other work first. A failure shows in {@link #session}. */
    public void warmUp() {
        warming = CompletableFuture.runAsync(
                () -> {
                    try {
                        session().sql("SELECT 1").queryExecution().executedPlan();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task, "taruca-spark").start());
    }

    /** For work on files. It touches no catalog. */
    public synchronized SparkSession session() throws IOException {
        if (session == null) {
            session = start();
        }
        // Delta asks for the thread's session, and another thread may have started this one.
        SparkSession.setActiveSession(session);
        return session;
    }

    private SparkSession start() throws IOException {

        // Spark's ORC reader takes its zone from the JVM.
        TimeZone.setDefault(settings.jvmZone());
        Location warehouse = fileSystems.locateOnCluster(settings.warehouse());
        temporary = temporary == null ? Files.createTempDirectory("taruca-spark-") : temporary;
        SparkOptions options = new SparkOptions(settings, warehouse, temporary);
        derby().ifPresent(own -> options.with(own.options()));
        SparkSession.Builder builder = SparkSession.builder().appName("taruca").enableHiveSupport();
        (executors > 0 ? options.onCluster(host, executors) : options.local()).forEach(builder::config);
        try {
            return builder.getOrCreate();
        } catch (Exception e) {
            throw failure(e);
        }
    }

    private synchronized Optional<Derby> derby() throws IOException {
        if (derby == null && !setup.hasMetastore() && !host.launcher()) {
            derby = new Derby(fileSystems.locateOnCluster(settings.warehouse()));
        }
        return Optional.ofNullable(derby);
    }

    /** Processes take turns at a catalog in Derby. This one's lasts until {@link #close}. */
    public synchronized void awaitCatalogTurn() throws IOException {
        Optional<Derby> own = derby();
        if (own.isPresent() && fileSystems.locateOnCluster(settings.warehouse()).local()) {
            own.get().awaitTurn(settings.lockTimeout(), log);
        }
    }

    public synchronized SparkSession sessionWithCatalog() throws IOException {
        setup.checkCatalogConfigured();
        SparkSession started = session();
        awaitCatalogTurn();
        if (derby != null) {
            derby.createIfMissing(started);
        }
        return started;
    }

    @Override
    public void close() throws IOException {
        warming.exceptionally(reportedElsewhere -> null).join();
        stop();
    }

    private synchronized void stop() throws IOException {
        if (session != null) {
            session.stop();
            session = null;
            TimeZone.setDefault(jvmZone);
        }
        if (derby != null) {
            derby.close();
        }
        if (temporary != null) {
            FileUtils.deleteQuietly(temporary.toFile());
            temporary = null;
        }
    }

    /** As {@link #failure}, for a job on rows. Unless a system failed, Spark's message may quote one. */
    public static TarucaException failureOnRows(Exception cause) {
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
    public static TarucaException failure(Exception cause) {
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
