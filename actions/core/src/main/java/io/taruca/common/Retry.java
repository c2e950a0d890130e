package io.taruca.common;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;

/** Calls to a server: each has a time limit, and passing faults are tried again a few times. */
public final class Retry {
    private static final long FIRST_PAUSE_MILLIS = 1000;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;

    private final int retries;
    private final Duration timeout;

    public Retry(int retries, Duration timeout) {
        this.retries = retries;
        this.timeout = timeout;
    }

    public Duration timeout() {
        return timeout;
    }

    /** Repeats {@code work} while it fails in a way that {@code passing} accepts. */
    public <T> T repeat(Callable<T> work, Predicate<Exception> passing, Log log) throws Exception {
        long pause = FIRST_PAUSE_MILLIS;
        for (int left = retries; ; left--) {
            try {
                return work.call();
            } catch (Exception e) {
                if (left == 0 || !passing.test(e)) {
                    throw e;
                }
                String reason = e instanceof TarucaException ? ((TarucaException) e).problem() : Texts.describe(e);
                log.warn(reason + " Trying again in " + pause / 1000 + " s.");
            }
            Thread.sleep(pause);
            pause = Math.min(pause * 2, LONGEST_PAUSE_MILLIS);
        }
    }

    /** Runs {@code call} once. A call that outlasts the limit is left behind, as a blocked socket ignores interrupts. */
    public <T> T limit(Callable<T> call) throws Exception {
        return limit(call, task -> {
            Thread thread = new Thread(task, "taruca-call");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** As {@link #limit(Callable)}, on a thread of {@code executor}. */
    public <T> T limit(Callable<T> call, Executor executor) throws Exception {
        FutureTask<T> task = new FutureTask<>(call);
        executor.execute(task);
        try {
            return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Exception) {
                throw (Exception) e.getCause();
            }
            throw e;
        } catch (TimeoutException e) {
            task.cancel(true);
            throw new TimeoutException("no answer within " + timeout + " (the setting 'timeout')");
        }
    }

    public int retries() {
        return retries;
    }

    public static void pause(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted before trying again");
        }
    }
}
