package io.taruca.spark;

import io.taruca.common.Retry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil$;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SharedState;
import scala.Tuple2;

/**
 * Spark's client of the metastore, on a thread of its own. Hive keeps its connection in thread locals: a caller's would
 * be replaced, and an embedded metastore would be opened again for each new thread.
 */
final class MetastoreClient {
    private final Supplier<SparkConf> settings;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        Thread started = new Thread(task, "taruca-metastore");
        started.setDaemon(true);
        return started;
    });
    private volatile @Nullable Parts parts;

    /** What a session would hold for its catalog. */
    private static final class Parts {
        final SQLConf sql = new SQLConf();
        final Configuration hadoop;
        final HiveExternalCatalog catalog;

        Parts(SparkConf conf) {
            hadoop = SparkHadoopUtil$.MODULE$.newConfiguration(conf);
            SharedState.setWarehousePathConf(conf, hadoop, conf.get(IsolatedSession.WAREHOUSE));
            for (Tuple2<String, String> setting : conf.getAll()) {
                sql.setConfString(setting._1(), setting._2());
            }
            // A metastore in this process reads it only when it starts.
            hadoop.setBoolean(SparkColumns.GUARD, false);
            catalog = new HiveExternalCatalog(conf, hadoop);
        }
    }

    /** This starts nothing. */
    MetastoreClient(Supplier<SparkConf> settings) {
        this.settings = settings;
    }

    private Parts parts() {
        Parts made = parts;
        if (made == null) {
            made = new Parts(settings.get());
            parts = made;
        }
        return made;
    }

    /** Begins to load and configure the client, without connecting. A failure shows again in the first call. */
    void warmUp() {
        CompletableFuture<?> unused =
                CompletableFuture.runAsync(() -> withSettings(HiveExternalCatalog::client), thread);
    }

    <T> T call(Function<ExternalCatalog, T> call, Retry retry) throws Exception {
        return retry.limit(() -> withSettings(catalog -> TableRequests.ifNeeded(catalog, call)), thread);
    }

    /** The thread inherits the host's active session, whose settings Spark would take otherwise. */
    private <T> T withSettings(Function<HiveExternalCatalog, T> call) {
        Parts own = parts();
        return SQLConf.withExistingConf(own.sql, () -> call.apply(own.catalog));
    }

    Configuration hadoopSettings() {
        return parts().hadoop;
    }

    private boolean disconnect() {
        if (parts != null) {
            Hive.closeCurrent();
        }
        return true;
    }

    /** Disconnects if the call under way ever ends, and does not wait for that. */
    void abandon() {
        thread.execute(this::disconnect);
        thread.shutdown();
    }

    void close(Retry retry) {
        try {
            retry.limit(this::disconnect, thread);
        } catch (Exception gone) {
            // The server ends the connection by itself.
        } finally {
            thread.shutdown();
        }
    }
}
