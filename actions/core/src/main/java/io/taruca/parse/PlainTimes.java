package io.taruca.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import io.taruca.data.ColumnType;
import io.taruca.definition.Column;
import io.taruca.definition.Rounding;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/**
 * Takes the dates and times that need no judgement: {@code yyyy-MM-dd}, {@code yyyyMMdd} or {@code dd/MM/yyyy} in the
 * file's order, then perhaps {@code HH:mm:ss}, a fraction and {@code Z}; or a typed value that fits.
 */
final class PlainTimes {
    static final long UNUSUAL = Long.MIN_VALUE;

    static final long MICROS_A_SECOND = 1_000_000;
    private static final long SECONDS_A_DAY = 86_400;
    private static final long MICROS_A_DAY = SECONDS_A_DAY * MICROS_A_SECOND;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final long YEAR_AND_MONTH =
            Bytes.of("0000-00-".getBytes(UTF_8)).longAt(0);
    private static final long CLOCK = Bytes.of("00:00:00".getBytes(UTF_8)).longAt(0);
    private static final int DATE_LENGTH = 10;
    private static final int TIME_END = 19;
    private static final int DAYS_REMEMBERED = 1024;
    /** Each month's first day, then its length in the lowest byte. Threads fill it as they go, all with the same values. */
    private static final int[] MONTHS = new int[10_000 * 12];

    private final ZoneId zone;
    private final Conventions conventions;
    private final boolean dateOnly;
    private final boolean takesInstants;
    private final long fixedOffset;
    /** What fractions are rounded to, in nanoseconds. Zero if the column does not round. */
    private final long tick;

    private final long halfTick;
    /** Days on which the zone's offset does not change, each with that offset in its lower half. */
    private long[] steadyDays = {};

    PlainTimes(Column column, ZoneId zone, Conventions conventions) {
        this.zone = zone;
        this.conventions = conventions;
        boolean fixed = zone.getRules().isFixedOffset();
        dateOnly = column.type().kind() == ColumnType.Kind.DATE;
        tick = column.round().isPresent() ? column.microsATick() * 1000L : 0;
        halfTick = column.round().orElse(Rounding.DOWN) == Rounding.HALF_UP ? tick / 2 : 0;
        takesInstants = fixed || !column.storedAsClockTime();
        fixedOffset = fixed ? zone.getRules().getOffset(Instant.EPOCH).getTotalSeconds() : UNUSUAL;
    }

    /** The value, or {@link #UNUSUAL}. */
    long parse(Bytes words, int start, int length) {
        byte[] text = words.array();
        long day = day(words, start, length);
        if (day == UNUSUAL || length <= DATE_LENGTH) {
            return day == UNUSUAL || dateOnly ? day : ofClock(day, 0);
        }
        boolean utc = text[start + length - 1] == 'Z';
        long nanos = timeOfDay(words, start, utc ? length - 1 : length);
        if (nanos < 0) {
            return UNUSUAL;
        }
        return utc ? ofInstant(day, nanos) : ofClock(day, nanos);
    }

    /** As {@link #parse}, for a typed file's value. */
    long take(RawValues.Form form, long number) {
        boolean time = form == RawValues.Form.INSTANT || form == RawValues.Form.CLOCK;
        long day = time ? Math.floorDiv(number, MICROS_A_DAY) : number;
        if ((!time && form != RawValues.Form.DATE) || day < FIRST_DAY || day > LAST_DAY) {
            return UNUSUAL;
        }
        long nanos = time ? (number - day * MICROS_A_DAY) * 1000 : 0;
        return form == RawValues.Form.INSTANT ? ofInstant(day, nanos) : ofClock(day, nanos);
    }

    /** As {@link #take} of an instant, but a date may also be midnight in the table's zone. */
    long ofEpoch(long micros) {
        long value = take(RawValues.Form.INSTANT, micros);
        long day = Math.floorDiv(micros, MICROS_A_DAY);
        if (value != UNUSUAL || !dateOnly || day <= FIRST_DAY || day >= LAST_DAY || offsetOn(day) == UNUSUAL) {
            return value;
        }
        return take(RawValues.Form.CLOCK, micros + offsetOn(day) * MICROS_A_SECOND);
    }

    private long day(Bytes words, int at, int length) {
        long pairs = length < DATE_LENGTH ? -1 : pairs(words.longAt(at), YEAR_AND_MONTH);
        return pairs < 0
                ? dayWithoutDashes(words.array(), at, length)
                : epochDay(pair(pairs, 0) * 100 + pair(pairs, 2), pair(pairs, 5), twoDigits(words.array(), at + 8));
    }

    /** The {@link Digits#pairs} of eight bytes that have digits where {@code pattern} has zeros, and else its marks. Negative for others. */
    private static long pairs(long word, long pattern) {
        long digits = word ^ pattern;
        long marks = ((((pattern ^ Digits.ZEROS) + 0x7F7F7F7F7F7F7F7FL) >>> 7) & 0x0101010101010101L) * 0xFF;
        return (Digits.others(digits) | (digits & marks)) != 0 ? -1 : Digits.pairs(digits);
    }

    private static int pair(long pairs, int place) {
        return (int) (pairs >>> (place * Byte.SIZE)) & 0xFF;
    }

