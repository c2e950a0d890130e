package io.taruca.fileformat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.testing.ParquetRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetWriterTest {
    private static final TableSchema SCHEMA = ImmutableTableSchema.builder()
            .format(Format.PARQUET)
            .merged(false)
            .timestampZone("UTC")
            .fields(Stream.of("string", "bigint", "int", "double", "boolean", "decimal(18,2)", "decimal(30,2)")
                    .map(type -> Field.of(type.replaceAll("\\W", "_"), ColumnType.parse(type)))
                    .toList())
            .build();

    /** One for all files, as in a load. */
    private final ParquetWriters writers = new ParquetWriters(
            SCHEMA, ParquetDialect.HIVE, TableDefinition.Compression.SNAPPY, BatchWriter.BUFFER_BYTES);

    /** The values change character at {@code turn}, so that pages of nulls, dictionaries and plain values follow each other. */
    @Property(tries = 25, seed = "5")
    void parquetsOwnReaderGetsEveryValueAndTrueBounds(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 70_000) int rows,
            @ForAll @IntRange(max = 45_000) int turn)
            throws IOException {
        Random random = new Random(seed);
        List<Integer> kinds = List.of(0, 1, 50, 3000, Integer.MAX_VALUE);
        int[] distinct = {kinds.get(random.nextInt(kinds.size())), kinds.get(random.nextInt(kinds.size()))};
        Path file = Files.createTempFile("taruca", ".parquet");
        List<String> expected = new ArrayList<>();
        LongSummaryStatistics numbers = new LongSummaryStatistics();
        TreeSet<String> texts = new TreeSet<>();
        try (BatchWriter writer = writers.open(Files.newOutputStream(file))) {
            for (int i = 0; i < rows; i++) {
                Row row = new Row(SCHEMA.fields().size());
                int range = distinct[i < turn ? 0 : 1];
                if (range > 0 && random.nextInt(10) > 0) {
                    int value = random.nextInt(range) - range / 2;
                    fill(row, value);
                    numbers.accept(row.number(1));
                    texts.add(row.text(0, ColumnType.STRING, ZoneOffset.UTC));
                }
                writer.write(row.batch(), 0, 1);
                expected.add(text(row));
            }
        }
        try (ParquetFileReader reader = ParquetFileReader.open(
                HadoopInputFile.fromPath(new org.apache.hadoop.fs.Path(file.toUri()), new Configuration()))) {
            Collections.sort(expected);
            assertThat(ParquetRows.beneath(new Location(new LocalFileIO(), file.toString())))
                    .isEqualTo(expected);
            var columns = reader.getRowGroups().get(0).getColumns();
            assertThat(columns.get(1).getStatistics().getNumNulls()).isEqualTo(rows - numbers.getCount());
            if (numbers.getCount() > 0) {
                assertThat(Stream.of(0, 1, 3, 5, 6)
                                .flatMap(i -> Stream.of(
                                        columns.get(i).getStatistics().minAsString(),
                                        columns.get(i).getStatistics().maxAsString())))
                        .containsExactly(
                                texts.first(),
                                texts.last(),
                                "" + numbers.getMin(),
                                "" + numbers.getMax(),
                                "" + (numbers.getMin() / 1_000_003.0 + 0.5) / 7.0,
                                "" + (numbers.getMax() / 1_000_003.0 + 0.5) / 7.0,
                                BigDecimal.valueOf(numbers.getMin(), 2).toString(),
                                BigDecimal.valueOf(numbers.getMax(), 2).toString(),
                                BigDecimal.valueOf(numbers.getMin(), 2).toString(),
                                BigDecimal.valueOf(numbers.getMax(), 2).toString());
            }
        } finally {
            Files.delete(file);
        }
    }

    /** The early groups have dictionaries, and the later ones have none. */
    @ParameterizedTest
    @EnumSource(TableDefinition.Compression.class)
    void severalRowGroupsReadBackInEachCodec(TableDefinition.Compression compression, @TempDir Path dir)
            throws IOException {
        Path file = dir.resolve("rows.parquet");
        Random random = new Random(11);
        List<String> expected = new ArrayList<>();
        try (BatchWriter writer = new ParquetWriters(SCHEMA, ParquetDialect.HIVE, compression, 256 << 10)
                .open(Files.newOutputStream(file))) {
            for (int i = 0; i < 50_000; i++) {
                Row row = new Row(SCHEMA.fields().size());
                if (i % 7 > 0) {
                    fill(row, i < 20_000 ? random.nextInt(40) : random.nextInt());
                }
                writer.write(row.batch(), 0, 1);
                expected.add(text(row));
            }
        }
        assertThat(ParquetRows.beneath(new Location(new LocalFileIO(), file.toString())))
                .isEqualTo(expected.stream().sorted().toList());
        try (ParquetFileReader reader = ParquetFileReader.open(
                HadoopInputFile.fromPath(new org.apache.hadoop.fs.Path(file.toUri()), new Configuration()))) {
            assertThat(reader.getRowGroups())
                    .hasSizeGreaterThan(3)
                    .allSatisfy(group -> assertThat(
                                    group.getColumns().get(0).getCodec().name())
                            .isEqualTo(compression.name().replace("NONE", "UNCOMPRESSED")));
        }
    }

    private static String text(Row row) {
        return IntStream.range(0, SCHEMA.fields().size())
                .mapToObj(column -> row.isNull(column)
                        ? "NULL"
                        : row.text(column, SCHEMA.fields().get(column).type(), ZoneOffset.UTC))
                .collect(joining("|"));
    }

    private static void fill(Row row, int value) {
        long wide = value * 1_000_003L;
        row.setString(0, (value % 2 == 0 ? "ñ" : "z") + "a long enough text to fill a dictionary " + value);
        row.setNumber(1, wide);
        row.setNumber(2, value);
        row.setDouble(3, (value + 0.5) / 7.0);
        row.setNumber(4, value & 1);
        row.setNumber(5, wide);
        row.setUnscaled(6, SCHEMA.fields().get(6).type(), BigInteger.valueOf(wide));
    }
}
