package io.taruca.parse;

import io.taruca.common.ErrorCode;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.NamedFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Times that are written as a number: seconds or milliseconds since 1970 in UTC, or Excel's days, which are a clock's. */
final class CountedTimes implements TimeSpelling {
    private static final int MOST_DIGITS = 15;
    private static final int FINEST_DIGIT = -30;
    private static final long MILLIS_A_DAY = 86_400_000;
    /** Excel counts a 29 February 1900, which never was. */
    private static final long EXCEL_LEAP_DAY = 60;

    private static final long EXCEL_DAY_OF_1970 = 25_569;
    private static final long EXCEL_UNITS_A_DAY = 1_000_000_000_000L;

    private final NamedFormat format;
    private final ZoneId zone;
    private final boolean dateOnly;
    private final PlainTimes plain;
    private final NumberReader reader;
    /** Gives microseconds, or {@link #EXCEL_UNITS_A_DAY}ths of a day. */
    private final PlainNumbers units;

    CountedTimes(Column column, NamedFormat format, ZoneId zone, Conventions conventions, PlainTimes plain) {
        this.format = format;
        this.zone = zone;
        this.plain = plain;
        dateOnly = column.type().kind() == ColumnType.Kind.DATE;
        reader = new NumberReader(column, conventions);
        int scale = format == NamedFormat.EXCEL_DAYS ? 12 : format == NamedFormat.EPOCH_SECONDS ? 6 : 3;
        units = new PlainNumbers(
                Column.plain(Field.of(column.name(), ColumnType.parse("decimal(18," + scale + ")"))), conventions);
    }

    @Override
    public Moment read(String text) throws BadValue {
        BigDecimal count = reader.read(text);
        int digits = count.signum() == 0 ? 0 : count.precision() - count.scale();
        if (digits > MOST_DIGITS || digits < FINEST_DIGIT) {
            throw new DateTimeException("it is no count of " + format);
        }
        reader.checkNoDigitIsInvented(count, () -> "");
        count = count.signum() == 0 ? BigDecimal.ZERO : count;
        return format == NamedFormat.EXCEL_DAYS
                ? excel(count)
                : epoch(format == NamedFormat.EPOCH_MILLIS ? count.movePointLeft(3) : count);
    }

    private Moment epoch(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        BigDecimal exactNanos = seconds.subtract(whole).movePointRight(9);
        int nanos = exactNanos.intValue();
        // Digits that are finer still must not pass for none.
        boolean finer = exactNanos.compareTo(BigDecimal.valueOf(nanos)) != 0;
        Instant instant = Instant.ofEpochSecond(whole.longValueExact(), finer ? nanos | 1 : nanos);
        LocalDateTime own = LocalDateTime.ofInstant(instant, zone);
        return dateOnly && own.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? new Moment(own, null)
                : new Moment(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), ZoneOffset.UTC);
    }

    /** Excel shows a time to the nearest millisecond at best; the further digits are those of a binary fraction. */
    private static Moment excel(BigDecimal days) throws BadValue {
        BigDecimal[] dayAndMillis = days.multiply(BigDecimal.valueOf(MILLIS_A_DAY))
                .setScale(0, RoundingMode.HALF_UP)
                .divideAndRemainder(BigDecimal.valueOf(MILLIS_A_DAY));
        long day = dayAndMillis[0].longValueExact();
        if (day < 1 || day == EXCEL_LEAP_DAY) {
            throw BadValue.unreadable(
                    ErrorCode.DATE_INVALID,
                    day < 1 ? "is before Excel's first day" : "is Excel's 29 February 1900, which never was");
        }
        LocalDate date = LocalDate.ofEpochDay(day - EXCEL_DAY_OF_1970 + (day < EXCEL_LEAP_DAY ? 1 : 0));
        return new Moment(date.atTime(LocalTime.ofNanoOfDay(dayAndMillis[1].longValueExact() * 1_000_000)), null);
    }

    @Override
    public long usual(RawValues raw, int row, Vector scratch) {
        if (raw.form() == RawValues.Form.DOUBLE && format == NamedFormat.EXCEL_DAYS) {
            double millis = Double.longBitsToDouble(raw.vector().numbers()[row]) * MILLIS_A_DAY;
            // Near a half, the product's own rounding could decide.
            return Math.abs(millis - Math.rint(millis)) < 0.25 ? ofExcelMillis(Math.round(millis)) : PlainTimes.UNUSUAL;
        }
        if (!units.take(raw, row, scratch)) {
            return PlainTimes.UNUSUAL;
        }
        long count = scratch.numbers()[row];
        if (format != NamedFormat.EXCEL_DAYS) {
            return plain.ofEpoch(count);
        }
        // A day has 864 times 10^5 milliseconds.
        long millis = (count % EXCEL_UNITS_A_DAY * 864 + 5_000_000) / 10_000_000;
        return ofExcelMillis(count / EXCEL_UNITS_A_DAY * MILLIS_A_DAY + millis);
    }

    private long ofExcelMillis(long millis) {
        long day = millis / MILLIS_A_DAY;
        return day <= EXCEL_LEAP_DAY
                ? PlainTimes.UNUSUAL
                : plain.ofClock(day - EXCEL_DAY_OF_1970, millis % MILLIS_A_DAY * 1_000_000);
    }
}
