package io.taruca.definition;

import io.taruca.config.ColumnKey;
import io.taruca.config.Config;
import io.taruca.config.Key;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Reads the keys that say how a file spells one column's values. */
final class ColumnSpelling {
    private final Config config;
    private final Optional<Integer> twoDigitYearsFrom;
    private final Optional<Locale> locale;

    ColumnSpelling(Config config) {
        this.config = config;
        twoDigitYearsFrom = config.parse(Key.INPUT_TWO_DIGIT_YEARS_FROM, "a year such as 1950", text -> {
            Config.require(text.matches("[1-8]\\d{3}"));
            return Integer.valueOf(text);
        });
        locale = config.parse(Key.INPUT_LOCALE, "a language such as es or es-CL", text -> {
            Locale stated = Locale.forLanguageTag(text.replace('_', '-'));
            Config.require(Arrays.asList(Locale.getISOLanguages()).contains(stated.getLanguage()));
            return stated;
        });
    }

    void read(String name, ImmutableColumn.Builder column) {
        column.twoDigitYearsFrom(twoDigitYearsFrom)
                .locale(locale)
                .nullValues(config.list(ColumnKey.NULL_VALUE.of(name)))
                .impliedDecimals(config.statedNumber(ColumnKey.IMPLIED_DECIMALS.of(name), 0))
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
        if (column.format().isPresent() && !column.type().temporal()) {
            config.problem(ColumnKey.FORMAT.of(column.name()), "applies only to dates and timestamps");
        }
    }
}
