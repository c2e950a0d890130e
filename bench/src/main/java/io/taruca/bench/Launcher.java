package io.taruca.bench;

import java.io.IOException;
import java.nio.file.Path;

/** Runs Taruca and the peers. Paths in their arguments must be absolute. */
interface Launcher extends AutoCloseable {
    /** Returns what it printed, or throws if it failed. Several threads may call this at once. */
    String run(Command command, Path folder) throws IOException, InterruptedException;

    /** Starts a real process, which can be killed. */
    Process start(Command.Taruca command, Path folder, Path log) throws IOException;

    @Override
    void close();
}
