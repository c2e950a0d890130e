package io.taruca.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.util.Utf8;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedFilesTest {
    private static final MessageType EVENTS = MessageTypeParser.parseMessageType("""
            message events {
              required binary p (STRING);
              optional group spare { repeated int32 numbers; }
              optional int64 at (TIMESTAMP(MICROS, false));
              optional int32 price (DECIMAL(9, 2));
              required int32 n (INTEGER(32, false));
            }""");

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("n bigint", "price decimal(9,2)", "at string", "again string"))
                .set("input.format", "parquet")
                .set("column.again.source", "p");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void aTypedFileGivesItsValuesAndIsRefusedIfCutOff(String format) throws IOException {
        String[] columns = {
            "q string", "day date", "price decimal(20,2)", "at timestamp", "f float", "ok boolean", "n tinyint"
        };
        Warehouse source = new Warehouse(dir, Warehouse.replacing(columns))
                .set("name", "source")
                .set("format", format);
        source.load("p,q,day,price,at,f,ok,n\nx,Ñu,1600-01-01,-1.50,1960-05-21 10:11:12.5,0.1,true,-7\nx,b,,,,,,\n")
                .succeeded();
        Path file = Path.of(
                source.location().path() + source.files().keySet().iterator().next());
        table.define(Warehouse.replacing(columns))
                .unset("column.again.source")
                .set("input.format", format)
                .set("column.p.value", "y")
                .run("load", file)
                .succeeded();
        assertThat(table.rows())
                .containsExactly(
                        "y|b|NULL|NULL|NULL|NULL|NULL|NULL",
                        "y|Ñu|1600-01-01|-1.50|1960-05-21T10:11:12.500Z|0.1|true|-7");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 20));
        table.run("load", file).failedWith(ErrorCode.INPUT_CORRUPT);
    }

    private Path events(int rows) throws IOException {
        Path file = dir.resolve("events.parquet");
        try (ParquetWriter<Group> out = ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
                .withType(EVENTS)
                .withRowGroupSize(8192L)
                .withDictionaryEncoding(false)
                .build()) {
            for (int i = 0; i < rows; i++) {
                Group row = new SimpleGroup(EVENTS).append("p", "part" + i % 3).append("n", -1 - i);
                out.write(i % 2 == 0 ? row.append("at", 60_000_000L).append("price", i) : row);
            }
        }
        // Hadoop's own checksums, which a delivered file comes without.
        Files.delete(dir.resolve(".events.parquet.crc"));
        return file;
    }

    @Test
    void everyRowGroupIsReadAndAFieldThatNoColumnWantsMayBeNested() throws IOException {
        table.run("load", events(9000)).succeeded();

        assertThat(table.rows())
                .isEqualTo(IntStream.range(0, 9000)
                        .mapToObj(i -> "part" + i % 3 + "|" + Integer.toUnsignedString(-1 - i) + "|"
                                + (i % 2 == 0 ? BigDecimal.valueOf(i, 2) + "|1970-01-01T00:01:00" : "NULL|NULL")
                                + "|part" + i % 3)
                        .sorted()
                        .toList());
    }

    @Test
    void aNestedFieldThatAColumnWantsIsRefusedByName() throws IOException {
        assertThat(table.set("column.again.source", "spare")
                        .run("load", events(1))
                        .failedWith(ErrorCode.INPUT_UNSUPPORTED))
                .contains("'spare' is a group");
    }

    @Test
    void aChangedByteInAParquetPageIsRefused() throws IOException {
        Path file = events(3);
        Files.writeString(file, Files.readString(file, ISO_8859_1).replaceFirst("part1", "part7"), ISO_8859_1);

        table.run("load", file).failedWith(ErrorCode.INPUT_CORRUPT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"string\"", "{\"type\": \"string\", \"avro.java.string\": \"String\"}"})
    void anAvroStringThatIsNotUtf8IsRefusedAndNotMended(String type) throws IOException {
        Schema schema = new Schema.Parser()
                .parse("{\"type\": \"record\", \"name\": \"r\", \"fields\": [{\"name\": \"p\", \"type\": " + type
                        + "}]}");
        Path file = dir.resolve("names.avro");
        try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema))) {
            out.create(schema, file.toFile());
            for (String name : List.of("plain", "Ñu")) {
                out.append(new GenericRecordBuilder(schema)
                        .set("p", new Utf8(name.getBytes(ISO_8859_1)))
                        .build());
            }
        }
        table.define(Warehouse.replacing("v string"))
                .unset("column.again.source")
                .set("column.v.value", "x")
                .set("input.format", "avro");

        assertThat(table.run("load", file).failedWith(ErrorCode.INPUT_CHARSET))
                .contains("names.avro line 2: p holds bytes");
    }
}
