package io.taruca.spill;

import io.taruca.common.Bytes;
import io.taruca.data.Batch;
import io.taruca.data.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Some columns of some rows as a segment of bytes, for holding them until they are needed. A segment has its number of
 * rows and then each column: a header byte, the nulls if there are any, longs or lengths cut to the bytes that the
 * widest needs, and any strings. One thread uses an instance.
 */
final class BatchCodec {
    private static final int HAS_NULLS = 0x10;
    private static final int WIDTH = 0x0F;

    private final int[] columns;
    private final boolean[] asBytes;
    private final boolean withOrigins;
    private long[] gathered = {};
    /** Whether a gathered number is 0, as that of each null is. */
    private boolean anyZero;

    BatchCodec(StoreLayout layout) {
        columns = layout.columns();
        withOrigins = layout.origins();
        asBytes = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            asBytes[i] = layout.schema().fields().get(columns[i]).type().heldAsBytes();
        }
    }

    /** Appends the rows that {@code rows} lists from {@code from} on. */
    void encode(Batch batch, int[] rows, int from, int count, Bytes to) {
        gathered = gathered.length < count ? new long[Math.max(count, gathered.length * 2)] : gathered;
        // A whole long, since values are read as the top of the long that ends with them.
        to.room(Long.BYTES).putLong(count);
        if (withOrigins) {
            putNumbers(Bytes.signedWidth(gather(batch.origins(), rows, from, count)), count, to);
        }
        for (int i = 0; i < columns.length; i++) {
            Vector column = batch.column(columns[i]);
            long bits = gather(column.numbers(), rows, from, count);
            int header = to.size();
            putNumbers(Bytes.signedWidth(asBytes[i] ? Vector.length(bits) : bits), count, to);
            if (anyZero && putNulls(column.nulls(), rows, from, count, to)) {
                to.array()[header] |= HAS_NULLS;
            }
            if (asBytes[i]) {
                putStrings(column.bytes(), count, to);
            }
        }
    }

    /** Returns a number as wide as the widest. */
    private long gather(long[] numbers, int[] rows, int from, int count) {
        long[] values = gathered;
        long bits = 0;
        long zeros = 0;
        for (int i = 0; i < count; i++) {
            long number = numbers[rows[from + i]];
            values[i] = number;
            bits |= number ^ (number >> 63);
            zeros |= (number - 1) & ~number;
        }
        anyZero = zeros < 0;
        return bits;
    }

    /** Each long overwrites the spare top of the one before. */
    private void putNumbers(int width, int count, Bytes to) {
        long[] values = gathered;
        ByteBuffer out = to.room(1 + count * width + Long.BYTES).put((byte) width);
        int start = out.position();
        for (int i = 0; i < count; i++) {
            out.putLong(start + i * width, values[i]);
        }
        out.position(start + count * width);
    }

    /** Returns false, and puts nothing, if there are none. */
    private static boolean putNulls(boolean[] nulls, int[] rows, int from, int count, Bytes to) {
        int first = 0;
        while (first < count && !nulls[rows[from + first]]) {
            first++;
        }
        if (first == count) {
            return false;
        }
        ByteBuffer out = to.room(count);
        byte[] flags = to.array();
        int start = out.position();
        for (int i = 0; i < count; i++) {
            flags[start + i] = (byte) (nulls[rows[from + i]] ? 1 : 0);
        }
        out.position(start + count);
        return true;
    }

    private void putStrings(byte[] source, int count, Bytes to) {
        long[] slices = gathered;
        int total = 0;
        for (int i = 0; i < count; i++) {
            total += Vector.length(slices[i]);
        }
        ByteBuffer out = to.room(total + Bytes.SHORT_RUN);
        byte[] target = to.array();
        int at = out.position();
        for (int i = 0; i < count; i++) {
            Bytes.copyLoosely(source, Vector.start(slices[i]), target, at, Vector.length(slices[i]));
            at += Vector.length(slices[i]);
        }
        out.position(at);
    }

    /** Fills {@code batch} with the next segments that {@code in} reads from {@code array}, into which its strings then point. */
    void decode(byte[] array, ByteBuffer in, Batch batch, int enoughRows) {
        batch.reset(0);
        while (in.hasRemaining() && batch.size() < enoughRows) {
            int count = (int) in.getLong();
            int first = batch.grow(count);
            if (withOrigins) {
                getNumbers(in, batch.origins(), first, count);
            }
            for (int i = 0; i < columns.length; i++) {
                Vector column = batch.column(columns[i]);
                int header = getNumbers(in, column.numbers(), first, count);
                if ((header & HAS_NULLS) == 0) {
                    Arrays.fill(column.nulls(), first, first + count, false);
                } else {
                    getNulls(array, in, column.nulls(), first, count);
                }
                if (asBytes[i]) {
                    column.borrow(array);
                    placeStrings(in, column.numbers(), first, count);
                }
            }
        }
    }

    /** Returns the column's header. */
    private static int getNumbers(ByteBuffer in, long[] numbers, int first, int count) {
        int header = in.get();
        int width = header & WIDTH;
        int shift = Long.SIZE - width * Byte.SIZE;
        int start = in.position() + width - Long.BYTES;
        for (int i = 0; i < count; i++) {
            numbers[first + i] = in.getLong(start + i * width) >> shift;
        }
        in.position(in.position() + count * width);
        return header;
    }

    private static void getNulls(byte[] flags, ByteBuffer in, boolean[] nulls, int first, int count) {

        int start = in.position();
        for (int i = 0; i < count; i++) {
            nulls[first + i] = flags[start + i] != 0;
        }
        in.position(start + count);
    }

    /** Turns lengths into slices. */
    private static void placeStrings(ByteBuffer in, long[] numbers, int first, int count) {
        int at = in.position();
        for (int row = first; row < first + count; row++) {
            int length = (int) numbers[row];
            numbers[row] = length == 0 ? 0 : Vector.slice(at, length);
            at += length;
        }
        in.position(at);
    }
}
