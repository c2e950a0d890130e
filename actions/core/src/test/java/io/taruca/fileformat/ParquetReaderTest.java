package io.taruca.fileformat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.parse.RawValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetReaderTest {
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m {
              required int64 id;
              optional binary text (STRING);
              optional int32 small;
              optional double measure;
              optional float rough;
              optional boolean flag;
              optional fixed_len_byte_array(12) amount (DECIMAL(28, 3));
              optional int64 at (TIMESTAMP(NANOS, true));
              optional binary never (STRING);
            }""");

    /** The values begin in dictionaries and outgrow them, over many pages and row groups that end at different rows. */
    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, SNAPPY, true",
        "PARQUET_1_0, GZIP, false",
        "PARQUET_2_0, ZSTD, true",
        "PARQUET_2_0, UNCOMPRESSED, false",
        "PARQUET_2_0, SNAPPY, false",
        "PARQUET_1_0, LZ4_RAW, true"
    })
    void itGetsEveryValueThatParquetsOwnWriterPut(
            WriterVersion version, CompressionCodecName codec, boolean dictionaries, @TempDir Path dir)
            throws IOException {
        Path file = dir.resolve("rows.parquet");
        Random random = new Random(7);
        List<String> expected = new ArrayList<>();
        try (var out = ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
                .withType(SCHEMA)
                .withWriterVersion(version)
                .withCompressionCodec(codec)
                .withDictionaryEncoding(dictionaries)
                .withDictionaryPageSize(2000)
                .withPageSize(3000)
                .withRowGroupSize(150_000L)
                .build()) {
            for (int id = 0; id < 20_000; id++) {
                Group row = new SimpleGroup(SCHEMA).append("id", (long) id);
                int value = id % 6000 < 2500 ? random.nextInt(id % 6000 / 100 + 1) : random.nextInt();
                expected.add(id + "|"
                        + (id % 1000 > 900 || random.nextInt(9) == 0 ? "null|".repeat(7) : fill(row, value)) + "null");
                out.write(row);
            }
        }

        assertThat(read(file)).isEqualTo(expected);
    }

    private static String fill(Group row, int value) {
        BigInteger unscaled = BigInteger.valueOf(value).shiftLeft(value % 2 == 0 ? 50 : 0);
        byte[] amount = ByteBuffer.allocate(12)
                .putInt(unscaled.shiftRight(64).intValue())
                .putLong(unscaled.longValue())
                .array();
        Instant at = Instant.ofEpochSecond(61, value * 500L);
        row.append("text", "ñ" + value)
                .append("small", value)
                .append("measure", value / 3.0)
                .append("rough", value / 3f)
                .append("flag", value % 3 == 0)
                .append("amount", Binary.fromConstantByteArray(amount))
                .append("at", 61_000_000_000L + value * 500L);
        return Stream.of(
                        "ñ" + value,
                        value,
                        value / 3.0,
                        value / 3f,
                        value % 3 == 0,
                        new BigDecimal(unscaled, 3).toPlainString(),
                        at)
                .map(field -> field + "|")
                .collect(joining());
    }

    private static List<String> read(Path file) throws IOException {
        List<String> rows = new ArrayList<>();
        RawValues[] fields = RawValues.columns(SCHEMA.getFieldCount());
        try (BatchReader reader =
                new ParquetReader(new Location(new LocalFileIO(), file.toString()), Files.size(file))) {
            reader.select(IntStream.range(0, fields.length).toArray());
            int sections = 0;
            for (BatchReader.Section section = reader.next(); section != null; section = reader.next(), sections++) {
                for (int count = section.read(fields, 333); count > 0; count = section.read(fields, 333)) {
                    IntStream.range(0, count)
                            .forEach(row -> rows.add(Arrays.stream(fields)
                                    .map(field -> field.text(row))
                                    .collect(joining("|"))));
                }
            }
            assertThat(sections).isGreaterThan(1);
        }
        return rows;
    }
}
