package io.taruca.parse;

import static java.util.stream.Collectors.joining;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.definition.CalendarNames;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import io.taruca.definition.Rounding;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the settings under which a refused date or time would be read, by trying them. */
final class TimeCures {
    private static final int MOST_SHOWN = 4;
    private static final int USUAL_FIRST_YEAR = 1950;
    private static final Pattern WORD = Pattern.compile(CalendarNames.WORD);

    private final Column column;
    private final ZoneId zone;
    private final Conventions conventions;
    private final String text;

    private TimeCures(Column column, ZoneId zone, Conventions conventions, String text) {
        this.column = column;
        this.zone = zone;
        this.conventions = conventions;
        this.text = text;
    }

    static String advice(Column column, ZoneId zone, Conventions conventions, String text) {
        return new TimeCures(column, zone, conventions, text).advice();
    }

    private String advice() {
        ImmutableColumn stated = ImmutableColumn.copyOf(column);
        List<Column> cures = inAnyLanguage(Collections.singletonList(stated));
        if (cures.isEmpty()) {
            List<ImmutableColumn> formats = new ArrayList<>();
            PatternGuess.of(text, column.type().equals(ColumnType.TIMESTAMP))
                    .forEach(format -> formats.add(stated.withFormat(format)));
            cures = inAnyLanguage(formats);
        }
        if (cures.isEmpty()) {
            return "Correct the file, or set " + ColumnKey.FORMAT.of(column.name())
                    + " to a java.time pattern of the column's values.";
        }
        boolean century =
                cures.stream().anyMatch(cure -> !cure.twoDigitYearsFrom().equals(column.twoDigitYearsFrom()));
        return "If all the column's values are written so, set "
                + cures.stream().limit(MOST_SHOWN).map(this::changes).collect(joining(", or "))
                + (cures.size() > 1 ? ", as the supplier means them" : "")
                + (century ? " (" + USUAL_FIRST_YEAR + " is the first of the 100 years that two digits may mean)" : "")
                + ". Otherwise correct the file.";
    }

    /** Those that read the text in the stated language, or else in one that has a month of its words. */
    private List<Column> inAnyLanguage(List<ImmutableColumn> candidates) {
        List<Column> cures = new ArrayList<>();
        candidates.forEach(candidate -> completed(candidate).ifPresent(cures::add));
        if (cures.isEmpty()) {
            languages()
                    .forEachOrdered(language -> candidates.forEach(candidate ->
                            completed(candidate.withLocale(language)).ifPresent(cures::add)));
        }
        return cures;
    }

    private Stream<Locale> languages() {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(text); words.size() < MOST_SHOWN && word.find(); ) {
            words.add(word.group());
        }
        return words.isEmpty()
                ? Stream.empty()
                : CalendarNames.languages().stream()
                        .map(Locale::forLanguageTag)
                        .filter(language -> words.stream()
                                .anyMatch(word ->
                                        CalendarNames.of(Optional.of(language)).month(word) != CalendarNames.UNKNOWN));
    }

    /** With what else it needs to read the text. Empty if nothing is enough. */
    private Optional<Column> completed(ImmutableColumn candidate) {
        boolean shortYear = candidate
                .format()
                .filter(format -> format.matches(".*(?<![yu])(yy|uu)(?![yu]).*"))
                .isPresent();
        ImmutableColumn tried = shortYear && !candidate.twoDigitYearsFrom().isPresent()
                ? candidate.withTwoDigitYearsFrom(USUAL_FIRST_YEAR)
                : candidate;
        try {
            new TimeParser(tried, zone, conventions).parse(text, new Row(1), 0);
            return Optional.of(tried);
        } catch (BadValue e) {
            return e.code() == ErrorCode.VALUE_TOO_PRECISE && !tried.round().isPresent()
                    ? completed(tried.withRound(Rounding.DOWN))
                    : Optional.empty();
        }
    }

    private String changes(Column cure) {
        List<String> settings = new ArrayList<>();
        change(settings, ColumnKey.FORMAT.of(column.name()), column.format(), cure.format());
        change(settings, Key.INPUT_LOCALE, column.locale(), cure.locale());
        change(settings, Key.INPUT_TWO_DIGIT_YEARS_FROM, column.twoDigitYearsFrom(), cure.twoDigitYearsFrom());
        change(settings, ColumnKey.ROUND.of(column.name()), column.round(), cure.round());
        return String.join(" and ", settings);
    }

    private static <T> void change(List<String> settings, Object key, Optional<T> stated, Optional<T> needed) {
        needed.filter(unused -> !needed.equals(stated)).ifPresent(value -> settings.add(Advice.setting(key, value)));
    }
}
