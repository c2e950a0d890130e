package io.taruca.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Format;
import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.Row;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.BatchWriter;
import io.taruca.fileformat.ParquetFormat;
import io.taruca.fileformat.StagingFormat;
import io.taruca.journal.Bounds;
import io.taruca.journal.ImmutableBounds;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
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

class ColumnBoundsTest {
    private static final int PAGE_ROWS = 20_000;
    private static final String HIGHEST = Character.toString(Character.MAX_CODE_POINT);

    /** Every third value is followed by a page of nulls. The writers have had another file before, with only nulls. */
    private static <T> Bounds boundsOf(String type, List<T> values, BiConsumer<Row, T> setter) {
        Field field = Field.of("c", ColumnType.parse(type));
        StagingFormat.Writers writers = new ParquetFormat()
                .writers(
                        ImmutableTableSchema.builder()
                                .format(Format.PARQUET)
                                .merged(false)
                                .timestampZone("UTC")
                                .addFields(field)
                                .build(),
                        TableDefinition.Compression.NONE);
        Batch nulls = new Batch(1);
        nulls.reset(PAGE_ROWS);
        Arrays.fill(nulls.column(0).nulls(), true);
        try {
            BatchWriter earlier = writers.open(OutputStream.nullOutputStream());
            earlier.write(nulls, 0, 1);
            earlier.close();
            assertThat(ColumnBounds.of(field, earlier.ranges().get(0)))
                    .isEqualTo(ImmutableBounds.of("c", 1, null, null));

            BatchWriter file = writers.open(OutputStream.nullOutputStream());
            for (int i = 0; i < values.size(); i++) {
                Row row = new Row(1);
                setter.accept(row, values.get(i));
                file.write(row.batch(), 0, 1);
                file.write(nulls, 0, i % 3 == 2 ? PAGE_ROWS : 0);
            }
            file.close();
            Bounds bounds = ColumnBounds.of(field, file.ranges().get(0));
            assertThat(bounds.nulls()).isEqualTo(values.size() / 3L * PAGE_ROWS);
            return bounds;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
