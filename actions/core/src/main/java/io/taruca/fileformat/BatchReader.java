package io.taruca.fileformat;

import io.taruca.parse.RawValues;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import javax.annotation.Nullable;

/**
 * Reads one data file as columns, whoever wrote it. A damaged file gives any exception, and a sound one that cannot be
 * read exactly gives {@link Unsupported}. One thread at a time takes its sections.
 */
public interface BatchReader extends Closeable {
    /** A row group, a stripe or some blocks. It can be read beside others, by one thread at a time, even after the file is closed. */
    interface Section extends Closeable {
        long rows();

        /**
         * Fills {@code fields} with the selected ones of up to {@code mostRows} further rows, and returns how many; 0 at
         * the end. Their values stay as they are while it fills other fields.
         */
        int read(RawValues[] fields, int mostRows) throws IOException;

        @Override
        default void close() throws IOException {}
    }

    List<String> names();

    /** Called once, before {@link #next}, with the places among {@link #names} that are wanted, in rising order. */
    void select(int[] fields) throws IOException;

    /** Null at the end. */
    @Nullable
    Section next() throws IOException;

    /** About how much of the file has been read, from 0 to 1, after so many rows. */
    double shareRead(long rows);
}
