package io.taruca.bench;

import io.taruca.cli.Taruca;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.spark.sql.SparkSession;

/** Runs commands in this process, on one SparkContext, which saves starting each. It ignores their heaps and homes. */
final class OneProcess implements Launcher {
    private final SparkSession spark;

    /** The peers' catalog is in memory, as a process can have only one in Derby at a time, and Taruca needs that one. */
    OneProcess(Path work) {
        spark = SparkPeer.withDelta(SparkPeer.builder(work.toString())).getOrCreate();
    }

    @Override
    public String run(Command command, Path folder) throws IOException, InterruptedException {
        if (command instanceof Command.SparkExcel) {
            return new Processes().run(command, folder);
        }
        String[] arguments = command.arguments().toArray(String[]::new);
        StringWriter printed = new StringWriter();
        PrintWriter out = new PrintWriter(printed, true);
        if (command instanceof Command.Spark) {
            SparkSession session = spark.newSession();
            SparkSession.setActiveSession(session);
            SparkPeer.run(session, arguments, out);
        } else if (command instanceof Command.Duck) {
            try {
                DuckPeer.main(arguments);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        } else if (Taruca.run(arguments, out, out) != 0) {
            throw new IOException(command.arguments() + " failed:\n" + printed);
        }
        return printed.toString();
    }

    /** Not through bin/taruca, which would first build and archive the classes. */
    @Override
    public Process start(Command.Taruca command, Path folder, Path log) throws IOException {
        return Processes.start(Processes.java(Processes.CLASS_PATH, Taruca.class, command.arguments()), folder, log);
    }

    @Override
    public void close() {
        spark.close();
    }
}
