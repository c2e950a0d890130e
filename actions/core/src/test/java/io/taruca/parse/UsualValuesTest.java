package io.taruca.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import io.taruca.definition.Rounding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value with a space before it is not usual, so the general parser reads it. */
class UsualValuesTest {
    private static final Conventions DAY_FIRST = new Conventions(
            new Conventions.Head() {
                @Override
                public <T> Optional<T> search(Predicate<Column> wanted, Function<String, Optional<T>> evidence) {
                    return evidence.apply("31/01/2020");
                }
            },
            Optional.of('.'),
            Optional.empty());

    private static String general(ValueParser parser, ColumnType type, RawValues raw, int at) {
        Row row = new Row(1);
        try {
            if (raw.form() == RawValues.Form.TEXT) {
                parser.parse(" " + raw.text(at), row, 0);
            } else {
                parser.parseTyped(raw.text(at), raw.form(), row, 0);
            }
            return row.text(0, type, ZoneOffset.UTC);
        } catch (BadValue e) {
            return e.code().name();
        }
    }

    /** Returns how many of the values the loop over the column took. */
    private static int assertSameAsGeneral(String typeName, ZoneId zone, RawValues raw, int size) {
        return assertSameAsGeneral(column(typeName), zone, raw, size);
    }

    private static ImmutableColumn column(String type) {
        return ImmutableColumn.copyOf(Column.plain(Field.of("c", ColumnType.parse(type))));
    }

    private static List<ImmutableColumn> withEachRounding(ImmutableColumn column) {
        return column.type().kind() == ColumnType.Kind.DATE
                ? List.of(column, column.withRound(Rounding.DOWN))
                : List.of(
                        column,
                        column.withRound(Rounding.DOWN),
                        column.withRound(Rounding.HALF_UP).withMicrosATick(1000));
    }

    private static int assertSameAsGeneral(Column column, ZoneId zone, RawValues raw, int size) {
        ColumnType type = column.type();
        ValueParser parser =
                ValueParser.of(column, zone, raw.form() == RawValues.Form.TEXT ? DAY_FIRST : Conventions.standard());
        Batch batch = new Batch(1);
        batch.reset(size);
        Arrays.fill(batch.column(0).nulls(), false);
        BitSet left = new BitSet();

        parser.convert(raw, size, batch.column(0), row -> {
            left.set(row);
            // As in a load, where the general parser teaches the loop further spellings.
            general(parser, type, raw, row);
        });

        for (int row = left.nextClearBit(0); row < size; row = left.nextClearBit(row + 1)) {
            assertThat(new Row(batch).at(row).text(0, type, ZoneOffset.UTC))
                    .as("%s as %s in %s", raw.text(row), column, zone)
                    .isEqualTo(general(parser, type, raw, row));
        }
        return size - left.cardinality();
    }

    private static RawValues texts(List<String> texts) {
        RawValues raw = new RawValues();
        Vector vector = raw.reset(RawValues.Form.TEXT, 0, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            vector.setString(row, texts.get(row));
        }
        return raw;
    }

    private static String damaged(String text, Random random) {
        StringBuilder damaged = new StringBuilder(text);
        if (random.nextInt(4) == 0 && !text.isEmpty()) {
            damaged.setCharAt(random.nextInt(text.length()), "0369-./:, TZeé~".charAt(random.nextInt(15)));
        }
        return damaged.toString();
    }

    private static String digits(Random random, int most) {
        return random.ints(random.nextInt(most + 1), 0, 10)
                .mapToObj(String::valueOf)
                .collect(joining());
    }

    @Property(tries = 30)
    void aColumnOfNumbersGivesWhatTheGeneralParserDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> texts = Stream.generate(() -> (random.nextInt(4) == 0 ? "-" : "")
                        + digits(random, random.nextBoolean() ? 5 : 24)
                        + (random.nextBoolean() ? "." + digits(random, random.nextBoolean() ? 3 : 20) : ""))
                .map(text -> damaged(text, random))
                .limit(300)
                .toList();

