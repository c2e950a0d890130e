package io.taruca.spark;

import io.taruca.common.Retry;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.annotation.Nullable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;

/** One run's access to Spark's metastore, with no SparkContext. One thread uses it at a time. */
final class Metastore implements Closeable {
    private final Supplier<SparkConf> settings;
    private final Optional<Derby> derby;
    private final Retry retry;
    private @Nullable CompletableFuture<?> opening;
    private MetastoreClient client;

    Metastore(Supplier<SparkConf> settings, Optional<Derby> derby, Retry retry) {
        this.settings = settings;
        this.derby = derby;
        this.retry = retry;
        this.client = new MetastoreClient(settings);
    }

    Optional<Derby> derby() {
        return derby;
    }

    boolean isNew() throws IOException {
        return derby.isPresent() && !derby.get().exists();
    }

    /**
     * Begins what can be done ahead, on other threads. An existing Derby is left closed, as other runs would have to wait
     * for the whole of this one.
     */
    void warmUp() throws IOException {
        client.warmUp();
        if (opening == null && isNew() && derby.get().tryTurn()) {
            opening = beginOpening();
        }
    }

    /** Runs take turns at a catalog in Derby. This one's lasts until {@link #close}. */
    void awaitTurn() throws IOException {
        if (derby.isPresent()) {
            derby.get().awaitTurn();
        }
    }

    /** Call it before {@link #ask}, and before a session uses its catalog. */
    void open() throws IOException {
        awaitTurn();
        opening = opening == null ? beginOpening() : opening;
        if (!opening.isDone()) {
            SparkTables.loadClasses();
        }
        try {
            opening.join();
        } catch (CompletionException e) {
            opening = null;
            ExceptionUtils.rethrow(e.getCause());
        }
    }

    private CompletableFuture<?> beginOpening() {
        return CompletableFuture.runAsync(this::connect, task -> new Thread(task, "taruca-catalog").start());
    }

    private void connect() {
        Runnable firstCall = () -> tell(catalog -> catalog.databaseExists("default"));
        try {
            if (isNew()) {
                derby.get().create(firstCall);
            } else {
                firstCall.run();
            }
        } catch (IOException e) {
            ExceptionUtils.rethrow(e);
        }
    }

    /** Runs within the time limit. In {@code call}, {@code SQLConf.get()} gives the run's settings. */
    <T> T ask(Function<ExternalCatalog, T> call) {
        try {
            return client.call(call, retry);
        } catch (Exception e) {
            if (e instanceof TimeoutException) {
                // Its thread may never come back.
                client.abandon();
                client = new MetastoreClient(settings);
            }
            throw Spark.failure(e);
        }
    }

    void tell(Consumer<ExternalCatalog> call) {
        ask(catalog -> {
            call.accept(catalog);
            return true;
        });
    }

    Configuration hadoopSettings() {
        return client.hadoopSettings();
    }

    @Override
    public void close() throws IOException {
        if (opening != null) {
            opening.exceptionally(ofNoUseNow -> null).join();
        }
        client.close(retry);
        if (derby.isPresent()) {
            derby.get().close();
        }
    }
}
