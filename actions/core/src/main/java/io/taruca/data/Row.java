package io.taruca.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Locale;
import javax.annotation.Nullable;

/**
 * One typed row, reused from record to record. Strings are UTF-8 and decimals of over 18 digits are two's-complement
 * bytes. All else is a long: unscaled decimals, days and microseconds since 1970, and the bits of a double.
 */
public final class Row implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT);
    private static final long MICROS_A_SECOND = 1_000_000;

    private final boolean[] nulls;
    private final long[] numbers;
    private final byte[][] arrays;
    private final int[] offsets;
    private final int[] lengths;
    private long origin;

    public Row(int columns) {
        nulls = new boolean[columns];
        numbers = new long[columns];
        arrays = new byte[columns][];
        offsets = new int[columns];
        lengths = new int[columns];
        Arrays.fill(nulls, true);
    }

    /** Which file and line the row came from. */
    public long origin() {
        return origin;
    }

    public void setOrigin(long origin) {
        this.origin = origin;
    }

    public void setNull(int column) {
        nulls[column] = true;
    }

    public void setNumber(int column, long value) {
        nulls[column] = false;
        numbers[column] = value;
    }

    public void setDouble(int column, double value) {
        setNumber(column, Double.doubleToLongBits(value));
    }

    /** The row keeps {@code array}, whose content must not change afterwards. */
    public void setBytes(int column, byte[] array, int offset, int length) {
        nulls[column] = false;
        arrays[column] = array;
        offsets[column] = offset;
        lengths[column] = length;
    }

    public void setBytes(int column, byte[] array) {
        setBytes(column, array, 0, array.length);
    }

    public void setString(int column, @Nullable String value) {
        if (value == null) {
            setNull(column);
        } else {
            setBytes(column, value.getBytes(UTF_8));
        }
    }

    public void setUnscaled(int column, ColumnType type, BigInteger unscaled) {
        if (type.heldAsBytes()) {
            setBytes(column, unscaled.toByteArray());
        } else {
            setNumber(column, unscaled.longValueExact());
        }
    }

    public boolean isNull(int column) {
        return nulls[column];
    }

    public long number(int column) {
        return numbers[column];
    }

    public double doubleValue(int column) {
        return Double.longBitsToDouble(numbers[column]);
    }

    public byte[] array(int column) {
        return arrays[column];
    }

    public int offset(int column) {
        return offsets[column];
    }

    public int length(int column) {
        return lengths[column];
    }

    public byte[] bytes(int column) {
        return Arrays.copyOfRange(arrays[column], offsets[column], offsets[column] + lengths[column]);
    }

    public BigInteger unscaled(int column, ColumnType type) {
        return type.heldAsBytes() ? new BigInteger(bytes(column)) : BigInteger.valueOf(numbers[column]);
    }

    public static Instant instant(long micros) {
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, MICROS_A_SECOND), Math.floorMod(micros, MICROS_A_SECOND) * 1000);
    }

    public static long micros(Instant instant) {
        return instant.getEpochSecond() * MICROS_A_SECOND + instant.getNano() / 1000;
    }

    public static String clockText(Instant instant, ZoneId zone) {
        return TIMESTAMP.format(instant.atZone(zone));
    }

    /** The one spelling of a value that is not null, as Hive and Spark read it. */
    public String text(int column, ColumnType type, ZoneId zone) {
        switch (type.kind()) {
            case STRING:
                return new String(arrays[column], offsets[column], lengths[column], UTF_8);
            case BOOLEAN:
                return String.valueOf(numbers[column] != 0);
            case FLOAT:
                return Float.toString((float) doubleValue(column));
            case DOUBLE:
                return Double.toString(doubleValue(column));
            case DECIMAL:
                return new BigDecimal(unscaled(column, type), type.scale()).toPlainString();
            case DATE:
                return LocalDate.ofEpochDay(numbers[column]).toString();
            case TIMESTAMP:
                return clockText(instant(numbers[column]), zone);
            default:
                return Long.toString(numbers[column]);
        }
    }

    public void copy(int column, Row other, int otherColumn) {
        setBytes(column, other.arrays[otherColumn], other.offsets[otherColumn], other.lengths[otherColumn]);
        numbers[column] = other.numbers[otherColumn];
        nulls[column] = other.nulls[otherColumn];
    }

    /** Orders two values that are not null, as SQL does: -0.0 equals 0.0. */
    public int compare(int column, ColumnType type, Row other, int otherColumn) {
        if (type.kind() == ColumnType.Kind.STRING) {
            return Bytes.of(arrays[column])
                    .compare(
                            offsets[column],
                            lengths[column],
                            Bytes.of(other.arrays[otherColumn]),
                            other.offsets[otherColumn],
                            other.lengths[otherColumn]);
        }
        if (type.heldAsBytes()) {
            return unscaled(column, type).compareTo(other.unscaled(otherColumn, type));
        }
        return type.floating()
                ? Double.compare(doubleValue(column) + 0.0, other.doubleValue(otherColumn) + 0.0)
                : Long.compare(numbers[column], other.numbers[otherColumn]);
    }
}
