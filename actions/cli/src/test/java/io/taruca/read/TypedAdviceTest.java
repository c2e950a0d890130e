package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.taruca.common.ErrorCode;
import io.taruca.read.TypedFiles.Block;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.CompressionKind;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.apache.parquet.format.ColumnCryptoMetaData;
import org.apache.parquet.format.EncryptionWithFooterKey;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The advice of each error about JSON, Parquet, ORC and Avro, followed as it is written. */
class TypedAdviceTest {
    private static final String LEAVE_OUT = "leave the column out of the table";

    @TempDir
    Path dir;

    private TypedFiles files;
    private Warehouse table;

    @BeforeEach
    void define() {
        files = new TypedFiles(dir);
        table = new Warehouse(dir, Warehouse.replacing("v string"));
    }

    private String refusal(String format, Path file, ErrorCode code) throws IOException {
        return table.set("input.format", format).run("load", file).failedWith(code);
    }

    private void assertLoads(Path file, String... rows) throws IOException {
        table.run("load", file).succeeded();
        assertThat(table.rows()).containsExactly(rows);
    }

    private void assertLoadsWithoutTheColumn(Path file) throws IOException {
        table.define(Warehouse.replacing("w int")).set("name", "narrow").set("column.w.value", 0);
        assertLoads(file, "1|0");
    }

    private Path json(String text) throws IOException {
        return table.file("a.json", text.replace('\'', '"'));
    }

    private Path parquet() throws IOException {
        return files.parquet(
                "required int32 p; required binary v;",
                row -> row.append("p", 1).append("v", "2"));
    }

    private Path orc(String struct, UnaryOperator<OrcFile.WriterOptions> options) throws IOException {
        return files.orc(
                struct,
                1,
                batch -> IntStream.range(0, batch.numCols)
                        .forEach(i -> ((LongColumnVector) batch.cols[i]).vector[0] = i + 1L),
                options);
    }

    private Path orc() throws IOException {
        return orc("struct<p:int,v:int>", options -> options);
    }

