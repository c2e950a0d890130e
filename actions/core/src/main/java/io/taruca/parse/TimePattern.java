package io.taruca.parse;

import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.definition.Column;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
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
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** A column's {@code java.time} pattern, held to what it settles. */
final class TimePattern {
    private static final Pattern LITERAL = Pattern.compile("'[^']*'");
    private static final Pattern SHORT_YEAR = Pattern.compile("'[^']*'|(?<![yu])(yy|uu)(?![yu])");
    private static final Pattern UNIVERSAL = Pattern.compile("(?i)(?<![a-z])(UTC|GMT|UT|Z)(?![a-z])");

    private final Column column;
    private final String pattern;
    private final DateTimeFormatter formatter;
    private final boolean namesZones;
    private final boolean yearOfAnyLength;
    private boolean shortYear;

    TimePattern(Column column, String pattern) {
        this.column = column;
        this.pattern = pattern;
        String letters = LITERAL.matcher(pattern).replaceAll("");
        namesZones = letters.contains("z") || letters.contains("v");
        yearOfAnyLength = letters.matches("[^yu]*[yu][^yu]*");
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int copied = 0;
        for (Matcher found = SHORT_YEAR.matcher(pattern); found.find(); ) {
            if (found.group(1) != null) {
                shortYear = true;
                builder.appendPattern(pattern.substring(copied, found.start()))
                        .appendValueReduced(
                                ChronoField.YEAR,
                                2,
                                2,
                                column.twoDigitYearsFrom().orElse(2000));
                copied = found.end();
            }
        }
        // The era lets 'yyyy' resolve strictly.
        builder.appendPattern(pattern.substring(copied)).parseDefaulting(ChronoField.ERA, 1);
        if (!Texts.lower(pattern).contains("d")) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    /** Has a date, and a time unless it has no part of one. */
    TemporalAccessor parse(String text) throws BadValue {
        String advice = "Correct the file or " + ColumnKey.FORMAT.of(column.name()) + ".";
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(text);
        } catch (DateTimeParseException e) {
            if (e.getCause() instanceof DateTimeException) {
                throw (DateTimeException) e.getCause();
            }
            throw new BadValue(ErrorCode.VALUE_INVALID, "does not have the format " + pattern, advice);
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (date == null
                || (parsed.query(TemporalQueries.localTime()) == null
                        && Arrays.stream(ChronoField.values())
                                .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field)))) {
            throw new BadValue(
                    ErrorCode.VALUE_AMBIGUOUS,
                    "is not settled by the format " + pattern
                            + " (yyyy is the year, MM the month, dd the day and HH the hour)",
                    advice);
        }
        if (shortYear && !column.twoDigitYearsFrom().isPresent()) {
            throw shortYear("");
        }
        if (yearOfAnyLength
                && date.getYear() < 100
                && !text.contains(String.format(Locale.ROOT, "%04d", date.getYear()))) {
            throw shortYear(ColumnKey.FORMAT.of(column.name()) + " to a pattern with yy, and ");
        }
        return parsed;
    }

    static BadValue shortYear(String alsoSet) {
        return new BadValue(
                ErrorCode.VALUE_AMBIGUOUS,
                "has a year of two digits",
                "Set " + alsoSet + Key.INPUT_TWO_DIGIT_YEARS_FROM
                        + " to the first of the 100 years that it may mean, such as 1950.");
    }

    /**
     * The zone that a parsed text states, or null. A name such as BST or CST belongs to several, so it counts only if
     * the table's own zone has it at that time.
     */
    @Nullable
    ZoneId zoneOf(TemporalAccessor parsed, String text, LocalDateTime clock, ZoneId own) throws BadValue {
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
        for (ZoneOffset valid : own.getRules().getValidOffsets(clock)) {
            for (String style : Arrays.asList("z", "zzzz")) {
                String name = DateTimeFormatter.ofPattern(style, Locale.ENGLISH)
                        .format(ZonedDateTime.ofLocal(clock, own, valid));
                if (Pattern.compile("(?i)(?<![a-z])" + Pattern.quote(name) + "(?![a-z])")
                        .matcher(text)
                        .find()) {
                    return valid;
                }
            }
        }
        throw new BadValue(
                ErrorCode.VALUE_AMBIGUOUS,
                "has a zone's name that " + own + " does not use at that time, and several zones may share it",
                "Set " + Key.TIMESTAMP_ZONE
                        + " to the supplier's zone, or have the file written with offsets such as +01:00.");
    }
}
