package io.taruca.fileformat;

import io.taruca.common.Bytes;
import io.taruca.data.ColumnType;
import io.taruca.data.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import javax.annotation.Nullable;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;

/**
 * The values of one Parquet page that are not null. A batch only appends to it, and the rest is done for a whole page
 * at a time, so that one column's tables stay in the processor's cache however many columns there are.
 */
abstract class PageValues {
    final ParquetColumn column;
    final Bytes plain = new Bytes(0);
    int count;

    private PageValues(ParquetColumn column) {
        this.column = column;
    }

    static PageValues of(ParquetColumn column) {
        return column.type().heldAsBytes() ? new ByteArrays(column) : new Numbers(column);
    }

    /** Returns the first row that it has not taken, which is before {@code to} only if the page is full. */
    abstract int add(Vector vector, int from, int to);

    /** Completes {@link #plain}. */
    void finish() {}

    /** Gives each value its number in {@code dictionary}. */
    abstract void number(ParquetDictionary dictionary, int[] ids);

    /** Widens {@code statistics} to the values, of which those with one number in {@code ids} are the same. */
    abstract void bound(Statistics<?> statistics, @Nullable int[] ids);

    void clear() {
        plain.clear();
        count = 0;
    }

    private static final class Numbers extends PageValues {
        private long[] numbers = {};

        Numbers(ParquetColumn column) {
            super(column);
        }

        @Override
        int add(Vector vector, int from, int to) {
            if (count + to - from > numbers.length) {
                numbers = Arrays.copyOf(numbers, Math.min(2 * (count + to - from), ParquetPages.PAGE_ROWS));
            }
            boolean[] nulls = vector.nulls();
            long[] added = vector.numbers();
            long[] own = numbers;
            int next = count;
            for (int row = from; row < to; row++) {
                own[next] = added[row];
                next += nulls[row] ? 0 : 1;
            }
            count = next;
            return to;
        }

        @Override
        void finish() {
            column.encode(numbers, count, plain);
        }

        @Override
        void number(ParquetDictionary dictionary, int[] ids) {
            int width = column.width();
            for (int i = 0; i < count; i++) {
                ids[i] = dictionary.idOfNumber(numbers[i], plain, i * width, width);
            }
        }

        @Override
        void bound(Statistics<?> statistics, @Nullable int[] ids) {
            // With these bits of a negative double flipped, doubles sort as longs. Flipping them again undoes it.
            long flip = column.type().floating() ? Long.MAX_VALUE : 0;
            long least = Long.MAX_VALUE;
            long most = Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                long order = numbers[i] ^ ((numbers[i] >> 63) & flip);
                least = Math.min(least, order);
                most = Math.max(most, order);
            }
            if (count > 0) {
                column.include(least ^ ((least >> 63) & flip), statistics);
                column.include(most ^ ((most >> 63) & flip), statistics);
            }
        }
    }

    /** Strings, and decimals that no long holds. */
    private static final class ByteArrays extends PageValues {
        private final boolean strings;
        private final BitSet seen = new BitSet();

        ByteArrays(ParquetColumn column) {
            super(column);
            strings = column.type().kind() == ColumnType.Kind.STRING;
        }

        @Override
        int add(Vector vector, int from, int to) {
            boolean[] nulls = vector.nulls();
            long[] slices = vector.numbers();
            long bytes = 0;
            int end = from;
            while (end < to && plain.size() + bytes <= ParquetPages.PAGE_BYTES) {
                bytes += strings ? Integer.BYTES + Vector.length(slices[end]) : column.width();
                end++;
            }
            ByteBuffer out = plain.room((int) bytes);
            byte[] source = vector.bytes();
            byte[] target = out.array();
            int at = out.position();
            int added = 0;
            for (int row = from; row < end; row++) {
                if (!nulls[row]) {
                    int start = Vector.start(slices[row]);
                    int length = Vector.length(slices[row]);
                    int before = strings ? Integer.BYTES : column.width() - length;
                    if (strings) {
                        out.putInt(at, length);
                    } else {
                        Arrays.fill(target, at, at + before, (byte) (source[start] >> 7));
                    }
                    System.arraycopy(source, start, target, at + before, length);
                    at += before + length;
                    added++;
                }
            }
            out.position(at);
            count += added;
            return end;
        }

        private int lengthAt(int start) {
            return strings ? plain.intAt(start - Integer.BYTES) : column.width();
        }

        @Override
        void number(ParquetDictionary dictionary, int[] ids) {
            for (int i = 0, start = 0; i < count; i++) {
                int length = Integer.BYTES + plain.intAt(start);
                ids[i] = dictionary.idOfBytes(plain, start, length);
                start += length;
            }
        }

        @Override
        void bound(Statistics<?> statistics, @Nullable int[] ids) {
            int gap = strings ? Integer.BYTES : 0;
            int least = gap;
            int most = gap;
            seen.clear();
            for (int i = 0, start = gap; i < count; i++, start += lengthAt(start) + gap) {
                if (ids != null) {
                    if (seen.get(ids[i])) {
                        continue;
                    }
                    seen.set(ids[i]);
                }
                if (compare(start, least) < 0) {
                    least = start;
                } else if (compare(start, most) > 0) {
                    most = start;
                }
            }
            for (int start : count == 0 ? new int[0] : new int[] {least, most}) {
                statistics.updateStats(Binary.fromConstantByteArray(
                        Arrays.copyOfRange(plain.array(), start, start + lengthAt(start))));
            }
        }

        /** A decimal's first byte has its sign. */
        private int compare(int left, int right) {
            byte[] bytes = plain.array();
            return !strings && bytes[left] != bytes[right]
                    ? bytes[left] - bytes[right]
                    : plain.compare(left, lengthAt(left), plain, right, lengthAt(right));
        }
    }
}
