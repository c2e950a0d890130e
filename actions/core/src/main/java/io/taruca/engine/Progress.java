package io.taruca.engine;

import io.taruca.common.Log;
import io.taruca.read.Split;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Tells a person how far reading or writing has come. Any thread may advance it. */
public final class Progress {
    private static final long PAUSE_NANOS = 250_000_000;

    private final Log log;
    private final long total;
    private final boolean reading;
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private final long start = System.nanoTime();
    private final AtomicLong lastShown = new AtomicLong(start);

    private Progress(Log log, long total, boolean reading) {
        this.log = log;
        this.total = total;
        this.reading = reading;
    }

    public static Progress ofReading(List<Split> splits, Log log) {
        return new Progress(log, Split.bytesIn(splits), true);
    }

    public static Progress ofWriting(long rows, Log log) {
        return new Progress(log, rows, false);
    }

    public static Progress unseen() {
        return ofWriting(0, message -> {});
    }

    public void advance(long moreRows, long moreBytes) {
        long rowsDone = rows.addAndGet(moreRows);
        long bytesDone = bytes.addAndGet(moreBytes);
        long now = System.nanoTime();
        long last = lastShown.get();
        if (now - last > PAUSE_NANOS && lastShown.compareAndSet(last, now)) {
            long done = reading ? bytesDone : rowsDone;
            double perSecond = Math.max(1, done) / ((now - start) / 1e9);
            double left = Math.max(0, total - done) / perSecond;
            log.progress(
                    reading
                            ? String.format(
                                    Locale.ROOT,
                                    "Read %,d rows, %.0f MB/s, about %.0f s of reading left",
                                    rowsDone,
                                    perSecond / 1e6,
                                    left)
                            : String.format(
                                    Locale.ROOT,
                                    "Wrote %,d rows, %,.0f rows/s, about %.0f s of writing left",
                                    rowsDone,
                                    perSecond,
                                    left));
        }
    }
}
