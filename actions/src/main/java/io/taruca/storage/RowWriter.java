package io.taruca.storage;

import io.taruca.table.Row;
import java.io.Closeable;
import java.io.IOException;

/** Writes one data file. */
public interface RowWriter extends Closeable {
    /** How much a writer may hold before it flushes: every core has one open. */
    long BUFFER_BYTES = Math.min(
            128L << 20,
            Runtime.getRuntime().maxMemory() / 8 / Runtime.getRuntime().availableProcessors());

    void write(Row row) throws IOException;

    /** About how large the file would be if it were closed now. */
    long size();
}
