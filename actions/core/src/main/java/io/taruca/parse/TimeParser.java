package io.taruca.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Advice;
import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Format;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.Rounding;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import javax.annotation.Nullable;

/** Dates and timestamps in any spelling. {@link PlainTimes} takes the usual ones first. A time without an offset is in the table's zone. */
final class TimeParser implements ValueParser {
    private static final int LAST_YEAR = 9999;

    private final Column column;
    private final ZoneId zone;
    private final Conventions conventions;
    private final boolean dateOnly;
    private final boolean free;
    private final PlainTimes plain;
    private @Nullable TimeSpelling spelling;
    private @Nullable FreeTimes freeTimes;

    TimeParser(Column column, ZoneId zone, Conventions conventions) {
        this.column = column;
        this.zone = zone;
        this.conventions = conventions;
        dateOnly = column.type().kind() == ColumnType.Kind.DATE;
        free = !column.format().isPresent();
        plain = new PlainTimes(column, zone, conventions);
    }

    /** Made when a value first needs it, which those of most loads never do. */
    private TimeSpelling spelling() {
        if (spelling == null) {
            if (free) {
                spelling = freeTimes();
            } else if (column.namedFormat().isPresent()) {
                spelling = new CountedTimes(column, column.namedFormat().get(), zone, conventions, plain);
            } else {
                spelling = new TimePattern(column, column.format().get(), zone, plain);
            }
        }
        return spelling;
    }

    private TimeSpelling freeTimes() {
        if (freeTimes == null) {
            freeTimes = new FreeTimes(column, conventions, plain);
        }
        return freeTimes;
    }

    @Override
    public void parse(String text, Row row, int index) throws BadValue {
        byte[] bytes = text.getBytes(UTF_8);
        long usual = free ? plain.parse(Bytes.of(bytes), 0, bytes.length) : PlainTimes.UNUSUAL;
        if (usual == PlainTimes.UNUSUAL) {
            String trimmed = text.trim();
            // A spreadsheet's column of day numbers may hold real dates too, and no number looks like one.
            boolean iso = column.namedFormat().isPresent() && ValueParser.isIsoDate(trimmed);
            usual = parseAny(trimmed, iso ? freeTimes() : spelling());
        }
        row.setNumber(index, usual);
    }

    @Override
    public void parseTyped(String text, RawValues.Form form, Row row, int index) throws BadValue {
        if (form.temporal()) {
            row.setNumber(index, parseAny(text, freeTimes()));
        } else {
            parse(text, row, index);
        }
    }

    @Override
    public int convertUsual(RawValues raw, int from, int size, Vector to) {
        Bytes bytes = raw.vector().view();
        long[] numbers = raw.vector().numbers();
        boolean[] nulls = to.nulls();
        long[] values = to.numbers();
        RawValues.Form form = raw.form();
        boolean plainText = free && form == RawValues.Form.TEXT;
        for (int row = from; row < size; row++) {
            long value;
            if (nulls[row]) {
                value = 0;
            } else if (plainText) {
                value = plain.parse(bytes, Vector.start(numbers[row]), Vector.length(numbers[row]));
                value = value == PlainTimes.UNUSUAL ? spelling().usual(raw, row, to) : value;
            } else {
                value = form.temporal()
                        ? plain.take(form, numbers[row])
                        : spelling().usual(raw, row, to);
            }
            if (value == PlainTimes.UNUSUAL) {
                return row;
            }
            values[row] = value;
        }
        return size;
    }

    private long parseAny(String text, TimeSpelling how) throws BadValue {
        try {
            try {
                Moment moment = how.read(text);
                checkYear(moment.clock.toLocalDate());
                return dateOnly ? day(moment) : micros(moment);
            } catch (DateTimeException e) {
                throw BadValue.unreadable(
                        ErrorCode.DATE_INVALID,
                        "is not in the calendar (" + Texts.confidential(String.valueOf(e.getMessage())) + ")");
            }
        } catch (BadValue e) {
            throw e.orAdvise(() -> TimeCures.advice(column, zone, conventions, text));
        }
    }

    private static LocalDate checkYear(LocalDate date) {
        if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
            throw new DateTimeException("years run from 1 to " + LAST_YEAR);
        }
        return date;
    }

    private long day(Moment moment) throws BadValue {
        if (column.round().isPresent()) {
            LocalDateTime own = moment.zone == null
                    ? moment.clock
                    : LocalDateTime.ofInstant(moment.clock.toInstant(offsetOf(moment)), zone);
            return checkYear(own.toLocalDate()).toEpochDay();
        }
        if (!moment.clock.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new BadValue(
                    ErrorCode.VALUE_TOO_PRECISE,
                    "has a time of day, which does not fit in a date",
                    "To keep only its day" + (moment.zone == null ? "" : " in " + zone) + ", set "
                            + round(Rounding.DOWN) + ". To keep the time, load it into a new table with "
                            + Advice.setting(ColumnKey.TYPE.of(column.name()), ColumnType.TIMESTAMP) + ".");
        }
        return moment.clock.toLocalDate().toEpochDay();
    }

    private long micros(Moment moment) throws BadValue {
        LocalDateTime second = moment.clock.withNano(0);
        long fraction = plain.micros(moment.clock.get(ChronoField.NANO_OF_SECOND));
        boolean lastSecond = second.plusSeconds(1).getYear() > LAST_YEAR;
        if (fraction < 0) {
            throw new BadValue(
                    ErrorCode.VALUE_TOO_PRECISE,
                    "has a finer time than the microseconds of a timestamp",
                    "To drop the further digits, set " + round(Rounding.DOWN)
                            + (lastSecond ? "" : " or " + round(Rounding.HALF_UP)) + ".");
        }
        if (lastSecond && fraction == PlainTimes.MICROS_A_SECOND) {
            throw new BadValue(
                    ErrorCode.VALUE_OUT_OF_RANGE,
                    "would be rounded up into the year " + (LAST_YEAR + 1),
                    "Set " + round(Rounding.DOWN) + ".");
        }
        long micros = second.toEpochSecond(offsetOf(moment)) * PlainTimes.MICROS_A_SECOND + fraction;
        if (moment.zone != null && column.storedAsClockTime()) {
            checkClockKeeps(Row.instant(micros));
        }
        return micros;
    }

    private String round(Rounding rounding) {
        return Advice.setting(ColumnKey.ROUND.of(column.name()), rounding);
    }

    private void checkClockKeeps(Instant instant) throws BadValue {
        if (zone.getRules()
                        .getValidOffsets(LocalDateTime.ofInstant(instant, zone))
                        .size()
                > 1) {
            throw new BadValue(
                    ErrorCode.VALUE_UNSTORABLE,
                    "is in an hour that the clocks of " + zone + " repeat, and this format would lose its offset",
                    "Load it into a new table with " + Advice.setting(Key.FORMAT, Format.PARQUET) + " or "
                            + Advice.setting(Key.TIMESTAMP_ZONE, "UTC") + ".");
        }
    }

    private ZoneOffset offsetOf(Moment moment) throws BadValue {
        ZoneId where = moment.zone == null ? zone : moment.zone;
        List<ZoneOffset> offsets = where.getRules().getValidOffsets(moment.clock);
        if (offsets.isEmpty()) {
            throw new BadValue(
                    ErrorCode.DATE_INVALID,
                    "is a time that the clocks of " + where + " skipped",
                    moment.zone == null ? BadValue.orNewTable(Key.TIMESTAMP_ZONE, "UTC") : BadValue.CORRECT_THE_FILE);
        }
        return offsets.get(0);
    }
}