        for (String type : List.of(
                "tinyint",
                "int",
                "bigint",
                "decimal(6,2)",
                "decimal(18,6)",
                "decimal(20,0)",
                "decimal(38,18)",
                "float",
                "double")) {
            assertThat(assertSameAsGeneral(type, ZoneOffset.UTC, texts(texts), texts.size()))
                    .isPositive();
        }
    }

    @Property(tries = 30)
    void aColumnOfTimesGivesWhatTheGeneralParserDoesInAZoneThatChangesItsClocks(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> dates = List.of("%1$04d-%2$02d-%3$02d", "%3$02d/%2$02d/%1$04d", "%1$04d%2$02d%3$02d");
        List<String> times = List.of("", " %4$02d:%5$02d:%5$02d", "T%4$02d:%5$02d:00.%6$sZ", " 00:00:00.%6$s");
        List<String> texts = Stream.generate(() -> String.format(
                        Locale.ROOT,
                        dates.get(random.nextInt(3)) + times.get(random.nextInt(4)),
                        random.nextBoolean() ? 2019 : random.nextInt(10_000),
                        random.nextBoolean() ? 4 + 5 * random.nextInt(2) : random.nextInt(14),
                        random.nextInt(33),
                        random.nextInt(25),
                        random.nextInt(61),
                        digits(random, 9)))
                .map(text -> damaged(text, random))
                .limit(600)
                .toList();

        for (String type : List.of("date", "timestamp")) {
            for (String zone : List.of("UTC", "+05:30", "America/Santiago")) {
                assertThat(assertSameAsGeneral(type, ZoneId.of(zone), texts(texts), texts.size()))
                        .isPositive();
            }
        }
    }

    @Property(tries = 30)
    void aTypedColumnGivesWhatItsSpellingWould(@ForAll long seed) {
        Random random = new Random(seed);
        RawValues raw = new RawValues();
        raw.reset(RawValues.Form.EXACT, random.nextInt(5), 200);
        for (int row = 0; row < 200; row++) {
            byte[] unscaled = new BigInteger(random.nextInt(90), random)
                    .multiply(BigInteger.valueOf(random.nextBoolean() ? -1 : 10_000))
                    .toByteArray();
            raw.setUnscaled(row, unscaled, 0, unscaled.length);
        }
        for (String type : List.of("int", "bigint", "decimal(12,2)", "decimal(38,10)")) {
            assertThat(assertSameAsGeneral(type, ZoneOffset.UTC, raw, 200)).isPositive();
        }

        raw.reset(random.nextBoolean() ? RawValues.Form.CLOCK : RawValues.Form.INSTANT, 0, 200);
        for (int row = 0; row < 200; row++) {
            raw.setTime(row, random.nextInt() / 86_400 * 86_400L + random.nextInt(3) * 1800L, random.nextInt(3) * 500);
        }
        for (String type : List.of("date", "timestamp")) {
            assertThat(assertSameAsGeneral(type, ZoneId.of("America/Santiago"), raw, 200))
                    .isPositive();
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Property(tries = 10, seed = "5")
    void signedGroupedPunchedAndRoundedNumbersGiveWhatTheGeneralParserDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> texts = Stream.generate(() -> pick(
                                random,
                                "%s",
                                "%s-",
                                "%s +",
                                "(%s)",
                                "( %s )",
                                "\u2212%s",
                                "- %s",
                                "-%s-",
                                "%s}",
                                "%sE",
                                "%su",
                                "J%s",
                                "A%sB")
                        .formatted(digits(random, random.nextInt(4) == 0 ? 22 : 4)
                                + pick(random, "", "", "", ",", " ", "'")
                                        .replaceAll("[, ']", "$0" + digits(random, 1) + "05")
                                + pick(random, "", "." + digits(random, 5))))
                .map(text -> damaged(text, random))
                .limit(200)
                .toList();

        for (String type : List.of("smallint", "decimal(7,2)", "decimal(38,3)", "float", "double")) {
            for (ImmutableColumn column : withEachRounding(column(type))) {
                ImmutableColumn punched = column.withFormat("overpunch");
                for (Column spelt : List.of(column, punched, punched.withImpliedDecimals(1 + random.nextInt(21)))) {
                    assertSameAsGeneral(spelt, ZoneOffset.UTC, texts(texts), texts.size());
                }
            }
        }
    }

    @Property(tries = 10, seed = "5")
    void countedTimesAndAmountsGiveWhatTheGeneralParserDoesFromTextAndFromTypedNumbers(@ForAll long seed) {
        Random random = new Random(seed);
        String format = pick(random, "epochSeconds", "epochMillis", "excelDays");
        long unit = format.equals("excelDays") ? 1 : format.equals("epochSeconds") ? 3600 : 3_600_000;
        List<String> texts = Stream.generate(() -> (random.nextInt(random.nextBoolean() ? 100 : 500_000) - 30) * unit
                        + pick(random, "", "", ".99999999999", "." + digits(random, 13)))
                .limit(300)
                .toList();
        RawValues doubles = new RawValues();
        RawValues exact = new RawValues();
        doubles.reset(RawValues.Form.DOUBLE, 0, texts.size());
        exact.reset(RawValues.Form.EXACT, 2, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            doubles.vector().set(row, Double.doubleToLongBits(Double.parseDouble(texts.get(row))));
            exact.vector()
                    .set(row, new BigDecimal(texts.get(row)).movePointRight(2).longValue());
        }

        for (ImmutableColumn column : withEachRounding(column("decimal(16,1)"))) {
            for (RawValues raw : List.of(doubles, exact)) {
                assertThat(assertSameAsGeneral(column, ZoneOffset.UTC, raw, texts.size()))
                        .isPositive();
                assertSameAsGeneral(column.withImpliedDecimals(2), ZoneOffset.UTC, raw, texts.size());
            }
        }
        for (String type : List.of("date", "timestamp")) {
            for (Column column : withEachRounding(column(type).withFormat(format))) {
                for (RawValues raw : List.of(texts(texts), doubles, exact)) {
                    ZoneId zone = ZoneId.of(pick(random, "UTC", "+05:00", "America/Santiago"));
                    assertThat(assertSameAsGeneral(column, zone, raw, texts.size()))
                            .isPositive();
                }
            }
        }
    }

    @Property(tries = 60, seed = "5")
    void patternsAndMonthNamesGiveWhatTheGeneralParserDoes(@ForAll long seed) {
        Random random = new Random(seed);
        String pattern = pick(
                        random,
                        "d/M/yyyy",
                        "ddMMyy",
                        "yyyyMMdd",
                        "yyyy-MM-dd",
                        "dd-MMM-yyyy",
                        "ddMMMyyyy",
                        "d 'de' MMMM 'de' yyyy",
                        "MMM d, yyyy",
                        "dd.MMM.yy")
                + pick(
                        random,
                        "",
                        " H:mm",
                        " HHmmss",
                        "[ H:mm[:ss[.SSS]]]",
                        " h:mm:ss a",
                        " hh:mm",
                        "'T'HH:mm:ss.SSSSSSSXXX",
                        " HH:mm:ss,SSSSSSSSS");
        Locale language = Locale.forLanguageTag(pick(random, "en", "es", "fr", "ru"));
        DateTimeFormatter writer = DateTimeFormatter.ofPattern(pattern, language);
        List<String> texts = Stream.generate(() -> LocalDateTime.of(2019, 1, 1, 0, 0)
                        .plusDays(random.nextInt(365))
                        .plusNanos(random.nextInt(3) == 0 ? 0 : random.nextLong(86_400_000_000_000L) / 500 * 500)
                        .atOffset(ZoneOffset.ofHours(random.nextInt(5) - 2)))
                .map(writer::format)
                .map(text -> damaged(random.nextBoolean() ? text : text.toUpperCase(language), random))
                .map(text -> random.nextInt(6) == 0 ? text.substring(0, random.nextInt(text.length())) : text)
                .limit(80)
                .toList();

        for (String type : List.of("date", "timestamp")) {
            for (ImmutableColumn free :
                    withEachRounding(column(type).withLocale(language).withTwoDigitYearsFrom(1950))) {
                ZoneId zone = ZoneId.of(pick(random, "UTC", "America/Santiago"));
                assertSameAsGeneral(free, zone, texts(texts), texts.size());
                assertSameAsGeneral(free.withFormat(pattern), zone, texts(texts), texts.size());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            decimal(9,2) # # 1,234.50-
            decimal(9,2) # # (33.52)
            decimal(9,2) # # −33.525
            int # overpunch # 0045J
            timestamp # epochMillis # 1495324800123
            timestamp # epochSeconds # 1495324800
            timestamp # excelDays # 42876.4166666667
            timestamp # # 2017-05-21 10:00:00.1234567
            timestamp # # 2017-05-21T10:00:00-03:00
            timestamp # # 21/5/2017 1:05 PM
            date # # 21-ENE-2017
            date # # ene. 21, 2017
            date # ddMMMyyyy # 21ENE2017
            timestamp # d/M/yyyy[ H:mm[:ss[.SSS]]] # 1/2/2017 3:04:05.6
            """)
    void aUsualSpellingNeedsTheGeneralParserAtMostOnce(String type, String format, String text) {
        Column column = column(type)
                .withFormat(Optional.ofNullable(format))
                .withLocale(Locale.forLanguageTag("es"))
                .withRound(Rounding.DOWN);

        assertThat(assertSameAsGeneral(column, ZoneOffset.UTC, texts(List.of(text, text, text)), 3))
                .isGreaterThanOrEqualTo(2);
    }
}
