package io.taruca.read;

import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.RawBatch;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** One open input file. One thread at a time takes its chunks, and any number read them. */
public interface Source extends Closeable {
    int CHUNK_BYTES = 256 * 1024;

    /** Some whole records. */
    interface Chunk {
        /** Gives each of them to {@code records}, in the file's order. Call it once, on any thread. */
        void read(Records records) throws IOException;
    }

    /** Takes a chunk's lines, each as one of three things. {@code line} is where a record begins in its file, from 1. */
    interface Records {
        /** The batch is filled anew after the call. */
        void take(RawBatch batch) throws IOException;

        /** A record that cannot be divided into the table's fields. */
        void malformed(long line, String text, BadValue why) throws IOException;

        /** Whether further records would be of no use. */
        default boolean enough() {
            return false;
        }

        /** Lines that are neither a record nor the header. */
        default void leftOut(long lines) {}
    }

    /** The next chunk, or null at the end. A damaged or cut-off file is refused with an exception. */
    @Nullable
    Chunk next() throws IOException;

    /** How this file spells its numbers and dates. */
    Conventions conventions();

    /** How far into the file the chunks have come. */
    long bytesRead();

    /** Known at the end. */
    String sha256() throws IOException;

    /** The row count that the control records declare. Known at the end. */
    Optional<Long> declaredRows();

    /** The sums that the control records declare, by the place of their column. Known at the end. */
    default Map<Integer, BigDecimal> declaredTotals() {
        return Collections.emptyMap();
    }
}
