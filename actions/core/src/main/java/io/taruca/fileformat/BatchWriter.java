package io.taruca.fileformat;

import io.taruca.common.Machine;
import io.taruca.data.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;

/** Writes one data file, on one thread. The file is whole once this is closed, and of no use after a failure. */
public interface BatchWriter extends Closeable {
    /** How much a writer may hold before it flushes: every thread has one open. */
    long BUFFER_BYTES = Math.min(128L << 20, Machine.HEAP / 8 / Machine.THREADS);

    /** Writes the rows from {@code from} to before {@code to}. The caller may fill the batch anew as soon as this returns. */
    void write(Batch batch, int from, int to) throws IOException;

    /** About how large the file would be if it were closed now. */
    long size();

    /** Once it is closed: what its columns hold, by their places in a batch. Only Parquet's writer tells. */
    default Map<Integer, ValueRange> ranges() {
        return Collections.emptyMap();
    }
}
