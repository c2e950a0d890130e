package io.taruca.common;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;

/** Writes to a stream. Progress redraws one line on a terminal, and is a line now and then anywhere else. */
public final class StreamLog implements Log {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintWriter out;
    private final boolean terminal;
    private long lastLine = System.nanoTime();
    private boolean drawn;

    public StreamLog(PrintWriter out) {
        this.out = out;
        this.terminal = Boolean.getBoolean("taruca.terminal");
    }

    @Override
    public void info(String message) {
        print(Texts.oneLine(Texts.withValues(message)));
    }

    public void error(TarucaException failure) {
        print(failure.getMessage());
    }

    private synchronized void print(String lines) {
        clear();
        out.println(lines);
        out.flush();
        lastLine = System.nanoTime();
    }

    @Override
    public synchronized void progress(String message) {
        if (terminal) {
            out.print(CLEAR_LINE + message);
            out.flush();
            drawn = true;
        } else if (System.nanoTime() - lastLine > QUIET_NANOS) {
            info(message);
        }
    }

    public synchronized void clear() {
        if (drawn) {
            out.print(CLEAR_LINE);
            out.flush();
            drawn = false;
        }
    }
}
