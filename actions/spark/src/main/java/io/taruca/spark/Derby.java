package io.taruca.spark;

import io.taruca.common.Log;
import io.taruca.engine.SparkSetup;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import javax.annotation.Nullable;
import org.apache.spark.sql.SparkSession;

/** The catalog of a run that has no metastore: a database under the warehouse, at which processes take turns. */
final class Derby implements Closeable {

    private final Location folder;
    private @Nullable Closeable turn;

    Derby(Location warehouse) {
        this.folder = warehouse.child("_catalog");
        System.setProperty("derby.stream.error.file", "/dev/null");
    }

    private String url() {
        return "jdbc:derby:" + folder.child("derby").path();
    }

    Map<String, String> options() {
        return Collections.singletonMap("spark.hadoop." + SparkSetup.DATABASE_URL, url() + ";create=true");
    }

    /** Waits for this process's turn, which lasts until {@link #close}. */
    void awaitTurn(Duration limit, Log log) throws IOException {
        if (turn != null) {
            return;
        }
        Location lock = folder.makeFolders().child("lock");
        try {
            lock.writeText("");
        } catch (FileAlreadyExistsException made) {
            // By an earlier run.
        }
        turn = lock.lock(limit, log);
    }

    /** Call it in this process's turn. */
    void createIfMissing(SparkSession session) throws IOException {
        if (!folder.child("complete").exists()) {
            // A run that was killed while Derby made its tables leaves a database that never opens.
            folder.child("derby").delete();
            session.catalog().databaseExists("default");
            folder.child("complete").writeText("");
        }
    }

    @Override
    public void close() throws IOException {
        if (turn != null) {
            try {
                DriverManager.getConnection(url() + ";shutdown=true").close();
            } catch (SQLException expected) {
                // Derby reports a shutdown by throwing.
            }
            turn.close();
            turn = null;
        }
    }
}
