package io.taruca.feed;

import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;

/** Reads the files that jobs name, each table's once. Several threads may use it. */
final class JobTables {
    private final Settings own;
    private final Log log;
    private final Map<String, FileSystems> fileSystems = new ConcurrentHashMap<>();
    private final Map<List<Object>, Reading> readings = new ConcurrentHashMap<>();

    /** {@code own} are the command's settings, which say how to reach the cluster. */
    JobTables(Settings own, Log log) {
        this.own = own;
        this.log = log;
    }

    /** A job may be anyone's, so Hadoop gets only the command's own settings. */
    private FileSystems fileSystems(String defaultFileSystem) {
        return fileSystems.computeIfAbsent(defaultFileSystem, unused -> {
            Map<String, String> hadoop = new TreeMap<>(own.hadoop());
            hadoop.put("fs.defaultFS", defaultFileSystem);
            return new FileSystems(hadoop);
        });
    }

    /** Starts the HDFS client on another thread, since that takes as long as asking Oozie does. */
    void warmUp() {
        own.config().stated(Key.OOZIE_NAME_NODE).ifPresent(nameNode -> {
            Properties job = new Properties();
            job.setProperty("nameNode", nameNode);
            Thread thread = new Thread(() -> canSee(job, "/"), "taruca-warm-up");
            thread.setDaemon(true);
            thread.start();
        });
    }

    FileSystems cluster(Properties job) {
        return fileSystems(job.getProperty("nameNode", ""));
    }

    /** The path in one of a job's properties. */
    Location locate(Properties job, String name) throws IOException {
        return cluster(job).locateOnCluster(job.getProperty(name, ""));
    }

    /** False too of a file that this user may not look at, or cannot reach. */
    boolean canSee(Properties job, String path) {
        try {
            return !path.isEmpty() && cluster(job).locateOnCluster(path).exists();
        } catch (IOException e) {
            return false;
        }
    }

    /** Empty, with a warning, if this user cannot read its files or its journal. */
    Optional<JobTable> of(Properties job) throws IOException {
        List<Object> key = Arrays.asList(
                job.getProperty("nameNode"),
                job.getProperty("table"),
                job.getProperty("settings"),
                JobTable.overrides(job));
        return readings.computeIfAbsent(key, unused -> new Reading()).of(job);
    }

    /** The table's qualified name, from the job's. */
    static String nameIn(Properties job) {
        return StringUtils.substringBefore(job.getProperty("jobName", ""), "-");
    }

    /** What tells a job's table from others of the same name. */
    String identity(Properties job) throws IOException {
        return of(job).map(table -> table.location().uri()).orElse(job.getProperty("table", ""));
    }

    private final class Reading {
        private boolean done;
        private Optional<JobTable> table = Optional.empty();

        synchronized Optional<JobTable> of(Properties job) {
            if (!done) {
                done = true;
                try {
                    table = Optional.of(new JobTable(job, JobTables.this::fileSystems, log));
                } catch (IOException | TarucaException e) {
                    log.warn("Only what Oozie knows of " + nameIn(job) + " counts, since its files cannot be read. "
                            + TarucaException.from(e).firstLine());
                }
            }
            return table;
        }
    }
}
