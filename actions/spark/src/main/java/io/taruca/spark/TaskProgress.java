package io.taruca.spark;

import io.taruca.engine.Progress;
import java.io.Closeable;
import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.LongAccumulator;

/** Advances the driver's progress as tasks end. */
final class TaskProgress extends SparkListener implements Closeable {
    private final JavaSparkContext spark;
    private final Progress progress;
    private final Meter meter;
    private long rowsShown;
    private long bytesShown;

    /** The tasks' side of it. */
    static final class Meter implements Serializable {
        private static final long serialVersionUID = 1L;

        private final LongAccumulator rows;
        private final LongAccumulator bytes;

        private Meter(JavaSparkContext spark) {
            rows = spark.sc().longAccumulator();
            bytes = spark.sc().longAccumulator();
        }

        void add(long moreRows, long moreBytes) {
            rows.add(moreRows);
            bytes.add(moreBytes);
        }
    }

    TaskProgress(JavaSparkContext spark, Progress progress) {
        this.spark = spark;
        this.progress = progress;
        this.meter = new Meter(spark);
        spark.sc().addSparkListener(this);
    }

    Meter meter() {
        return meter;
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
        long rows = meter.rows.sum();
        long bytes = meter.bytes.sum();
        if (rows > rowsShown) {
            progress.advance(rows - rowsShown, bytes - bytesShown);
            rowsShown = rows;
            bytesShown = bytes;
        }
    }

    @Override
    public void close() {
        spark.sc().removeSparkListener(this);
    }
}
