package io.taruca.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.parse.Conventions.DayOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Dates and timestamps in any spelling. {@link PlainTimes} takes the usual ones first. A time without an offset is in the table's zone. */
final class TimeParser implements ValueParser {
    private static final String TIME =
            "(?:(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
                    + "(?: ?(?<half>[AP])M)? ?(?<offset>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?";
    private static final Pattern YEAR_LAST =
            spelling("(?<a>\\d{1,2})(?<mark>[-/.])(?<b>\\d{1,2})\\k<mark>(?<year>\\d{4}|\\d\\d)");
    private static final List<Pattern> UNAMBIGUOUS = Arrays.asList(
            spelling("(?<year>\\d{4})(?<mark>[-/.])(?<month>\\d{1,2})\\k<mark>(?<day>\\d{1,2})"),
            spelling("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)"),
            spelling("(?<day>\\d{1,2})[-/ ]?(?<month>[a-z]{3,9})\\.?[-/ ]?(?<year>\\d{4})"),
            spelling("(?<month>[a-z]{3,9})\\.? (?<day>\\d{1,2}),? (?<year>\\d{4})"));
    private static final int MONTHS = 12;

    private final Column column;
    private final ZoneId zone;
    private final @Nullable ZoneOffset fixedOffset;
    private final Conventions conventions;
    private final @Nullable TimePattern format;
    private final boolean dateOnly;
    private final PlainTimes plain;

    TimeParser(Column column, ZoneId zone, Conventions conventions) {
        this.column = column;
        this.zone = zone;
        this.fixedOffset = zone.getRules().isFixedOffset() ? zone.getRules().getOffset(Instant.EPOCH) : null;
        this.conventions = conventions;
        this.format =
                column.format().map(pattern -> new TimePattern(column, pattern)).orElse(null);
        this.dateOnly = column.type().kind() == ColumnType.Kind.DATE;
        this.plain = new PlainTimes(column, zone, conventions);
    }

    private static Pattern spelling(String date) {
        return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
    }

    static Optional<DayOrder> evidence(String text) {
        Matcher date = YEAR_LAST.matcher(text.trim());
        if (!date.matches() || (number(date, "a") > MONTHS) == (number(date, "b") > MONTHS)) {
            return Optional.empty();
        }
        return Optional.of(number(date, "a") > MONTHS ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST);
    }

    @Override
    public void parse(String text, Row row, int index) throws BadValue {
        byte[] bytes = text.getBytes(UTF_8);
        long usual = format == null ? plain.parse(Bytes.of(bytes), 0, bytes.length) : PlainTimes.UNUSUAL;
        try {
            row.setNumber(
                    index,
                    usual != PlainTimes.UNUSUAL
                            ? usual
                            : format != null ? parseFormatted(text.trim(), format) : parseAny(text.trim()));
        } catch (DateTimeException e) {
            throw new BadValue(
                    ErrorCode.DATE_INVALID,
                    "is not in the calendar (" + Texts.confidential(String.valueOf(e.getMessage())) + ")",
                    "Correct the file, or set " + ColumnKey.FORMAT.of(column.name()) + ".");
        }
    }

    @Override
    public int convertUsual(RawValues raw, int from, int size, Vector to) {
        Bytes bytes = raw.vector().view();
        long[] numbers = raw.vector().numbers();
        boolean[] nulls = to.nulls();
        long[] values = to.numbers();
        RawValues.Form form = raw.form();
        for (int row = from; row < size; row++) {
            long value;
            if (nulls[row]) {
                value = 0;
            } else if (form != RawValues.Form.TEXT) {
                value = plain.take(form, numbers[row]);
            } else {
                value = format == null
                        ? plain.parse(bytes, Vector.start(numbers[row]), Vector.length(numbers[row]))
                        : PlainTimes.UNUSUAL;
            }
            if (value == PlainTimes.UNUSUAL) {
                return row;
            }
            values[row] = value;
        }
        return size;
    }

    private long parseAny(String text) throws BadValue {
        Matcher found = YEAR_LAST.matcher(text);
        if (found.matches()) {
            return withTime(yearLast(found), found);
        }
        for (Pattern spelling : UNAMBIGUOUS) {
            found = spelling.matcher(text);
            if (found.matches()) {
                return withTime(
                        LocalDate.of(number(found, "year"), month(found.group("month")), number(found, "day")), found);
            }
        }
        throw BadValue.notA(column);
    }

