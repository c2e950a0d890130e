package io.taruca.parse;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.data.Vector;
import io.taruca.definition.CalendarNames;
import io.taruca.definition.Column;
import io.taruca.parse.Conventions.DayOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The dates and times that need no format. */
final class FreeTimes implements TimeSpelling {
    private static final String TIME =
            "(?:(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
                    + "(?: ?(?<half>[AP])M)? ?(?<offset>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?";
    private static final String WEEKDAY = "(?:(?<weekday>" + CalendarNames.WORD + ")\\.?,? )?";
    private static final String MONTH = "(?<month>" + CalendarNames.WORD + ")\\.?";
    private static final Pattern YEAR_LAST =
            spelling("(?<a>\\d{1,2})(?<mark>[-/.])(?<b>\\d{1,2})\\k<mark>(?<year>\\d{4}|\\d\\d)");
    private static final List<Pattern> YEAR_FIRST = Arrays.asList(
            spelling("(?<year>\\d{4})(?<mark>[-/.])(?<month>\\d{1,2})\\k<mark>(?<day>\\d{1,2})"),
            spelling("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)"));
    private static final List<Pattern> NAMED = Arrays.asList(
            spelling(WEEKDAY + "(?<day>\\d{1,2})(?: de |\\. |[-/. ])?" + MONTH + "(?: del? |[-/ ])?(?<year>\\d{4})"),
            spelling(WEEKDAY + MONTH + " (?<day>\\d{1,2}),? (?<year>\\d{4})"));
    private static final int MONTHS = 12;
    /** A column that needs more patterns than this has no usual spelling. */
    private static final int MOST_LEARNT = 8;

    private final Column column;
    private final Conventions conventions;
    private final PlainTimes plain;
    /** The spellings of earlier values that {@link PlainTimes} did not take. */
    private final List<PlainPattern> learnt = new ArrayList<>();

    private final Set<String> patterns = new HashSet<>();

    FreeTimes(Column column, Conventions conventions, PlainTimes plain) {
        this.column = column;
        this.conventions = conventions;
        this.plain = plain;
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
    public long usual(RawValues raw, int row, Vector scratch) {
        if (raw.form() != RawValues.Form.TEXT) {
            return PlainTimes.UNUSUAL;
        }
        Bytes text = raw.vector().view();
        long slice = raw.vector().numbers()[row];
        long value = PlainTimes.UNUSUAL;
        for (int i = 0; i < learnt.size() && value == PlainTimes.UNUSUAL; i++) {
            value = learnt.get(i).parse(text, Vector.start(slice), Vector.length(slice));
        }
        return value;
    }

    @Override
    public Moment read(String text) throws BadValue {
        Matcher found = YEAR_LAST.matcher(text);
        if (found.matches()) {
            Moment moment = withTime(yearLast(found), found);
            if (conventions.dayOrder() != DayOrder.OPEN) {
                boolean dayFirst = conventions.dayOrder() == DayOrder.DAY_FIRST;
                learn(text, found, "a", dayFirst ? "d" : "M", "b", dayFirst ? "M" : "d", "year", "yyyy");
            }
            return moment;
        }
        for (Pattern spelling : YEAR_FIRST) {
            found = spelling.matcher(text);
            if (found.matches()) {
                Moment moment = withTime(
                        LocalDate.of(number(found, "year"), number(found, "month"), number(found, "day")), found);
                boolean marked = found.start("month") > found.end("year");
                learn(text, found, "year", "yyyy", "month", marked ? "M" : "MM", "day", marked ? "d" : "dd");
                return moment;
            }
        }
        for (Pattern spelling : NAMED) {
            found = spelling.matcher(text);
            if (found.matches()) {
                Moment moment = withTime(named(found), found);
                if (found.group("weekday") == null) {
                    boolean dayFirst = found.start("day") == 0;
                    learn(
                            text,
                            found,
                            dayFirst ? "day" : "month",
                            dayFirst ? "d" : "MMM",
                            dayFirst ? "month" : "day",
                            dayFirst ? "MMM" : "d",
                            "year",
                            "yyyy");
                }
                return moment;
            }
        }
        throw BadValue.notA(column);
    }

    /**
     * Keeps the pattern of a text that was read, for the rows that follow. {@code dateParts} are the date's groups in
     * their order, each followed by its letters.
     */
    private void learn(String text, Matcher found, String... dateParts) {
        if (patterns.size() == MOST_LEARNT) {
            return;
        }
        List<String> parts = new ArrayList<>(Arrays.asList(dateParts));
        Collections.addAll(parts, "hour", found.group("half") == null ? "H" : "h", "minute", "mm", "second", "ss");
        Collections.addAll(parts, "fraction", "S", "half", "a", "offset", "XXX");
        StringBuilder pattern = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < parts.size(); i += 2) {
            String group = parts.get(i);
            if (found.group(group) != null) {
                String between = text.substring(copied, found.start(group));
                pattern.append(between.isEmpty() ? "" : "'" + between + "'").append(parts.get(i + 1));
                copied = found.end(group) + (group.equals("half") ? 1 : 0);
            }
        }
        if (patterns.add(pattern.toString())) {
            PlainPattern.compile(column, pattern.toString(), plain).ifPresent(learnt::add);
        }
    }

    private LocalDate yearLast(Matcher date) throws BadValue {
        int first = number(date, "a");
        int second = number(date, "b");
        if (date.group("year").length() == 2) {
            throw TimePattern.shortYear();
        }
        DayOrder order = conventions.dayOrder();
        if (order == DayOrder.OPEN && first != second && first <= MONTHS && second <= MONTHS) {
            throw BadValue.unreadable(
                    ErrorCode.VALUE_AMBIGUOUS,
                    "may have its day or its month first, and the head of the file does not settle which");
        }
        boolean dayFirst = order == DayOrder.OPEN ? first > MONTHS : order == DayOrder.DAY_FIRST;
        if (order != DayOrder.OPEN && (dayFirst ? second : first) > MONTHS) {
            throw new DateTimeException(
                    "earlier dates in the file have their " + (dayFirst ? "day" : "month") + " first");
        }
        return LocalDate.of(number(date, "year"), dayFirst ? second : first, dayFirst ? first : second);
    }

    private LocalDate named(Matcher found) throws BadValue {
        CalendarNames names = CalendarNames.of(column.locale());
        int month = names.month(found.group("month"));
        int weekday = found.group("weekday") == null ? -1 : names.weekday(found.group("weekday"));
        if (month == CalendarNames.UNKNOWN || weekday == CalendarNames.UNKNOWN) {
            throw BadValue.notA(column);
        }
        LocalDate date = LocalDate.of(number(found, "year"), month, number(found, "day"));
        if (weekday > 0 && date.getDayOfWeek().getValue() != weekday) {
            throw new DateTimeException("that date is another day of the week");
        }
        return date;
    }

    private static Moment withTime(LocalDate date, Matcher found) {
        int hour = number(found, "hour");
        if (found.group("half") != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
                    + (found.group("half").equalsIgnoreCase("P") ? 12 : 0);
        }
        String fraction = found.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
        String offset = found.group("offset");
        return new Moment(
                date.atTime(LocalTime.of(hour, number(found, "minute"), number(found, "second"), nanos)),
                offset == null ? null : ZoneId.of(offset.toUpperCase(Locale.ROOT)));
    }

    private static int number(Matcher found, String group) {
        return found.group(group) == null ? 0 : Integer.parseInt(found.group(group));
    }
}
