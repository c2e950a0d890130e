package io.taruca.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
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

    private static String general(ValueParser parser, ColumnType type, String text) {
        Row row = new Row(1);
        try {
            parser.parse(text, row, 0);
            return row.text(0, type, ZoneOffset.UTC);
        } catch (BadValue e) {
            return e.code().name();
        }
    }

    /** Returns how many of the values the loop over the column took. */
    private static int assertSameAsGeneral(String typeName, ZoneId zone, RawValues raw, int size) {
        ColumnType type = ColumnType.parse(typeName);
        ValueParser parser = ValueParser.of(Column.plain(Field.of("c", type)), zone, DAY_FIRST);
        Batch batch = new Batch(1);
        batch.reset(size);
        Arrays.fill(batch.column(0).nulls(), false);
        BitSet left = new BitSet();

        parser.convert(raw, size, batch.column(0), left::set);

        for (int row = left.nextClearBit(0); row < size; row = left.nextClearBit(row + 1)) {
            assertThat(new Row(batch).at(row).text(0, type, ZoneOffset.UTC))
                    .as("%s as %s", raw.text(row), type)
                    .isEqualTo(general(parser, type, " " + raw.text(row)));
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
}
