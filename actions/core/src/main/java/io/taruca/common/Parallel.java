package io.taruca.common;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Runs work on several threads and waits for all of them. */
public final class Parallel {

    private Parallel() {}

    public interface Work<T> {
        void run(T item) throws IOException;
    }

    /** The calling thread works too. After a failure no further item is begun, and the first failure is thrown. */
    public static <T> void forEach(List<T> items, int threads, Work<T> work) throws IOException {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement();
                    i < items.size() && failure.get() == null;
                    i = next.getAndIncrement()) {
                try {
                    work.run(items.get(i));
                } catch (IOException | RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                }
            }
        };
        List<Thread> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, items.size()); i++) {
            helpers.add(new Thread(worker, "taruca-worker-" + i));
        }
        helpers.forEach(Thread::start);
        worker.run();
        try {
            for (Thread helper : helpers) {
                helper.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure.compareAndSet(null, new InterruptedIOException("interrupted"));
        }
        Throwable first = failure.get();
        if (first instanceof IOException) {
            throw (IOException) first;
        }
        if (first instanceof Error) {
            throw (Error) first;
        }
        if (first != null) {
            throw (RuntimeException) first;
        }
    }
}
