package io.taruca.fileformat;

import io.taruca.common.Bytes;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;

/**
 * The values of one Parquet page that are not null. A row only appends to it, and the rest is done for a whole page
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

    abstract void add(Row row, int index);

    /** Completes {@link #plain}, and widens {@code statistics} to the values. */
    abstract void finish(Statistics<?> statistics);

    /** Gives each value its number in {@code dictionary}. */
    abstract int[] ids(ParquetDictionary dictionary);

    void clear() {
        plain.clear();
        count = 0;
    }

    private static final class Numbers extends PageValues {
        private long[] numbers = new long[64];

        Numbers(ParquetColumn column) {
            super(column);
        }

        @Override
        void add(Row row, int index) {
            if (count == numbers.length) {
                numbers = Arrays.copyOf(numbers, Math.min(count * 2, ParquetPages.PAGE_ROWS));
            }
            numbers[count++] = row.number(index);
        }

        @Override
        void finish(Statistics<?> statistics) {
            column.encode(numbers, count, plain);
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

        @Override
        int[] ids(ParquetDictionary dictionary) {
            int[] ids = new int[count];
            int width = column.width();
            for (int i = 0; i < count; i++) {
                ids[i] = dictionary.idOfNumber(numbers[i], plain, i * width, width);
            }
            return ids;
        }
    }

    /** Strings, and decimals that no long holds. */
    private static final class ByteArrays extends PageValues {
        private final boolean strings;

        ByteArrays(ParquetColumn column) {
            super(column);
            strings = column.type().kind() == ColumnType.Kind.STRING;
        }

        @Override
        void add(Row row, int index) {
            int length = row.length(index);
            ByteBuffer out = plain.room(length + ParquetColumn.WIDEST_NUMBER);
            if (strings) {
                out.putInt(length);
            } else {
                for (int i = length; i < column.width(); i++) {
                    out.put((byte) (row.array(index)[row.offset(index)] >> 7));
                }
            }
            out.put(row.array(index), row.offset(index), length);
            count++;
        }

        private int lengthAt(int start) {
            return strings ? plain.intAt(start - Integer.BYTES) : column.width();
        }

        @Override
        void finish(Statistics<?> statistics) {
            int gap = strings ? Integer.BYTES : 0;
            int least = gap;
            int most = gap;
            for (int i = 0, start = gap; i < count; i++, start += lengthAt(start) + gap) {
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

        @Override
        int[] ids(ParquetDictionary dictionary) {
            int[] ids = new int[count];
            for (int i = 0, start = 0; i < count; i++) {
                int length = Integer.BYTES + plain.intAt(start);
                ids[i] = dictionary.idOfBytes(plain, start, length);
                start += length;
            }
            return ids;
        }
    }
}
