package io.taruca.parse;

import static java.util.stream.Collectors.joining;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Vector;
import io.taruca.definition.CalendarNames;
import io.taruca.definition.Column;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/**
 * A column's {@code java.time} pattern, held to what it settles. A name may be full or short and may end in a point, and
 * a fraction after a point or comma may have any length.
 */
final class TimePattern implements TimeSpelling {
    private static final Pattern LITERAL = Pattern.compile("'[^']*'");
    private static final Pattern NAME =
            Pattern.compile("'[^']*'|(?<![MLEec])(?<name>[ML]{3,4}|E{1,4}|[ec]{3,4})(?![MLEec])(?<point>\\.|'\\.')?");
    private static final Pattern OWN_FIELD = Pattern.compile(
            "'[^']*'|(?<![yu])(?<year>yy|uu)(?![yu])|(?<=[.,]|[.,]')(?<fraction>S{1,9})(?![a-zA-Z&&[^aXxZzVO]])");
    private static final Pattern WORD = Pattern.compile(CalendarNames.WORD);
    private static final Pattern UNIVERSAL = Pattern.compile("(?i)(?<![a-z])(UTC|GMT|UT|Z)(?![a-z])");

    private final Column column;
    private final String pattern;
    private final ZoneId own;
    private final DateTimeFormatter formatter;
    private final @Nullable PlainPattern plainPattern;
    /** The letters of each month's or day's name, in their order. */
    private final List<String> names = new ArrayList<>();

    private final boolean namesZones;
    private final boolean yearOfAnyLength;
    private boolean shortYear;

    TimePattern(Column column, String pattern, ZoneId own, PlainTimes plain) {
        this.column = column;
        this.pattern = pattern;
        this.own = own;
        String letters = LITERAL.matcher(pattern).replaceAll("");
        namesZones = letters.contains("z") || letters.contains("v");
        yearOfAnyLength = letters.matches("[^yu]*[yu][^yu]*");
        String widened = withOptionalPoints(pattern);
        formatter = formatter(widened);
        plainPattern = PlainPattern.compile(column, widened, plain).orElse(null);
    }

    private String withOptionalPoints(String stated) {
        StringBuffer widened = new StringBuffer();
        Matcher found = NAME.matcher(stated);
        while (found.find()) {
            String name = found.group("name");
            if (name != null) {
                // Java 8 lacks the English names that stand alone.
                String usual = name.replace('L', 'M').replaceAll("[ec]", "E");
                names.add(usual);
                found.appendReplacement(widened, usual + (found.group("point") == null ? "[.]" : "[.][.]"));
            }
        }
        return found.appendTail(widened).toString();
    }

    private DateTimeFormatter formatter(String widened) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int copied = 0;
        for (Matcher found = OWN_FIELD.matcher(widened); found.find(); ) {
            if (found.group("year") != null) {
                shortYear = true;
                builder.appendPattern(widened.substring(copied, found.start()))
                        .appendValueReduced(
                                ChronoField.YEAR,
                                2,
                                2,
                                column.twoDigitYearsFrom().orElse(2000));
                copied = found.end();
            } else if (found.group("fraction") != null) {
                builder.appendPattern(widened.substring(copied, found.start()))
                        .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
                copied = found.end();
            }
        }
        // The era lets 'yyyy' resolve strictly.
        builder.appendPattern(widened.substring(copied)).parseDefaulting(ChronoField.ERA, 1);
        if (!Texts.lower(LITERAL.matcher(pattern).replaceAll("")).contains("d")) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    @Override
    public long usual(RawValues raw, int row, Vector scratch) {
        long slice = raw.vector().numbers()[row];
        return plainPattern == null || raw.form() != RawValues.Form.TEXT
                ? PlainTimes.UNUSUAL
                : plainPattern.parse(raw.vector().view(), Vector.start(slice), Vector.length(slice));
    }

