package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What other writers mean by their numbers and bytes. */
class ForeignTypesTest {
    /** 1001-01-01 in the Julian calendar. */
    private static final int JULIAN_1001 = (int) LocalDate.of(1001, 1, 7).toEpochDay();

    @TempDir
    Path dir;

    private Warehouse table(String format, String type) {
        return new Warehouse(dir, Warehouse.replacing("v " + type))
                .set("column.p.value", "x")
                .set("input.format", format);
    }

    private Path parquet(String field, Map<String, String> metadata, Consumer<Group> value) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { required " + field + "; }");
        Path file = dir.resolve(UUID.randomUUID() + ".parquet");
        try (ParquetWriter<Group> out = ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
                .withType(schema)
                .withExtraMetaData(metadata)
                .build()) {
            Group row = new SimpleGroup(schema);
            value.accept(row);
            out.write(row);
        }
        return file;
    }

    private Path avro(String type, Map<String, String> metadata, Function<Schema, Object> value) throws IOException {
        Schema schema = new Schema.Parser()
                .parse("{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"v\",\"type\":"
                        + type.replace('\'', '"') + "}]}");
        Path file = dir.resolve(UUID.randomUUID() + ".avro");
        try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema))) {
            metadata.forEach(out::setMeta);
            out.create(schema, file.toFile())
                    .append(new GenericRecordBuilder(schema)
                            .set("v", value.apply(schema.getField("v").schema()))
                            .build());
        }
        return file;
    }

    private static String loaded(Warehouse table, Path file) throws IOException {
        table.run("load", file).succeeded();
        return table.rows().get(0).substring(2);
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.spark.version, 2.4.8, 1001-01-01",
        "org.apache.spark.legacyDateTime, '', 1001-01-01",
        "writer.proleptic, false, 1001-01-01",
        "org.apache.spark.version, 3.5.1, 1001-01-07"
    })
    void anOldDateIsReadInItsWritersCalendar(String key, String value, String date) throws IOException {
        assertThat(loaded(
                        table("parquet", "date"),
                        parquet("int32 v (DATE)", Map.of(key, value), row -> row.add("v", JULIAN_1001))))
                .isEqualTo(date);
        assertThat(loaded(
                        table("avro", "date"),
                        avro("{'type':'int','logicalType':'date'}", Map.of(key, value), schema -> JULIAN_1001)))
                .isEqualTo(date);
    }

    @Test
    void anOldTimeNeedsItsWritersZone() throws IOException {
        Consumer<Group> noon = row -> row.add("v", JULIAN_1001 * 86_400_000L + 43_200_000);
        String field = "int64 v (TIMESTAMP(MILLIS, true))";
        Warehouse table = table("parquet", "string");
        table.run("load", parquet(field, Map.of("org.apache.spark.version", "2.4.8"), noon))
                .failedWith(ErrorCode.INPUT_UNSUPPORTED);
        assertThat(loaded(
                        table,
                        parquet(
                                field,
                                Map.of("org.apache.spark.legacyDateTime", "", "org.apache.spark.timeZone", "UTC"),
                                noon)))
                .isEqualTo("1001-01-01T12:00:00Z");
    }

    @Test
    void uuidsTimesOfDayAndNanosecondsAreTheirText() throws IOException {
        byte[] letters = "abcdefghijklmnop".getBytes(UTF_8);
        String uuid = "61626364-6566-6768-696a-6b6c6d6e6f70";
        Warehouse table = table("parquet", "string");
        assertThat(loaded(
                        table,
                        parquet(
                                "fixed_len_byte_array(16) v (UUID)",
                                Map.of(),
                                row -> row.add("v", Binary.fromConstantByteArray(letters)))))
                .isEqualTo(uuid);
        assertThat(loaded(
                        table, parquet("int64 v (TIME(MICROS, false))", Map.of(), row -> row.add("v", 3_600_000_500L))))
                .isEqualTo("01:00:00.0005");
        table.set("input.format", "avro");
        assertThat(loaded(
                        table,
                        avro(
                                "{'type':'fixed','name':'u','size':16,'logicalType':'uuid'}",
                                Map.of(),
                                schema -> new GenericData.Fixed(schema, letters))))
                .isEqualTo(uuid);
        assertThat(loaded(table, avro("{'type':'int','logicalType':'time-millis'}", Map.of(), schema -> 60_000)))
                .isEqualTo("00:01:00");
        assertThat(loaded(
                        table,
                        avro("{'type':'long','logicalType':'timestamp-nanos'}", Map.of(), schema -> 1_000_000_000L)))
                .isEqualTo("1970-01-01T00:00:01Z");
    }

    @Test
    void anIntervalIsRefusedAndNotTakenForTextOrANumber() throws IOException {
        Warehouse table = table("parquet", "string");
        table.run(
                        "load",
                        parquet(
                                "fixed_len_byte_array(12) v (INTERVAL)",
                                Map.of(),
                                row -> row.add("v", Binary.fromConstantByteArray(new byte[12]))))
                .failedWith(ErrorCode.INPUT_UNSUPPORTED);
        table.run(
                        "load",
                        parquet(
                                "int64 v",
                                Map.of(
                                        "org.apache.spark.sql.parquet.row.metadata",
                                        "{\"fields\":[{\"name\":\"v\",\"type\":\"interval day\"}]}"),
                                row -> row.add("v", 5L)))
                .failedWith(ErrorCode.INPUT_UNSUPPORTED);
        table.set("input.format", "avro");
        table.run(
                        "load",
                        avro(
                                "{'type':'fixed','name':'d','size':12,'logicalType':'duration'}",
                                Map.of(),
                                schema -> new GenericData.Fixed(schema, new byte[12])))
                .failedWith(ErrorCode.INPUT_UNSUPPORTED);
        table.run("load", avro("{'type':'int','spark.sql.catalyst.type':'interval year'}", Map.of(), schema -> 5))
                .failedWith(ErrorCode.INPUT_UNSUPPORTED);
    }

    @Test
    void aDoubleGivesAnIntegerOnlyWhileItsDigitsAreExact() throws IOException {
        Warehouse table = table("parquet", "bigint");
        assertThat(loaded(table, parquet("double v", Map.of(), row -> row.add("v", 1e10))))
                .isEqualTo("10000000000");
        table.run("load", parquet("double v", Map.of(), row -> row.add("v", 1.5e18)))
                .failedWith(ErrorCode.VALUE_AMBIGUOUS);
    }

    /** Arrow rounds the seconds towards 1970, and stores what is left as negative nanoseconds. */
    @Test
    void anOrcTimeWithNegativeNanosecondsIsNotASecondEarly() throws IOException {
        TypeDescription schema = TypeDescription.fromString("struct<v:timestamp>");
        Path file = dir.resolve("arrow.orc");
        try (org.apache.orc.Writer out = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.writerOptions(new Configuration()).setSchema(schema).useUTCTimestamp(true))) {
            VectorizedRowBatch batch = schema.createRowBatch();
            TimestampColumnVector times = (TimestampColumnVector) batch.cols[0];
            times.setIsUTC(true);
            times.time[0] = -9_000;
            times.nanos[0] = -250_000_000;
            batch.size = 1;
            out.addRowBatch(batch);
        }
        assertThat(loaded(table("orc", "timestamp"), file)).isEqualTo("1969-12-31T23:59:50.750Z");
    }

    @Test
    @Tag("slow")
    void sparksOwnTypesInOrcAreNoNumbers() throws IOException {
        Warehouse table = table("orc", "string");
        table.query(
                CatalogKind.SPARK,
                "INSERT OVERWRITE DIRECTORY '" + dir
                        + "/orc' USING orc SELECT timestamp_ntz'1960-01-02 03:04:05.5' v, interval 2 days w");
        assertThat(loaded(table, dir.resolve("orc"))).isEqualTo("1960-01-02T03:04:05.500");
        table.set("column.v.source", "w").run("load", dir.resolve("orc")).failedWith(ErrorCode.INPUT_UNSUPPORTED);
    }

    @ParameterizedTest
    @CsvSource({"UTC+05:30, 2020-01-01 12:00:00", "-03:00, 2020-01-01 12:00:00", "America/Santiago, 2019-04-06 23:30:00"
    })
    @Tag("slow")
    void aKeyInOrcIsFoundAgainUnderAnOffsetAndInTheRepeatedHour(String zone, String time) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.merging("v string"))
                .set("format", "orc")
                .set("column.p.type", "timestamp")
                .set("timestampZone", zone);
        table.load("p,v\n" + time + ",a\n").succeeded();
        assertThat(table.load("p,v\n" + time + ",a\n")
                        .json()
                        .get("rowsUnchanged")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void anOffsetInTheRepeatedHourIsRefusedWhereOnlyTheClockIsStored() throws IOException {
        Warehouse table = table("delimited", "timestamp").set("timestampZone", "Europe/Madrid");
        String both = "v\n2023-10-29 02:30:00+02:00\n2023-10-29 02:30:00+01:00\n";
        table.set("format", "orc").load(both).failedWith(ErrorCode.VALUE_UNSTORABLE);
        table.unset("format").load(both).succeeded();
        assertThat(table.rows()).containsExactly("x|2023-10-29T00:30:00Z", "x|2023-10-29T01:30:00Z");
    }
}
