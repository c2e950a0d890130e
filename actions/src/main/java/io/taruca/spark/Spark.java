package io.taruca.spark;

import static java.util.Objects.requireNonNull;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Settings;
import io.taruca.fs.Disks;
import io.taruca.fs.Location;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.spark.sql.SparkSession;

/** The one Spark session of a run, started when it is first needed.  */
public final class Spark implements Closeable {
    private static final String METASTORE_URIS = "hive.metastore.uris";
    private static final String METASTORE_DATABASE = "javax.jdo.option.ConnectionURL";
    private static final String DERBY = "jdbc:derby:";

    private final Settings settings;
    private final Disks disks;
    private final Host host;
    private final Log log;
    private CompletableFuture<?> warming = CompletableFuture.completedFuture(true);
    private @Nullable SparkSession session;
    private @Nullable Location derbyFolder;
    private @Nullable Closeable derbyLock;
    private final TimeZone jvmZone = TimeZone.getDefault();

    /** Where the run takes place. */
    public enum Host {
        LOCAL,
        /** A container, whose disk vanishes with it. */
        LAUNCHER
    }

    public Spark(Settings settings, Disks disks, Host host, Log log) {
        this.settings = settings;
        this.disks = disks;
        this.host = host;
        this.log = log;
    }

    /** Fails unless the catalog would outlive the run. */
    public void checkCatalogConfigured() throws IOException {
        if (!hasMetastore()
                && (host == Host.LAUNCHER
                        || !disks.locateOnCluster(settings.warehouse()).local())) {
            String reason = host == Host.LAUNCHER
                    ? "a catalog inside an Oozie launcher would vanish with it"
                    : "Derby needs a warehouse on local disk";
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    "Spark has no metastore, and " + reason + ".",
                    "Set spark.hadoop." + METASTORE_URIS + " in the settings file, or turn Using_SPARK.active off.");
        }
    }

    private boolean hasMetastore() {
        Map<String, String> options = settings.spark();
        return Stream.of(
                                "spark.hadoop." + METASTORE_URIS,
                                "spark." + METASTORE_URIS,
                                "spark.hadoop." + METASTORE_DATABASE)
                        .anyMatch(options::containsKey)
                || Spark.class.getClassLoader().getResource("hive-site.xml") != null;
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
            if (Spark.class.getClassLoader().getResource("org/apache/spark/sql/SparkSession.class") == null) {
                throw new TarucaException(
                        ErrorCode.SPARK_UNAVAILABLE,
                        "this step needs Spark for this table, and its action was given no Spark jars.",
                        "Run 'taruca deploy' again, or set the job property sparkInEveryStep=true.");
            }
            // Spark's ORC reader takes its zone from the JVM.
            TimeZone.setDefault(TimeZone.getTimeZone(settings.timestampZone()));
            SparkSession.Builder builder =
                    SparkSession.builder().appName("taruca").enableHiveSupport();
            for (Map.Entry<String, String> option : options().entrySet()) {
                builder.config(option.getKey(), option.getValue());
            }
            session = builder.getOrCreate();
        }
        // Delta asks for the thread's session, and another thread may have started this one.
        SparkSession.setActiveSession(session);
        return session;
    }

    /** With Derby, this waits for its turn, which lasts until {@link #close}. */
    public synchronized SparkSession sessionWithCatalog() throws IOException {
        checkCatalogConfigured();
        SparkSession started = session();
        if (derbyFolder != null && derbyLock == null) {
            Location lock = derbyFolder.makeFolders().child("lock");
            try {
                lock.writeText("");
            } catch (FileAlreadyExistsException made) {
                // By an earlier run.
            }
            derbyLock = lock.lock(settings.lockTimeout(), log);
            if (!derbyFolder.child("complete").exists()) {
                // A run that was killed while Derby made its tables leaves a database that never opens.
                derbyFolder.child("derby").delete();
                started.catalog().databaseExists("default");
                derbyFolder.child("complete").writeText("");
            }
        }
        return started;
    }

    private Map<String, String> options() throws IOException {
        Map<String, String> options = new TreeMap<>();
        options.put("spark.master", "local[*]");
        options.put("spark.ui.enabled", "false");
        // A merge keeps its comparison for seconds, and a day's changes are usually small enough to broadcast.
        options.put("spark.sql.inMemoryColumnarStorage.compressed", "false");
        options.put(
                "spark.sql.autoBroadcastJoinThreshold",
                String.valueOf(Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 128)));
        options.put("spark.sql.adaptive.advisoryPartitionSizeInBytes", "256m");
        options.put(
                "spark.sql.shuffle.partitions",
                String.valueOf(4 * Runtime.getRuntime().availableProcessors()));
        options.put("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension");
        options.put("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        options.put("spark.databricks.delta.snapshotPartitions", "2");
        options.put("spark.sql.session.timeZone", settings.timestampZone().getId());
        options.put(
                "spark.hadoop.hive.metastore.client.socket.timeout",
                Math.max(1, settings.retry().timeout().toMillis() / 1000) + "s");
        options.put("spark.hadoop.hive.metastore.connect.retries", "1");

        if (settings.spark().getOrDefault("spark.master", "local").startsWith("local")) {
            options.put("spark.driver.host", "127.0.0.1");
            options.put("spark.driver.bindAddress", "127.0.0.1");
        }
        Location warehouse = disks.locateOnCluster(settings.warehouse());
        options.put(
                "spark.sql.warehouse.dir", warehouse.child("_catalog/databases").uri());
        if (!hasMetastore() && host == Host.LOCAL) {
            derbyFolder = warehouse.child("_catalog");
            System.setProperty("derby.stream.error.file", "/dev/null");
            options.put(
                    "spark.hadoop." + METASTORE_DATABASE,
                    DERBY + derbyFolder.child("derby").path() + ";create=true");
        }
        options.putAll(settings.spark());
        // What Taruca itself depends on.
        options.put("spark.sql.variable.substitute", "false");
        options.put("spark.sql.parser.escapedStringLiterals", "false");
        options.put("spark.sql.datetime.java8API.enabled", "true");
        options.put("spark.sql.files.ignoreMissingFiles", "false");
        options.put("spark.sql.files.ignoreCorruptFiles", "false");
        return options;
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
        if (derbyLock != null) {
            try {
                DriverManager.getConnection(DERBY
                                + requireNonNull(derbyFolder).child("derby").path() + ";shutdown=true")
                        .close();
            } catch (SQLException expected) {
                // Derby reports a shutdown by throwing.
            }
            derbyLock.close();
            derbyLock = null;
        }
    }

    /** Gives a failure inside Spark a code. */
    public static TarucaException failure(Exception cause) {
        TarucaException coded = TarucaException.from(cause);
        return coded.code() != ErrorCode.INTERNAL && coded.code() != ErrorCode.STORAGE_FAILED
                ? coded
                : new TarucaException(
                        ErrorCode.SPARK_FAILED,
                        "Spark: " + Texts.describe(cause),
                        "Check Spark's metastore and settings, then run the step again.",
                        cause);
    }
}
