package io.taruca.spill;

import io.taruca.common.Machine;
import io.taruca.common.Parallel;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that all the loads of a process share. Rows that wait count against one limit. Buffers belong to threads,
 * so they are bounded by letting only so many threads work at once, whichever loads those belong to.
 */
public final class MemoryBudget {
    /** A load on its own stays under this limit, which therefore costs it nothing. */
    public static final MemoryBudget PROCESS = new MemoryBudget(Machine.HEAP / 8, Machine.THREADS);

    private final long mostHeld;
    private final Semaphore workers;
    private final AtomicLong held = new AtomicLong();

    MemoryBudget(long mostHeld, int threads) {
        this.mostHeld = mostHeld;
        this.workers = new Semaphore(threads, true);
    }

    /** Counts more bytes of rows in memory. Returns false if that is too many, and the caller must spill its own. */
    boolean hold(long bytes) {
        return held.addAndGet(bytes) <= mostHeld;
    }

    void release(long bytes) {
        held.addAndGet(-bytes);
    }

    long held() {
        return held.get();
    }

    /** As {@link Parallel#forEach}, for work that fills a thread's buffers. It must not call this again. */
    public <T> void forEach(List<T> items, int threads, Parallel.Work<T> work) throws IOException {
        Parallel.forEach(items, threads, item -> {
            try {
                workers.acquire();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for memory");
            }
            try {
                work.run(item);
            } finally {
                workers.release();
            }
        });
    }
}