    private long dayWithoutDashes(byte[] text, int at, int length) {
        if (length == 8) {
            return epochDay(fourDigits(text, at), twoDigits(text, at + 4), twoDigits(text, at + 6));
        }
        if (length < DATE_LENGTH
                || text[at + 2] != text[at + 5]
                || "-/.".indexOf(text[at + 2]) < 0
                || conventions.dayOrder() == Conventions.DayOrder.OPEN) {
            return UNUSUAL;
        }
        boolean dayFirst = conventions.dayOrder() == Conventions.DayOrder.DAY_FIRST;
        return epochDay(
                fourDigits(text, at + 6),
                twoDigits(text, dayFirst ? at + 3 : at),
                twoDigits(text, dayFirst ? at : at + 3));
    }

    static long epochDay(int year, int month, int day) {
        if (year < 1 || month < 1 || month > 12 || day < 1) {
            return UNUSUAL;
        }
        int known = MONTHS[year * 12 + month - 1];
        if (known == 0) {
            LocalDate first = LocalDate.of(year, month, 1);
            known = (int) first.toEpochDay() << Byte.SIZE | first.lengthOfMonth();
            MONTHS[year * 12 + month - 1] = known;
        }
        return day > (known & 0xFF) ? UNUSUAL : (known >> Byte.SIZE) + day - 1L;
    }

    /** The nanoseconds in the time that follows a date, or a negative number. */
    private static long timeOfDay(Bytes words, int at, int length) {
        byte[] text = words.array();
        if (length < TIME_END || (text[at + DATE_LENGTH] != ' ' && text[at + DATE_LENGTH] != 'T')) {
            return -1;
        }
        long pairs = pairs(words.longAt(at + DATE_LENGTH + 1), CLOCK);
        long fraction = length == TIME_END ? 0 : fraction(text, at + TIME_END, length - TIME_END - 1);
        if ((pairs | fraction) < 0 || pair(pairs, 0) > 23 || pair(pairs, 3) > 59 || pair(pairs, 6) > 59) {
            return -1;
        }
        return ((pair(pairs, 0) * 60L + pair(pairs, 3)) * 60 + pair(pairs, 6)) * 1_000_000_000 + fraction;
    }

    private static long fraction(byte[] text, int point, int digits) {
        if (text[point] != '.' || digits < 1 || digits > 9) {
            return -1;
        }
        int nanos = 0;
        for (int i = 1; i <= 9; i++) {
            int digit = i <= digits ? text[point + i] - '0' : 0;
            if (digit < 0 || digit > 9) {
                return -1;
            }
            nanos = nanos * 10 + digit;
        }
        return nanos;
    }

    /** Negative unless both are digits. */
    static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens * 10 + ones) | ((tens | ones | (9 - tens) | (9 - ones)) >> 31);
    }

    private static int fourDigits(byte[] text, int at) {
        int high = twoDigits(text, at);
        int low = twoDigits(text, at + 2);
        return (high * 100 + low) | ((high | low) >> 31);
    }

    /** Rounded as the column asks. Negative if it asks for none and they are finer than microseconds. */
    long micros(long nanos) {
        if (tick == 0) {
            return nanos % 1000 == 0 ? nanos / 1000 : -1;
        }
        return (nanos + halfTick) / tick * (tick / 1000);
    }

    long ofOffset(long day, long nanos, int offsetSeconds) {
        long utc = dateOnly ? UNUSUAL : ofInstant(day, nanos);
        return utc == UNUSUAL ? UNUSUAL : utc - offsetSeconds * MICROS_A_SECOND;
    }

    private long ofInstant(long day, long nanos) {
        if (!dateOnly) {
            return takesInstants ? sum(day, nanos, 0) : UNUSUAL;
        }
        if (tick == 0) {
            return ofClock(day, nanos);
        }
        long offset = offsetOn(day);
        return offset == UNUSUAL
                ? UNUSUAL
                : ofClock(day + Math.floorDiv(nanos / 1_000_000_000 + offset, SECONDS_A_DAY), 0);
    }

    long ofClock(long day, long nanos) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            return UNUSUAL;
        }
        if (dateOnly) {
            return nanos == 0 || tick != 0 ? day : UNUSUAL;
        }
        long offset = offsetOn(day);
        return offset == UNUSUAL ? UNUSUAL : sum(day, nanos, offset);
    }

    private long sum(long day, long nanos, long offsetSeconds) {
        long micros = micros(nanos);
        return micros < 0 || micros == MICROS_A_DAY
                ? UNUSUAL
                : day * MICROS_A_DAY + micros - offsetSeconds * MICROS_A_SECOND;
    }

    private long offsetOn(long day) {
        return fixedOffset != UNUSUAL ? fixedOffset : steadyOffset(day);
    }

    /** The zone's offset in seconds, unless it changes on or next to this day. */
    private long steadyOffset(long day) {
        steadyDays = steadyDays.length == 0 ? new long[DAYS_REMEMBERED] : steadyDays;
        int slot = (int) day & (DAYS_REMEMBERED - 1);
        long mark = day - FIRST_DAY + 1;
        if (steadyDays[slot] >>> Integer.SIZE != mark) {
            Instant before = Instant.ofEpochSecond((day - 1) * SECONDS_A_DAY);
            ZoneOffsetTransition change = zone.getRules().nextTransition(before);
            if (change != null && change.toEpochSecond() <= (day + 2) * SECONDS_A_DAY) {
                return UNUSUAL;
            }
            steadyDays[slot] = mark << Integer.SIZE
                    | Integer.toUnsignedLong(zone.getRules().getOffset(before).getTotalSeconds());
        }
        return (int) steadyDays[slot];
    }
}
