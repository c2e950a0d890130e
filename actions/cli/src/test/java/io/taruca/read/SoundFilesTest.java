package io.taruca.read;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.Format;
import io.taruca.fileformat.BatchReader;
import io.taruca.io.FileSystems;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.parse.RawValues;
import io.taruca.read.TypedFiles.Block;
import io.taruca.table.TableFormat;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Typed files with nested fields, and with what their libraries here do not know. */
class SoundFilesTest {
    @TempDir
    Path dir;

    private TypedFiles files;
    private Warehouse table;

    @BeforeEach
    void define() {
        files = new TypedFiles(dir);
        table = new Warehouse(dir, Warehouse.replacing("v string")).set("column.p.value", "x");
    }

    private List<String> loaded(String format, Path file) throws IOException {
        table.set("input.format", format).run("load", file).succeeded();
        return table.rows().stream().map(row -> row.substring(2)).toList();
    }

    private static BatchReader open(Format format, Path file) throws IOException {
        return TableFormat.of(format)
                .files()
                .reader(new Location(new LocalFileIO(), file.toString()), Files.size(file), new FileSystems(Map.of()));
    }

    private static int rowsWithoutFields(Format format, Path file) throws IOException {
        try (BatchReader reader = open(format, file)) {
            reader.select(new int[0]);
            try (BatchReader.Section section = requireNonNull(reader.next())) {
                return section.read(new RawValues[0], 100);
            }
        }
    }

    private static String leaves(Format format, Path file) throws IOException {
        try (BatchReader reader = open(format, file)) {
            return reader.leaves().toString().replace("Optional.empty", "-").replaceAll("Optional\\[(.*?)]", "$1");
        }
    }

    @Test
    void aPathGoesIntoParquetsGroups() throws IOException {
        Path file = files.parquet(
                "optional group l (LIST) {repeated group list {optional int32 element;}}"
                        + "optional group a {optional group b {optional int32 c (UINT_16); optional int64 d (DECIMAL(12,3));}}",
                row -> row.addGroup("a").addGroup("b").add("c", 7),
                row -> row.addGroup("a").addGroup("b"),
                row -> row.addGroup("a"),
                row -> {},
                row -> row.addGroup("a").addGroup("b").add("c", 8));
        table.set("column.v.source", "a.b.c");

        assertThat(loaded("parquet", file)).containsExactly("7", "8", "NULL", "NULL", "NULL");
        assertThat(leaves(Format.PARQUET, file)).isEqualTo("{l=-, a.b.c=int, a.b.d=decimal(12,3)}");
    }

    @Test
    void aPathGoesIntoOrcsStructsWhateverTheOtherNamesAre() throws IOException {
        Path file = files.orc("struct<`o``d d`:array<int>,a:struct<t:timestamp,b:struct<c:smallint>>>", 3, batch -> {
            StructColumnVector a = (StructColumnVector) batch.cols[1];
            StructColumnVector b = (StructColumnVector) a.fields[1];
            a.noNulls = false;
            a.isNull[0] = true;
            b.noNulls = false;
            b.isNull[1] = true;
            ((LongColumnVector) b.fields[0]).vector[2] = 7;
        });
        table.set("column.v.source", "a.b.c");

        assertThat(loaded("orc", file)).containsExactly("7", "NULL", "NULL");
        assertThat(leaves(Format.ORC, file)).isEqualTo("{o`d d=-, a.t=timestamp, a.b.c=smallint}");
    }

    @Test
    void anOrcStructThatIsAlwaysNullGivesNulls() throws IOException {
        Path file = files.orc("struct<a:struct<b:struct<c:int>>>", 2, batch -> {
            batch.cols[0].noNulls = false;
            Arrays.fill(batch.cols[0].isNull, true);
        });
        table.set("column.v.source", "a.b.c");

        assertThat(loaded("orc", file)).containsExactly("NULL", "NULL");
    }