    private Path avro(String codec, byte[] block) throws IOException {
        return files.avro(
                "{'name':'p','type':'int'},{'name':'v','type':'int'}", codec, new Block(1, ByteBuffer.wrap(block)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'data':[{'p':1,'v':2}],'count':1} | INPUT_UNSUPPORTED | Have that array sent alone | [{'p':1,'v':2}]
            {'v':1,'r':{'rows':[{'p':1,'v':2}]}} | INPUT_UNSUPPORTED | jq -c '.r.rows[]' | {'p':1,'v':2}
            [{'p':1,'v':2}                  | INPUT_CORRUPT | Have it sent again        | [{'p':1,'v':2}]
            [{'p':1,'v':2},]                | ROW_MALFORMED | one array of objects      | [{'p':1,'v':2}]
            {'p':1,'v':2},                  | ROW_MALFORMED | one whole object          | {'p':1,'v':2}
            [{'p':1,'v':2,'v':3}]           | ROW_MALFORMED | Remove one of them        | [{'p':1,'v':2}]
            [{'p':1,'v':2,'V':3}]           | ROW_MALFORMED | Remove or rename          | [{'p':1,'v':2,'w':3}]
            [{'p':1,'v':'2\\ud83d'}]        | ROW_MALFORMED | cut inside a character    | [{'p':1,'v':'2'}]
            """)
    void jsonLoadsOnceItIsMended(String text, ErrorCode code, String advice, String mended) throws IOException {
        assertThat(refusal("json", json(text), code)).contains(advice);

        assertLoads(json(mended), "1|2");
    }

    @Test
    void aLargeWrapperIsNamedAndALargeRecordIsRefusedByItsLine() throws IOException {
        String rows = "{'p':1,'v':2},".repeat(1_300_000);
        assertThat(refusal("json", json("{'data':[" + rows + "{}]}"), ErrorCode.INPUT_UNSUPPORTED))
                .contains("wraps its rows");
        assertThat(refusal("json", json("[{'p':1,'v':2},\n{'v':[" + rows + "{}]"), ErrorCode.LIMIT_EXCEEDED))
                .contains("line 2:", "Check the quotes and brackets");

        assertLoads(json("[{'p':1,'v':2},\n{'v':[],'p':1}]"), "1|2", "1|[]");
    }

    @Test
    void rowsThatCannotBeNumberedAreWrittenOneALine() throws IOException {
        String row = "{'p':1,'v':2}";
        Path file = json(row.repeat(20_000) + "\n".repeat(1 << 20) + row);
        assertThat(refusal("json", file, ErrorCode.LIMIT_EXCEEDED)).contains("one record a line");

        table.run("load", json((row + "\n").repeat(20_001))).succeeded();
        assertThat(table.rows()).hasSize(20_001);
    }

    @Test
    void aFileOfEndlessKeysIsTheWrongOne() throws IOException {
        String keys = IntStream.range(0, 9000).mapToObj(i -> ",'k" + i + "':0").collect(joining());
        assertThat(refusal("json", json("[{'p':1,'v':2" + keys + "}]"), ErrorCode.LIMIT_EXCEEDED))
                .contains("right file");

        assertLoads(json("[{'p':1,'v':2,'by':{'k':0" + keys + "}}]"), "1|2");
    }

    @Test
    void aParentThatIsNoObjectCanBeLoadedWhole() throws IOException {
        Path file = json("{'p':1,'a':{'b':2}}\n{'p':2,'a':[{'b':3}]}");
        table.set("column.v.source", "a.b");
        String error = refusal("json", file, ErrorCode.ROW_MALFORMED);

        table.followAdvice(error, "column.v.source");
        assertLoads(file, "1|{\"b\":2}", "2|[{\"b\":3}]");
    }

    @Test
    void aGroupGivesWayToOneOfItsFields() throws IOException {
        Path file = files.parquet(
                "required int32 p; required group v {repeated int32 all; required int32 n;}",
                row -> row.append("p", 1).addGroup("v").add("n", 2));
        String error = refusal("parquet", file, ErrorCode.INPUT_UNSUPPORTED);

        table.followAdvice(error, "column.v.source");
        assertLoads(file, "1|2");
        assertThat(error).contains(LEAVE_OUT);
        assertLoadsWithoutTheColumn(file);
    }

    @Test
    void hivesNamelessFieldsAreNamedByPosition() throws IOException {
        Path file = orc("struct<_col0:int,_col1:int,_col2:int>", options -> options);

        table.followAdvice(refusal("orc", file, ErrorCode.HEADER_MISSING_COLUMN), "input.fields");
        assertLoads(file, "1|2");

        table.set("input.fields", "-, v, p").set("name", "turned");
        assertLoads(file, "3|2");

        table.set("input.fields", "p, v").set("name", "short");
        table.followAdvice(refusal("orc", file, ErrorCode.HEADER_MISSING_COLUMN), "input.fields");
        assertLoads(file, "1|2");
    }

    @Test
    void aListOfFieldsThatDoesNotFitIsDropped() throws IOException {
        Path file = parquet();
        table.set("input.fields", "p, v, -");

        table.followAdvice(refusal("parquet", file, ErrorCode.HEADER_MISSING_COLUMN), "input.fields");
        assertLoads(file, "1|2");
    }

    @ParameterizedTest
    @CsvSource({"17, GEOMETRY", "40, number 40"})
    void aNewerParquetTypeIsWrittenAsTextOrLeftOut(int number, String name) throws IOException {
        Path file = TypedFiles.withNewerType(parquet(), 2, number);
        assertThat(refusal("parquet", file, ErrorCode.INPUT_UNSUPPORTED)).contains(name, "as text", LEAVE_OUT);

        assertLoads(parquet(), "1|2");
        assertLoadsWithoutTheColumn(file);
    }

    @Test
    void aNewerOrcTypeIsLeftOut() throws IOException {
        // The kind of the last type, from a bigint to geometry.
        Path file = TypedFiles.edited(
                orc("struct<p:int,v:bigint>", options -> options), bytes -> bytes.replace("\"\2\b\4", "\"\2\b\23"));
        assertThat(refusal("orc", file, ErrorCode.INPUT_UNSUPPORTED)).contains("geometry", LEAVE_OUT);

        assertLoadsWithoutTheColumn(file);
    }

    @Test
    void aNewerEncodingIsWrittenPlainOrLeftOut() throws IOException {
        // The last page's count of values, and its encoding.
        Path file = TypedFiles.edited(parquet(), bytes -> bytes.replaceFirst("(?s)(.*,\25\2\25)\0", "$1\24"));
        assertThat(refusal("parquet", file, ErrorCode.INPUT_UNSUPPORTED))
                .contains("encoding number 10", "plain", LEAVE_OUT);

        assertLoads(parquet(), "1|2");
        assertLoadsWithoutTheColumn(file);
    }

    @Test
    void bytesThatAreNoTextAreWrittenAsTextOrLeftOut() throws IOException {
        Path file = files.parquet(
                "required int32 p; required binary v;",
                row -> row.append("p", 1).append("v", Binary.fromConstantByteArray(new byte[] {-1})));
        assertThat(refusal("parquet", file, ErrorCode.INPUT_CHARSET)).contains("as text", LEAVE_OUT);

        assertLoads(parquet(), "1|2");
        assertLoadsWithoutTheColumn(file);
    }

    @Test
    void aTimeOfAnOldCalendarIsWrittenAsTextOrLeftOut() throws IOException {
        Path file = TypedFiles.withFooter(
                files.parquet(
                        "required int32 p; required int64 v (TIMESTAMP_MILLIS);",
                        row -> row.append("p", 1).append("v", -30_000_000_000_000L)),
                footer -> footer.addToKey_value_metadata(new KeyValue("org.apache.spark.version").setValue("2.4.8")),
                bytes -> bytes);
        assertThat(refusal("parquet", file, ErrorCode.INPUT_UNSUPPORTED)).contains("old calendar", LEAVE_OUT);

        assertLoadsWithoutTheColumn(file);
    }

    @Test
    void anEncryptedParquetFileIsWrittenWithoutEncryption() throws IOException {
        assertThat(refusal(
                        "parquet",
                        TypedFiles.edited(parquet(), bytes -> bytes.replace("PAR1", "PARE")),
                        ErrorCode.INPUT_UNSUPPORTED))
                .contains("it is encrypted", "without encryption");
        Path column = TypedFiles.withFooter(
                parquet(),
                footer -> footer.row_groups
                        .get(0)
                        .columns
                        .get(1)
                        .setCrypto_metadata(
                                ColumnCryptoMetaData.ENCRYPTION_WITH_FOOTER_KEY(new EncryptionWithFooterKey())),
                bytes -> bytes);
        assertThat(refusal("parquet", column, ErrorCode.INPUT_UNSUPPORTED)).contains("v is encrypted", LEAVE_OUT);

        assertLoads(parquet(), "1|2");
        assertLoadsWithoutTheColumn(column);
    }

    @Test
    void anEncryptedOrcFieldIsNotLoadedAsItsMask() throws IOException {
        InMemoryKeystore keys =
                new InMemoryKeystore().addKey("k", EncryptionAlgorithm.AES_CTR_128, "sixteen letters.".getBytes(UTF_8));
        Path file = orc(
                "struct<p:int,v:int>", options -> options.setKeyProvider(keys).encrypt("k:v"));
        assertThat(refusal("orc", file, ErrorCode.INPUT_UNSUPPORTED))
                .contains("v is encrypted", "without encryption", LEAVE_OUT);

        assertLoads(orc(), "1|2");
        assertLoadsWithoutTheColumn(file);
    }

    @Test
    void aSummaryOfOtherFilesGivesWayToThem() throws IOException {
        Path summary = TypedFiles.withFooter(
                parquet(),
                footer -> footer.row_groups.get(0).columns.forEach(chunk -> chunk.setFile_path("part-0")),
                bytes -> bytes);
        assertThat(refusal("parquet", summary, ErrorCode.INPUT_UNSUPPORTED)).contains("Load those files");

        assertLoads(parquet(), "1|2");
    }

    @Test
    void aNewerOrcCodecOrVersionIsWrittenAsAnOlderOne() throws IOException {
        // In the postscript: the codec, and then the version.
        Path brotli =
                TypedFiles.edited(orc(), bytes -> bytes.replaceFirst("(?s)(.*\20)\0((\30...)?\"\2\0\14)", "$1\6$2"));
        assertThat(refusal("orc", brotli, ErrorCode.INPUT_UNSUPPORTED)).contains("brotli", "snappy or zstd");
        Path newer = TypedFiles.edited(orc(), bytes -> bytes.replaceFirst("(?s)(.*\"\2)\0\14", "$1\2\0"));
        assertThat(refusal("orc", newer, ErrorCode.INPUT_UNSUPPORTED)).contains("version 2", "0.12");

        for (CompressionKind codec : new CompressionKind[] {CompressionKind.SNAPPY, CompressionKind.ZSTD}) {
            assertLoads(
                    orc(
                            "struct<p:int,v:int>",
                            options -> options.compress(codec).version(OrcFile.Version.V_0_12)),
                    "1|2");
        }
    }

    @Test
    void anUnknownAvroCodecIsWrittenAsAKnownOne() throws IOException {
        byte[] row = {2, 4};
        assertThat(refusal("avro", avro("lz4", row), ErrorCode.INPUT_UNSUPPORTED))
                .contains("lz4", "snappy or zstd");

        assertLoads(avro("zstandard", Zstd.compress(row)), "1|2");
    }

    @ParameterizedTest
    @CsvSource({"parquet", "orc", "avro"})
    void aFileOfAnotherFormatLoadsUnderItsOwn(String format) throws IOException {
        Path file = json("[{'p':1,'v':2}]");
        assertThat(refusal(format, file, ErrorCode.INPUT_CORRUPT)).contains("input.format");

        table.set("input.format", "json");
        assertLoads(file, "1|2");
    }
}
