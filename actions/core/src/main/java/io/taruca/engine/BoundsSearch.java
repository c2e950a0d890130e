package io.taruca.engine;

import io.taruca.common.Bytes;
import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.data.Vector;
import io.taruca.fileformat.Extremes;
import io.taruca.journal.Bounds;
import io.taruca.journal.ImmutableBounds;
import java.time.ZoneOffset;
import javax.annotation.Nullable;

/** Finds the {@link Bounds} of one column in the rows of one file, as they are written. */
abstract class BoundsSearch {
    private final String name;
    private final int column;
    private long rows;
    private long nulls;

    BoundsSearch(String name, int column) {
        this.name = name;
        this.column = column;
    }

    static BoundsSearch of(TableSchema schema, String name) {
        int column = schema.names().indexOf(name);
        Field field = schema.fields().get(column);
        // No order of bytes is shared by all readers, and a char's bounds would depend on its padding.
        if (field.type().equals(ColumnType.BINARY) || field.type().padded()) {
            return new OfNulls(name, column);
        }
        if (field.type().textual()) {
            return new OfStrings(name, column);
        }
        return field.type().wideDecimal() ? new OfWideDecimals(field, column) : new OfNumbers(field, column);
    }

    final void add(Batch batch, int from, int to) {
        rows += to - from;
        nulls += widen(batch.column(column), from, to);
    }

    final Bounds result() {
        return ImmutableBounds.of(name, nulls, nulls == rows ? null : min(), nulls == rows ? null : max());
    }

    /** Takes in these rows' values, and returns how many are null. */
    abstract int widen(Vector values, int from, int to);

    abstract @Nullable String min();

    abstract @Nullable String max();

    private static final class OfNulls extends BoundsSearch {
        OfNulls(String name, int column) {
            super(name, column);
        }

        @Override
        int widen(Vector values, int from, int to) {
            int found = 0;
            for (int i = from; i < to; i++) {
                found += values.nulls()[i] ? 1 : 0;
            }
            return found;
        }

        @Override
        @Nullable
        String min() {
            return null;
        }

        @Override
        @Nullable
        String max() {
            return null;
        }
    }

    private static final class OfNumbers extends BoundsSearch {
        private final ColumnType type;

        /** The bits to flip in a negative value so that longs order it. For a double, -0.0 then comes before 0.0. */
        private final long flipped;

        private long least = Long.MAX_VALUE;
        private long greatest = Long.MIN_VALUE;

        OfNumbers(Field field, int column) {
            super(field.name(), column);
            type = field.type();
            flipped = type.floating() ? Long.MAX_VALUE : 0;
        }

        @Override
        int widen(Vector values, int from, int to) {
            boolean[] isNull = values.nulls();
            long[] numbers = values.numbers();
            long low = least;
            long high = greatest;
            int found = 0;
            for (int i = from; i < to; i++) {
                if (isNull[i]) {
                    found++;
                } else {
                    long ordered = flip(numbers[i]);
                    low = Math.min(low, ordered);
                    high = Math.max(high, ordered);
                }
            }
            least = low;
            greatest = high;
            return found;
        }

        /** It is its own inverse. */
        private long flip(long number) {
            return number ^ (number >> (Long.SIZE - 1) & flipped);
        }

        private double asDouble(long ordered) {
            return Double.longBitsToDouble(flip(ordered));
        }

        @Override
        @Nullable
        String min() {
            return text(least);
        }

        @Override
        @Nullable
        String max() {
            return text(greatest);
        }

        private @Nullable String text(long ordered) {
            if (type.floating()) {
                // Readers disagree on where NaN sorts.
                return Double.isNaN(asDouble(least)) || Double.isNaN(asDouble(greatest))
                        ? null
                        : Double.toString(asDouble(ordered));
            }
            if (type.kind() == ColumnType.Kind.TIMESTAMP) {
                return Row.instant(ordered).toString();
            }
            Row row = new Row(1);
            row.setNumber(0, ordered);
            return row.text(0, type, ZoneOffset.UTC);
        }
    }

    private static final class OfStrings extends BoundsSearch {
        private @Nullable byte[] least;
        private @Nullable byte[] greatest;

        OfStrings(String name, int column) {
            super(name, column);
        }

        @Override
        int widen(Vector values, int from, int to) {
            boolean[] isNull = values.nulls();
            long[] slices = values.numbers();
            Extremes extremes = new Extremes(values.view(), false);
            long last = -1;
            int found = 0;
            for (int i = from; i < to; i++) {
                if (isNull[i]) {
                    found++;
                } else if (slices[i] != last) {
                    last = slices[i];
                    extremes.offer(Vector.start(last), Math.min(Vector.length(last), StringBounds.DECIDING_BYTES));
                }
            }
            if (found < to - from) {
                least = least == null || before(extremes.least(), least) ? extremes.least() : least;
                greatest = greatest == null || before(greatest, extremes.most()) ? extremes.most() : greatest;
            }
            return found;
        }

        private static boolean before(byte[] one, byte[] other) {
            return Bytes.of(one).compare(0, one.length, Bytes.of(other), 0, other.length) < 0;
        }

        @Override
        @Nullable
        String min() {
            return least == null ? null : StringBounds.below(least);
        }

        @Override
        @Nullable
        String max() {
            return greatest == null ? null : StringBounds.above(greatest);
        }
    }

    private static final class OfWideDecimals extends BoundsSearch {
        private final ColumnType type;
        private final Row least = new Row(1);
        private final Row greatest = new Row(1);

        OfWideDecimals(Field field, int column) {
            super(field.name(), column);
            type = field.type();
        }

        @Override
        int widen(Vector values, int from, int to) {
            boolean[] isNull = values.nulls();
            long[] slices = values.numbers();
            int found = 0;
            for (int i = from; i < to; i++) {
                if (isNull[i]) {
                    found++;
                    continue;
                }
                int start = Vector.start(slices[i]);
                int length = Vector.length(slices[i]);
                if (least.isNull(0) || compare(values, start, length, least) < 0) {
                    least.target(0).setBytes(0, values.bytes(), start, length);
                }
                if (greatest.isNull(0) || compare(values, start, length, greatest) > 0) {
                    greatest.target(0).setBytes(0, values.bytes(), start, length);
                }
            }
            return found;
        }

        /** Of two shortest two's complements, the longer is the further from zero. */
        private static int compare(Vector values, int start, int length, Row bound) {
            int boundLength = bound.length(0);
            boolean negative = values.bytes()[start] < 0;
            if (negative != bound.array(0)[0] < 0) {
                return negative ? -1 : 1;
            }
            if (length != boundLength) {
                return negative ? boundLength - length : length - boundLength;
            }
            return values.view().compare(start, length, bound.batch().column(0).view(), 0, boundLength);
        }

        @Override
        @Nullable
        String min() {
            return least.text(0, type, ZoneOffset.UTC);
        }

        @Override
        @Nullable
        String max() {
            return greatest.text(0, type, ZoneOffset.UTC);
        }
    }
}