    private LocalDate yearLast(Matcher date) throws BadValue {
        int first = number(date, "a");
        int second = number(date, "b");
        String key = ColumnKey.FORMAT.of(column.name());
        String mark = date.group("mark");
        if (date.group("year").length() == 2) {
            throw TimePattern.shortYear(key + " to a pattern with yy, and ");
        }
        DayOrder order = conventions.dayOrder();
        if (order == DayOrder.OPEN && first != second && first <= MONTHS && second <= MONTHS) {
            throw new BadValue(
                    ErrorCode.VALUE_AMBIGUOUS,
                    "may have its day or its month first, and the head of the file does not settle which",
                    "Set " + key + " to " + String.join(mark, "d", "M", "yyyy") + " or "
                            + String.join(mark, "M", "d", "yyyy") + ".");
        }
        boolean dayFirst = order == DayOrder.OPEN ? first > MONTHS : order == DayOrder.DAY_FIRST;
        if (order != DayOrder.OPEN && (dayFirst ? second : first) > MONTHS) {
            throw new DateTimeException(
                    "earlier dates in the file have their " + (dayFirst ? "day" : "month") + " first");
        }
        return LocalDate.of(number(date, "year"), dayFirst ? second : first, dayFirst ? first : second);
    }

    private int month(String text) throws BadValue {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        throw BadValue.notA(column);
    }

    private long withTime(LocalDate date, Matcher found) throws BadValue {
        if (found.group("hour") == null) {
            return value(date, LocalTime.MIDNIGHT, null);
        }
        int hour = number(found, "hour");
        if (found.group("half") != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
                    + (found.group("half").equalsIgnoreCase("P") ? 12 : 0);
        }
        String fraction = found.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
        String offset = found.group("offset");
        return value(
                date,
                LocalTime.of(hour, number(found, "minute"), number(found, "second"), nanos),
                offset == null ? null : ZoneId.of(offset.toUpperCase(Locale.ROOT)));
    }

    private static int number(Matcher found, String group) {
        return found.group(group) == null ? 0 : Integer.parseInt(found.group(group));
    }

    private long parseFormatted(String text, TimePattern pattern) throws BadValue {
        TemporalAccessor parsed = pattern.parse(text);
        LocalDate date = LocalDate.from(parsed);
        LocalTime time =
                Optional.ofNullable(parsed.query(TemporalQueries.localTime())).orElse(LocalTime.MIDNIGHT);
        return value(date, time, dateOnly ? null : pattern.zoneOf(parsed, text, date.atTime(time), zone));
    }

    private long value(LocalDate date, LocalTime time, @Nullable ZoneId statedZone) throws BadValue {
        if (date.getYear() < 1 || date.getYear() > 9999) {
            throw new DateTimeException("years run from 1 to 9999");
        }
        if (dateOnly ? !time.equals(LocalTime.MIDNIGHT) : time.toNanoOfDay() % 1000 != 0) {
            throw BadValue.beyond(ErrorCode.VALUE_TOO_PRECISE, "has a finer time than fits in", column);
        }
        if (dateOnly) {
            return date.toEpochDay();
        }
        ZoneOffset offset = statedZone == null && fixedOffset != null
                ? fixedOffset
                : offsetAt(date.atTime(time), statedZone == null ? zone : statedZone);
        long seconds = date.toEpochDay() * 86_400 + time.toSecondOfDay() - offset.getTotalSeconds();
        if (statedZone != null
                && fixedOffset == null
                && column.storedAsClockTime()
                && zone.getRules()
                                .getValidOffsets(LocalDateTime.ofInstant(Instant.ofEpochSecond(seconds), zone))
                                .size()
                        > 1) {
            throw new BadValue(
                    ErrorCode.VALUE_UNSTORABLE,
                    "is in an hour that the clocks of " + zone + " repeat, and this format would lose its offset",
                    "Store the table as Parquet or Avro, or with " + Key.TIMESTAMP_ZONE + " = UTC.");
        }
        return seconds * 1_000_000 + time.get(ChronoField.NANO_OF_SECOND) / 1000;
    }

    private static ZoneOffset offsetAt(LocalDateTime clock, ZoneId where) throws BadValue {
        List<ZoneOffset> offsets = where.getRules().getValidOffsets(clock);
        if (offsets.isEmpty()) {
            throw new BadValue(
                    ErrorCode.DATE_INVALID,
                    "is a time that the clocks of " + where + " skipped",
                    "Correct the file, or use " + Key.TIMESTAMP_ZONE + " = UTC, which holds every time.");
        }
        return offsets.get(0);
    }
}
