package io.taruca.spark;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.config.Settings;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.annotation.Nullable;
import org.apache.derby.jdbc.EmbeddedDriver;

/** The catalog of a run that has no metastore: a database under the warehouse, at which runs take turns. */
final class Derby implements Closeable {
    /** Hive keeps an embedded metastore's connections in static fields, so a process uses one database at a time. */
    private static final Semaphore PROCESS_TURN = new Semaphore(1, true);

    /** Hive's pool outlives a run, and the next would sleep for seconds over connections that the shutdown ended. */
    private static final AtomicBoolean POOL_UNUSED = new AtomicBoolean(true);

    private final boolean pooled = POOL_UNUSED.getAndSet(false);
    private final Location folder;
    private final Optional<Location> template;
    private final Duration lockTimeout;
    private final Log log;
    private @Nullable Closeable turn;

    /** {@code template} is a closed catalog with no database but the default one. A new catalog is a copy of it. */
    Derby(Location warehouse, Optional<Location> template, Duration lockTimeout, Log log) {
        this.template = template;
        this.lockTimeout = lockTimeout;
        this.log = log;
        this.folder = warehouse.child("_catalog");
    }

    /** Derby would write derby.log into the working folder. This holds for the whole process. */
    static void discardLog() {
        System.setProperty("derby.stream.error.file", "/dev/null");
    }

    private String url() {
        return "jdbc:derby:" + folder.child("derby").path();
    }

    Map<String, String> options() {
        Map<String, String> options = new HashMap<>();
        options.put("spark.hadoop." + Settings.DATABASE_URL, url() + ";create=true");
        if (!pooled) {
            options.put("spark.hadoop.datanucleus.connectionPoolingType", "None");
        }
        // Hive has no such files, and each of its classes would have every jar searched for one.
        options.put("spark.hadoop.datanucleus.metadata.supportORM", "false");
        return options;
    }

    /** Waits for this run's turn, which lasts until {@link #close}. */
    void awaitTurn() throws IOException {
        takeTurn(lockTimeout, log);
    }

    /** Takes the turn only if no other run has it. */
    boolean tryTurn() throws IOException {
        try {
            takeTurn(Duration.ZERO, message -> {});
            return true;
        } catch (TarucaException taken) {
            return false;
        }
    }

    private void takeTurn(Duration limit, Log waitLog) throws IOException {
        if (turn != null) {
            return;
        }
        Location lock = folder.makeFolders().child("lock");
        try {
            lock.writeText("");
        } catch (FileAlreadyExistsException made) {
            // By an earlier run.
        }
        awaitOtherLoads(limit);
        try {
            turn = lock.lock(limit, waitLog);
        } finally {
            if (turn == null) {
                PROCESS_TURN.release();
            }
        }
    }

    private static void awaitOtherLoads(Duration limit) throws IOException {
        try {
            if (!PROCESS_TURN.tryAcquire(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new TarucaException(
                        ErrorCode.LOCK_TIMEOUT,
                        "other loads of this process have used a catalog in Derby for over " + limit + ".",
                        "Run the step again when they have ended, raise lockTimeout, or give Spark a metastore.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for Spark's catalog");
        }
    }

    boolean exists() throws IOException {
        return folder.child("complete").exists();
    }

    /** Call it in this run's turn. Hive makes the tables that are missing during {@code firstCall}. */
    void create(Runnable firstCall) throws IOException {
        // A run that was killed while Derby made its tables leaves a database that never opens.
        folder.child("derby").delete();
        if (!template.isPresent() || !copy(template.get())) {
            createEmpty();
        }
        try {
            firstCall.run();
        } catch (RuntimeException e) {
            // A retry deletes its files.
            shutDown();
            throw e;
        }
        folder.child("complete").writeText("");
    }

    /** Making Derby's and Hive's tables takes longer than a small load. Returns false if the template is of no use. */
    private boolean copy(Location source) throws IOException {
        Location target = folder.child("derby");
        try {
            List<String> files = source.fileSizes().keySet().stream()
                    .map(suffix -> suffix.substring(1))
                    .collect(toList());
            for (String file : files) {
                target.child(file).parent().makeFolders();
                source.child(file).copyTo(target.child(file));
            }
            target.sync(files);
            try (Connection database = new EmbeddedDriver().connect(url(), new Properties());
                    Statement statement = database.createStatement()) {
                // Hive makes the default database again, beneath this warehouse.
                statement.executeUpdate("DELETE FROM DBS");
            }
            return true;
        } catch (IOException | SQLException damaged) {
            shutDown();
            target.delete();
            return false;
        }
    }

    /** Hive would do the same, but only after it has started, which another thread is busy with meanwhile. */
    private void createEmpty() {
        try (Connection database = new EmbeddedDriver().connect(url() + ";create=true", new Properties())) {
            // Derby compiles these queries on first use, and stores them.
            database.getMetaData().getTypeInfo().close();
            database.getMetaData().getTables(null, null, "DBS", null).close();
        } catch (SQLException e) {
            throw Spark.failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (turn == null) {
            return;
        }
        try (Closeable held = turn) {
            shutDown();
        } finally {
            turn = null;
            PROCESS_TURN.release();
        }
    }

    private void shutDown() {
        try {
            DriverManager.getConnection(url() + ";shutdown=true").close();
        } catch (SQLException expected) {
            // Derby reports a shutdown by throwing.
        }
    }
}
