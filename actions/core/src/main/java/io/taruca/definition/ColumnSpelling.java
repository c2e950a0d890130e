package io.taruca.definition;

import io.taruca.config.ColumnKey;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Reads the keys that say how a file spells one column's values. */
final class ColumnSpelling {
    private static final int MOST_DECIMALS = 38;

    private final Config config;
    private final Optional<Integer> twoDigitYearsFrom;
    private final Optional<Locale> locale;

    ColumnSpelling(Config config) {
        this.config = config;
        twoDigitYearsFrom = config.parse(Key.INPUT_TWO_DIGIT_YEARS_FROM, "a year such as 1950", text -> {
            Config.require(text.matches("[1-8]\\d{3}"));
            return Integer.valueOf(text);
        });
        locale = config.parse(
                Key.INPUT_LOCALE,
                "a language such as es or es-CL",
                text -> Locale.forLanguageTag(text.replace('_', '-')));
        if (locale.isPresent() && !CalendarNames.languages().contains(CalendarNames.language(locale.get()))) {
            config.problem(
                    Key.INPUT_LOCALE,
                    "must be one of " + String.join(", ", CalendarNames.languages())
                            + ", perhaps with a country, as in es-CL");
        }
    }

    void read(String name, ImmutableColumn.Builder column) {
        column.twoDigitYearsFrom(twoDigitYearsFrom)
                .locale(locale)
                .nullValues(config.list(ColumnKey.NULL_VALUE.of(name)))
                .impliedDecimals(config.statedNumber(ColumnKey.IMPLIED_DECIMALS.of(name), 0)
                        .filter(digits -> digits > 0))
                .round(config.stated(ColumnKey.ROUND.of(name))
                        .map(unused -> config.choice(ColumnKey.ROUND.of(name), Rounding.DOWN)))
                .format(config.parse(
                        ColumnKey.FORMAT.of(name),
                        "a java.time pattern, or one of " + Arrays.toString(NamedFormat.values()),
                        pattern -> {
                            if (!NamedFormat.named(pattern).isPresent()) {
                                new DateTimeFormatterBuilder().appendPattern(pattern);
                            }
                            return pattern;
                        }));
    }

    void check(Column column) {
        ColumnType type = column.type();
        boolean overpunch = column.namedFormat().equals(Optional.of(NamedFormat.OVERPUNCH));
        if (overpunch && !type.numeric()) {
            problem(ColumnKey.FORMAT, column, "is overpunch, which applies only to numbers");
        } else if (!overpunch && column.format().isPresent() && !type.temporal()) {
            problem(ColumnKey.FORMAT, column, "applies only to dates and timestamps, unless it is overpunch");
        }
        column.impliedDecimals().ifPresent(digits -> checkImpliedDecimals(column, digits));
        if (column.round().isPresent() && !type.numeric() && !type.temporal()) {
            problem(ColumnKey.ROUND, column, "applies only to numbers, dates and timestamps");
        } else if (type.kind() == ColumnType.Kind.DATE && column.round().equals(Optional.of(Rounding.HALF_UP))) {
            problem(
                    ColumnKey.ROUND,
                    column,
                    "must be down for a date, as an afternoon does not belong to the next day");
        }
        if (column.constant().isPresent() && !column.nullValues().isEmpty()) {
            problem(ColumnKey.NULL_VALUE, column, "does not apply to a column with a value");
        }
    }

    private void checkImpliedDecimals(Column column, int digits) {
        ColumnType type = column.type();
        if (!type.numeric()) {
            problem(ColumnKey.IMPLIED_DECIMALS, column, "applies only to numbers");
        } else if (digits > MOST_DECIMALS) {
            problem(ColumnKey.IMPLIED_DECIMALS, column, "may be at most " + MOST_DECIMALS);
        } else if (!type.floating() && type.scale() == 0 && !column.round().isPresent()) {
            problem(
                    ColumnKey.IMPLIED_DECIMALS,
                    column,
                    "needs a type with decimals, or " + ColumnKey.ROUND.of(column.name()));
        }
    }

    private void problem(ColumnKey key, Column column, String problem) {
        config.problem(key.of(column.name()), problem);
    }
}