    @Override
    public Moment read(String text) throws BadValue {
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(names.isEmpty() ? text : inEnglish(text));
        } catch (DateTimeParseException e) {
            if (e.getCause() instanceof DateTimeException) {
                throw (DateTimeException) e.getCause();
            }
            throw mismatch();
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (date == null
                || (time == null
                        && Arrays.stream(ChronoField.values())
                                .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field)))) {
            throw BadValue.unreadable(
                    ErrorCode.VALUE_AMBIGUOUS,
                    "is not settled by the format " + pattern
                            + " (yyyy is the year, MM the month, dd the day and HH the hour)");
        }
        if ((shortYear && !column.twoDigitYearsFrom().isPresent())
                || (yearOfAnyLength
                        && date.getYear() < 100
                        && !text.contains(String.format(Locale.ROOT, "%04d", date.getYear())))) {
            throw shortYear();
        }
        LocalDateTime clock = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
        boolean zoneMatters =
                column.type().equals(ColumnType.TIMESTAMP) || column.round().isPresent();
        return new Moment(clock, zoneMatters ? zoneOf(parsed, text, clock) : null);
    }

    private BadValue mismatch() {
        return BadValue.unreadable(ErrorCode.VALUE_INVALID, "does not have the format " + pattern);
    }

    static BadValue shortYear() {
        return BadValue.unreadable(ErrorCode.VALUE_AMBIGUOUS, "has a year of two digits");
    }

    /** The formatter is given only English names, which are the same in every version of Java. */
    private String inEnglish(String text) throws BadValue {
        CalendarNames language = CalendarNames.of(column.locale());
        StringBuffer english = new StringBuffer();
        Matcher word = WORD.matcher(text);
        int next = 0;
        while (next < names.size() && word.find()) {
            String letters = names.get(next);
            boolean month = letters.charAt(0) == 'M';
            int number = month ? language.month(word.group()) : language.weekday(word.group());
            if (number != CalendarNames.UNKNOWN) {
                String name =
                        month ? Month.of(number).name() : DayOfWeek.of(number).name();
                word.appendReplacement(english, letters.length() == 4 ? name : name.substring(0, 3));
                next++;
            }
        }
        if (next < names.size() && !language.includesEnglish()) {
            throw mismatch();
        }
        return word.appendTail(english).toString();
    }

    /**
     * The zone that a parsed text states, or null. A name such as BST or CST belongs to several, so it counts only if
     * the table's own zone has it at that time.
     */
    private @Nullable ZoneId zoneOf(TemporalAccessor parsed, String text, LocalDateTime clock) throws BadValue {
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId named = parsed.query(TemporalQueries.zoneId());
        if (offset != null || named == null) {
            return offset;
        }
        if (!namesZones
                || named instanceof ZoneOffset
                || (named.getId().contains("/") && StringUtils.containsIgnoreCase(text, named.getId()))) {
            return named;
        }
        if (UNIVERSAL.matcher(text).find()) {
            return named.getRules().isFixedOffset() ? named : ZoneOffset.UTC;
        }
        return offsetNamedIn(text, own, clock)
                .orElseThrow(() -> new BadValue(
                        ErrorCode.VALUE_AMBIGUOUS,
                        "has a zone's name that " + own + " does not use at that time, and several zones may share it",
                        () -> zoneCure(text, named, clock)));
    }

    private static Optional<ZoneOffset> offsetNamedIn(String text, ZoneId zone, LocalDateTime clock) {
        for (ZoneOffset valid : zone.getRules().getValidOffsets(clock)) {
            for (String style : Arrays.asList("z", "zzzz")) {
                String name = DateTimeFormatter.ofPattern(style, Locale.ENGLISH)
                        .format(ZonedDateTime.ofLocal(clock, zone, valid));
                if (Pattern.compile("(?i)(?<![a-z])" + Pattern.quote(name) + "(?![a-z])")
                        .matcher(text)
                        .find()) {
                    return Optional.of(valid);
                }
            }
        }
        return Optional.empty();
    }

    /** Names one zone for each offset that the name has at that time. */
    private static String zoneCure(String text, ZoneId likeliest, LocalDateTime clock) {
        Map<ZoneOffset, ZoneId> zones = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(likeliest),
                        ZoneId.getAvailableZoneIds().stream().sorted().map(ZoneId::of))
                .forEachOrdered(zone -> offsetNamedIn(text, zone, clock).ifPresent(at -> zones.putIfAbsent(at, zone)));
        return "Have the file written with offsets such as +01:00"
                + (zones.isEmpty()
                        ? "."
                        : zones.values().stream()
                                .map(zone -> Advice.setting(Key.TIMESTAMP_ZONE, zone))
                                .collect(joining(
                                        " or ",
                                        ", or load it into a new table in the supplier's zone, such as ",
                                        ".")));
    }
}