    @Test
    void aPathGoesIntoAvrosRecordsWhateverTheirDefaultsAre() throws IOException {
        Path file = files.avro(
                "{'name':'1 odd','type':['null','double','r'],'order':'up','aliases':null},"
                        + "{'name':'a','type':['null',{'type':'record','name':'','fields':["
                        + "{'name':'next','type':['null','r']},{'name':'b','type':'long'},"
                        + "{'name':'f','type':['null','float'],'default':''}]}],'default':5}",
                "null",
                Block.of(2, 0, 1, 0, 7, 0, 0, 0),
                Block.of(0),
                Block.of(1, 0, 1, 1, 0, 0, 8, 0));
        table.set("column.v.source", "a.b");

        assertThat(loaded("avro", file)).containsExactly("7", "8", "NULL");
        assertThat(leaves(Format.AVRO, file)).isEqualTo("{1 odd=-, a.next=-, a.b=bigint, a.f=float}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deflate", "snappy", "zstandard", "bzip2", "xz"})
    void avroIsReadInEachOfItsCodecs(String codec) throws IOException {
        Schema schema = SchemaBuilder.record("r").fields().requiredString("v").endRecord();
        Path file = dir.resolve("a.avro");
        try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema))) {
            out.setCodec(CodecFactory.fromString(codec)).create(schema, file.toFile());
            for (String value : List.of("a", "b")) {
                out.append(new GenericRecordBuilder(schema).set("v", value).build());
                out.sync();
            }
        }

        assertThat(loaded("avro", file)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource({"3C00, 1.0", "C100, -2.5", "7BFF, 65504.0", "0001, 5.9604645E-8", "8000, -0.0", "FC00, -Infinity"})
    void aFloatOf16BitsIsRead(String hex, String value) throws IOException {
        int bits = Integer.parseInt(hex, 16);
        Path file = files.parquet(
                "required fixed_len_byte_array(2) v;",
                row -> row.add("v", Binary.fromConstantByteArray(new byte[] {(byte) bits, (byte) (bits >> 8)})));

        assertThat(loaded("parquet", TypedFiles.withNewerType(file, 1, 15))).containsExactly(value);
    }

    @Test
    void twoBytesWithoutAMeaningAreText() throws IOException {
        assertThat(loaded("parquet", files.parquet("required fixed_len_byte_array(2) v;", row -> row.add("v", "CL"))))
                .containsExactly("CL");
    }

    @Test
    void aFileOfWhichNoFieldIsWantedGivesItsRows() throws IOException {
        assertThat(rowsWithoutFields(Format.PARQUET, files.parquet("optional int32 n;", row -> {}, row -> {})))
                .isEqualTo(2);
        assertThat(rowsWithoutFields(Format.ORC, files.orc("struct<n:int>", 3, batch -> {})))
                .isEqualTo(3);
        assertThat(rowsWithoutFields(Format.AVRO, files.avro("{'name':'n','type':'int'}", "null", Block.of(1, 5))))
                .isEqualTo(1);
    }

    @Test
    void aFileWithoutRowsIsNotCalledCorrupt() throws IOException {
        table.set("input.format", "parquet")
                .run("load", files.parquet("optional int32 v;"))
                .failedWith(ErrorCode.INPUT_NO_ROWS);
        table.set("input.format", "orc")
                .run("load", files.orc("struct<v:int>", 0, batch -> {}))
                .failedWith(ErrorCode.INPUT_NO_ROWS);
        table.set("input.format", "avro")
                .run("load", files.avro("{'name':'v','type':'int'}", "null"))
                .failedWith(ErrorCode.INPUT_NO_ROWS);
        table.set("input.format", "json").load("[ ]").failedWith(ErrorCode.INPUT_NO_ROWS);
    }

    @Test
    void theEmptyFileThatHiveLeavesInAnOrcTableHasNoRows() throws IOException {
        try (BatchReader reader = open(Format.ORC, table.file("000000_0", ""))) {
            assertThat(reader.names()).isEmpty();
            assertThat(reader.next()).isNull();
        }
    }

    @Test
    void integersThatAreSplitIntoStreamsOfBytesAreJoined() throws IOException {
        Path plain =
                files.parquet("required int32 v;", row -> row.add("v", 0x0501_0301), row -> row.add("v", 0x0600_0400));
        // The page's count of values, and then its encoding.
        Path file = TypedFiles.edited(plain, bytes -> bytes.replace(",\25\4\25\0", ",\25\4\25\22"));

        assertThat(loaded("parquet", file)).containsExactlyInAnyOrder("" + 0x0000_0101, "" + 0x0604_0503);
    }

    @Test
    void aNameWithADotIsRefusedWhereAPathSpellsTheSame() throws IOException {
        Path file = files.orc(
                "struct<`a.b`:int,a:struct<b:int>>", 1, batch -> ((LongColumnVector) batch.cols[0]).vector[0] = 7);
        table.set("column.v.source", "a.b")
                .set("input.format", "orc")
                .run("load", file)
                .failedWith(ErrorCode.HEADER_REPEATED_COLUMN);

        table.set("input.fields", "a.b, -");
        assertThat(loaded("orc", file)).containsExactly("7");
    }
}
