package io.taruca.fileformat;

import io.taruca.common.Bytes;
import io.taruca.data.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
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
    /** The first {@link #numbered} values' numbers in the dictionary. */
    int[] ids = {};

    int numbered;
    int count;

    private PageValues(ParquetColumn column) {
        this.column = column;
    }

    static PageValues of(ParquetColumn column) {
        return column.type().heldAsBytes() ? new ByteArrays(column) : new Numbers(column);
    }

    /** Returns the first row that it has not taken, which is before {@code to} only if the page is full. */
    abstract int add(Vector vector, int from, int to);

    /** As {@link #add}, once it is settled that the page uses {@code dictionary}. */
    int add(Vector vector, int from, int to, ParquetDictionary dictionary) {
        return add(vector, from, to);
    }

    void reserveIds(int more) {
        ids = ids.length < count + more
                ? Arrays.copyOf(ids, Math.min(2 * (count + more), ParquetPages.PAGE_ROWS))
                : ids;
    }

    /** Completes {@link #plain}. */
    void finish() {}

    /** Gives the values before {@code end} their numbers in {@code dictionary}. */
    abstract void number(ParquetDictionary dictionary, int end);

    /** Widens the page's and the file's bounds to the values. If there is a dictionary, they have numbers in it. */
    abstract void bound(Statistics<?> statistics, ValueRange range, @Nullable ParquetDictionary dictionary);

    void clear() {
        plain.clear();
        count = 0;
        numbered = 0;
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
        void number(ParquetDictionary dictionary, int end) {
            reserveIds(0);
            dictionary.number(numbers, numbered, end, plain, column.width(), ids);
            numbered = end;
        }

        @Override
        void bound(Statistics<?> statistics, ValueRange range, @Nullable ParquetDictionary dictionary) {
            long least = Long.MAX_VALUE;
            long most = Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                long order = range.ordered(numbers[i]);
                least = Math.min(least, order);
                most = Math.max(most, order);
            }
            if (count > 0) {
                for (long extreme : new long[] {range.ordered(least), range.ordered(most)}) {
                    column.include(extreme, statistics);
                    range.widen(extreme);
                }
            }
        }
    }

    /** Strings and binaries, and decimals that no long holds. */
    private static final class ByteArrays extends PageValues {
        private final boolean strings;
        private int numberedBytes;

        ByteArrays(ParquetColumn column) {
            super(column);
            strings = !column.type().wideDecimal();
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
            ByteBuffer out = plain.room((int) bytes + Bytes.SHORT_RUN);
            byte[] source = vector.bytes();
            byte[] target = plain.array();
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
                    Bytes.copyLoosely(source, start, target, at + before, length);
                    at += before + length;
                    added++;
                }
            }
            out.position(at);
            count += added;
            return end;
        }

        @Override
        int add(Vector vector, int from, int to, ParquetDictionary dictionary) {
            reserveIds(to - from);
            boolean[] nulls = vector.nulls();
            long[] slices = vector.numbers();
            Bytes text = vector.view();
            if (from < to && !nulls[from] && vector.surelyAllAlike(to)) {
                int id = dictionary.idOf(text, Vector.start(slices[from]), Vector.length(slices[from]));
                Arrays.fill(ids, count, count + to - from, id);
                count += to - from;
                numbered = count;
                return to;
            }
            boolean repeats = vector.repeats();
            int row = from;
            int next = count;
            for (; row < to && dictionary.values().size() <= ParquetPages.DICTIONARY_BYTES; row++) {
                if (!nulls[row]) {
                    ids[next++] = repeats
                            ? dictionary.idOfRepeating(text, slices[row])
                            : dictionary.idOf(text, Vector.start(slices[row]), Vector.length(slices[row]));
                }
            }
            count = next;
            numbered = next;
            return row;
        }

        @Override
        void number(ParquetDictionary dictionary, int end) {
            reserveIds(0);
            int at = numbered == 0 ? 0 : numberedBytes;
            for (int i = numbered; i < end; i++) {
                int length = plain.intAt(at);
                ids[i] = dictionary.idOf(plain, at + Integer.BYTES, length);
                at += Integer.BYTES + length;
            }
            numbered = end;
            numberedBytes = at;
        }

        @Override
        void bound(Statistics<?> statistics, ValueRange range, @Nullable ParquetDictionary dictionary) {
            Extremes extremes = new Extremes(dictionary == null ? plain : dictionary.values(), !strings);
            if (dictionary != null) {
                offerEach(dictionary, extremes);
            } else if (strings) {
                for (int at = 0; at < plain.size(); at += Integer.BYTES + plain.intAt(at)) {
                    extremes.offer(at + Integer.BYTES, plain.intAt(at));
                }
            } else {
                for (int i = 0; i < count; i++) {
                    extremes.offer(i * column.width(), column.width());
                }
            }
            if (count > 0) {
                for (byte[] extreme : new byte[][] {extremes.least(), extremes.most()}) {
                    statistics.updateStats(Binary.fromConstantByteArray(extreme));
                    range.widen(Binary.fromConstantByteArray(extreme));
                }
            }
        }

        private void offerEach(ParquetDictionary dictionary, Extremes extremes) {
            boolean[] used = new boolean[dictionary.size()];
            for (int i = 0; i < count; i++) {
                used[ids[i]] = true;
            }
            for (int id = 0; id < used.length; id++) {
                if (used[id]) {
                    extremes.offer(Vector.start(dictionary.sliceOf(id)), Vector.length(dictionary.sliceOf(id)));
                }
            }
        }
    }
}
