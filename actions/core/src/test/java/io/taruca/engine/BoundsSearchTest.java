package io.taruca.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Format;
import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.Row;
import io.taruca.journal.Bounds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class BoundsSearchTest {
    private static final String HIGHEST = Character.toString(Character.MAX_CODE_POINT);

    /** Three rows at a time, in a batch that is filled again, with a null before them. */
    private static <T> Bounds boundsOf(String type, List<T> values, BiConsumer<Row, T> setter) {
        BoundsSearch search = BoundsSearch.of(
                ImmutableTableSchema.builder()
                        .format(Format.PARQUET)
                        .merged(false)
                        .timestampZone("UTC")
                        .addFields(Field.of("c", ColumnType.parse(type)))
                        .build(),
                "c");
        Batch batch = new Batch(1);
        for (int from = 0; from < values.size(); from += 3) {
            batch.reset(1 + Math.min(3, values.size() - from));
            Row row = new Row(batch);
            row.at(0).setNull(0);
            for (int i = 1; i < batch.size(); i++) {
                setter.accept(row.at(i), values.get(from + i - 1));
            }
            search.add(batch, 0, 1);
            search.add(batch, 1, batch.size());
        }
        assertThat(search.result().nulls()).isEqualTo((values.size() + 2) / 3);
        return search.result();
    }

    @Provide
    Arbitrary<List<String>> strings() {
        Arbitrary<String> character = Arbitraries.of("\0", "a", "\u007F", "ñ", "\uD7FF", "\uFFFF", "😀", HIGHEST);
        return character.flatMap(common -> Arbitraries.of(0, 28, 31)
                .flatMap(length -> character
                        .list()
                        .ofMaxSize(6)
                        .map(tail -> common.repeat(length) + String.join("", tail))
                        .list()
                        .ofMinSize(1)
                        .ofMaxSize(8)));
    }

    @Property(tries = 500)
    void everyStringLiesWithinShortBounds(@ForAll("strings") List<String> values) {
        Bounds bounds = boundsOf("string", values, (row, value) -> row.setString(0, value));
        String min = Objects.requireNonNull(bounds.min());
        String max = bounds.max();
        assertThat(min.codePoints().count()).isLessThanOrEqualTo(32);
        assertThat(values).anyMatch(value -> value.startsWith(min)).allMatch(value -> inOrder(min, value));
        if (max == null) {
            assertThat(values).anyMatch(value -> value.startsWith(HIGHEST.repeat(32)));
        } else {
            assertThat(new String(max.getBytes(UTF_8), UTF_8)).isEqualTo(max);
            assertThat(max.codePoints().count()).isLessThanOrEqualTo(32);
            assertThat(values).allMatch(value -> inOrder(value, max));
        }
    }

    private static boolean inOrder(String low, String high) {
        return Arrays.compareUnsigned(low.getBytes(UTF_8), high.getBytes(UTF_8)) <= 0;
    }

    @Example
    void bytesThatAreNotUtf8HaveNoBounds() {
        Bounds bounds = boundsOf("string", List.of(new byte[] {'a', -1}), (row, value) -> row.setBytes(0, value));
        assertThat(Arrays.asList(bounds.min(), bounds.max())).containsOnlyNulls();
    }

    @Provide
    Arbitrary<List<BigInteger>> unscaled() {
        BigInteger most = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
        return Arbitraries.bigIntegers()
                .between(most.negate(), most)
                .list()
                .ofMinSize(1)
                .ofMaxSize(8);
    }

    @Property(tries = 500)
    void aWideDecimalsBoundsAreExact(@ForAll("unscaled") List<BigInteger> values) {
        ColumnType type = ColumnType.parse("decimal(38,9)");
        Bounds bounds = boundsOf(type.toString(), values, (row, value) -> row.setUnscaled(0, type, value));
        assertThat(bounds.min()).isEqualTo(new BigDecimal(Collections.min(values), 9).toPlainString());
        assertThat(bounds.max()).isEqualTo(new BigDecimal(Collections.max(values), 9).toPlainString());
    }

    @Provide
    Arbitrary<List<Long>> bits() {
        Arbitrary<Long> special =
                Arbitraries.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY).map(Double::doubleToLongBits);
        return Arbitraries.oneOf(Arbitraries.longs(), special)
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    @Property(tries = 500)
    void aNumbersBoundsAreExactAndANaNLeavesNone(@ForAll("bits") List<Long> values) {
        Bounds ofLongs = boundsOf("bigint", values, (row, value) -> row.setNumber(0, value));
        assertThat(ofLongs.min()).isEqualTo(Collections.min(values).toString());
        assertThat(ofLongs.max()).isEqualTo(Collections.max(values).toString());

        List<Double> doubles = values.stream().map(Double::longBitsToDouble).toList();
        Bounds bounds = boundsOf("double", values, (row, value) -> row.setNumber(0, value));
        boolean none = doubles.contains(Double.NaN);
        assertThat(bounds.min())
                .isEqualTo(none ? null : Collections.min(doubles).toString());
        assertThat(bounds.max())
                .isEqualTo(none ? null : Collections.max(doubles).toString());
    }
}
