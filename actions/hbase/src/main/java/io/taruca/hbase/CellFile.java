package io.taruca.hbase;

import io.taruca.common.Bytes;
import io.taruca.common.Parallel;
import io.taruca.io.Location;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CountingOutputStream;

/** HBase rows on disk: staged ones, and the before-images that an undo puts back. */
final class CellFile {
    private static final int ABSENT = -1;
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int BATCHES_AT_ONCE = 4;
    private static final int STREAM_BUFFER = 64 << 10;

    private CellFile() {}

    /** A row key and a value for each column; null where the row has no such cell. */
    static final class Cells {
        final byte[] key;
        final byte[][] values;

        Cells(byte[] key, byte[][] values) {
            this.key = key;
            this.values = values;
        }

        /** Whether it stands for a row that is not there. */
        boolean absent() {
            return Arrays.stream(values).allMatch(Objects::isNull);
        }

        /** Of its key and the cells that it has, so that a column added later changes nothing. */
        long hash() {
            long hash = Bytes.of(key).hash(0, key.length);
            for (int i = 0; i < values.length; i++) {
                hash = values[i] == null
                        ? hash
                        : (hash * 31 + i) * 0x9E3779B97F4A7C15L
                                + Bytes.of(values[i]).hash(0, values[i].length);
            }
            return hash ^ (hash >>> 29);
        }
    }

    interface Sink<T> {
        void accept(T value) throws IOException;
    }

    static final class Writer implements Closeable {
        private final CountingOutputStream counted;
        private final DataOutputStream out;

        Writer(OutputStream stream, int columns) throws IOException {
            counted = new CountingOutputStream(stream);
            out = new DataOutputStream(new BufferedOutputStream(counted));
            out.writeInt(columns);
        }

        synchronized void write(Cells cells) throws IOException {
            write(cells.key);
            for (byte[] value : cells.values) {
                write(value);
            }
        }

        private void write(@Nullable byte[] value) throws IOException {
            out.writeInt(value == null ? ABSENT : value.length);
            if (value != null) {
                out.write(value);
            }
        }

        long size() {
            return counted.getByteCount();
        }

        @Override
        public void close() throws IOException {
            try (DataOutputStream closing = out) {
                closing.writeInt(ABSENT);
            }
        }
    }

    /** Gives the batches to several threads, so that the servers work on some while others are on their way. */
    static void readInBatches(Location file, Sink<List<Cells>> batches) throws IOException {
        try (Reader reader = new Reader(file)) {
            Parallel.forEach(Collections.nCopies(BATCHES_AT_ONCE, reader), BATCHES_AT_ONCE, shared -> {
                try {
                    for (List<Cells> batch = shared.next(); !batch.isEmpty(); batch = shared.next()) {
                        batches.accept(batch);
                    }
                } finally {
                    shared.stop();
                }
            });
        }
    }

    private static final class Reader implements Closeable {
        private final DataInputStream in;
        private final int columns;
        private boolean ended;

        Reader(Location file) throws IOException {
            in = new DataInputStream(new BufferedInputStream(file.open(), STREAM_BUFFER));
            columns = in.readInt();
        }

        /** Empty at the end. */
        synchronized List<Cells> next() throws IOException {
            List<Cells> batch = new ArrayList<>();
            for (long bytes = 0; !ended && batch.size() < BATCH_ROWS && bytes < BATCH_BYTES; ) {
                int keyLength = in.readInt();
                ended = keyLength == ABSENT;
                if (!ended) {
                    Cells cells = new Cells(IOUtils.readFully(in, keyLength), new byte[columns][]);
                    for (int i = 0; i < columns; i++) {
                        int size = in.readInt();
                        if (size != ABSENT) {
                            cells.values[i] = IOUtils.readFully(in, size);
                            bytes += size;
                        }
                    }
                    batch.add(cells);
                }
            }
            return batch;
        }

        synchronized void stop() {
            ended = true;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
