package io.taruca.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.definition.DefinitionReader;
import io.taruca.engine.PartitionRouter;
import io.taruca.testing.Warehouse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people really save them give the clean file's rows, or an error that names the cause. */
class SupplierFilesTest {
    private static final String HEADER = "p,day,unit_price,n,note\n";
    private static final String FIRST = "a,2017-05-21,1234.50,12,Ñu x\n";
    private static final String SECOND = "b,2017-02-01,0.25,-3,y\n";
    private static final String CLEAN = HEADER + FIRST + SECOND;
    private static final List<String> ROWS = List.of("a|2017-05-21|1234.50|12|Ñu x", "b|2017-02-01|0.25|-3|y");

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("day date", "unit_price decimal(9,2)", "n int", "note string"));
    }

    static Stream<String> forms() {
        String semicolons = CLEAN.replace(',', ';');
        return Stream.of(
                CLEAN,
                semicolons,
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replaceAll("([^,\n]+)", "\"$1\""),
                CLEAN.replace(",", ", "),
                CLEAN.replaceAll("([^,\n]+)", "\"$1\"").replace(",", ", "),
                "sep=^\n" + CLEAN.replace(',', '^'),
                CLEAN.replace("\n", ",\n"),
                HEADER + (FIRST + SECOND).replace("\n", ",\n"),
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.replace("note\n", "note\r").replace("x\n", "x\r\n"),
                CLEAN.strip(),
                "\n" + HEADER + "\n   \n" + FIRST + ",,,,\n" + SECOND + "\n\n",
                "Daily sales, \"May\nExported;2017-05-22;;;\n\n" + semicolons,
                CLEAN.replace(HEADER, "P, DAY ,Unit Price,N,Note\n"),
                "note,n,extra,unit_price,day,p\nÑu x,12,?,1234.50,2017-05-21,a\ny,-3,?,0.25,2017-02-01,b\n",
                dates("20170521", "20170201"),
                dates("2017/05/21", "2017/2/1"),
                dates("21 May 2017", "1-Feb-2017"),
                dates("21/05/2017", "01/02/2017"),
                dates("5/21/2017", "2/1/2017"),
                dates("21.05.2017", "01.02.2017"),
                HEADER + SECOND.replace("2017-02-01", "01/02/2017") + FIRST.replace("2017-05-21", "21/05/2017"),
                CLEAN.replace(",12,", ",12.0,").replace(",-3,", ",-0.3e1,"),
                CLEAN.replace(",12,", ", +0012 ,"),
                CLEAN.replace("1234.50", "\"1,234.5\""),
                semicolons.replace("1234.50", "1.234,50").replace("0.25", "0,25"));
    }

    private static String dates(String first, String second) {
        return CLEAN.replace("2017-05-21", first).replace("2017-02-01", second);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void givesTheCleanFilesRows(String content) throws IOException {
        table.load(content).succeeded();
        assertThat(table.rows()).isEqualTo(ROWS);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(dates("01/02/2017", "03/04/2017"), ErrorCode.VALUE_AMBIGUOUS, "column.day.format"),
                Arguments.of(dates("21/05/2017", "5/21/2017"), ErrorCode.DATE_INVALID, "have their day first"),
                Arguments.of(
                        HEADER + "a,20170521,1,\"1,234\",x\n", ErrorCode.VALUE_AMBIGUOUS, "input.decimalSeparator"),
                Arguments.of(HEADER + "a,20170521,1,12.000,x\n", ErrorCode.VALUE_AMBIGUOUS, "may be 12.000 or 12000"),
                Arguments.of(CLEAN.replace("0.25", "\"0,25\""), ErrorCode.VALUE_INVALID, "decimal mark is a point"),
                Arguments.of(
                        CLEAN.replace("note", "nota"), ErrorCode.HEADER_MISSING_COLUMN, "lacks 'note'; it has 'nota'"),
                Arguments.of(FIRST + SECOND, ErrorCode.HEADER_MISSING_COLUMN, "input.header = false"),
                Arguments.of(CLEAN.replace("note", "note,N"), ErrorCode.HEADER_REPEATED_COLUMN, "'n' more than once"),
                Arguments.of(
                        CLEAN + "c,20170521,1,2\n", ErrorCode.ROW_FIELD_COUNT, "has 4 fields where 5 are expected"),
                Arguments.of(
                        CLEAN + "c,20170521,1,5,2,\n", ErrorCode.ROW_FIELD_COUNT, "has 6 fields where 5 are expected"),
                Arguments.of(CLEAN + "Total,,1234.75,9,\n\n", ErrorCode.ROW_NOT_DATA, "input.trailerLines"),
                Arguments.of(HEADER + "code,date,EUR,units,text\n" + FIRST, ErrorCode.VALUE_INVALID, "units row"),
                Arguments.of(
                        CLEAN + CLEAN, ErrorCode.ROW_NOT_DATA, "line 4: the row 'p,day,unit_price,n,note' is a header"),
                Arguments.of(FIRST + CLEAN, ErrorCode.ROW_NOT_DATA, "looks like a row"),
                Arguments.of(
                        CLEAN.replace("Ñu", "\"Ñu"),
                        ErrorCode.ROW_MALFORMED,
                        "line 2: a quote is opened and never closed"),
                Arguments.of(
                        CLEAN.replace("Ñu x", "\"two\nlines\"").replace("-3", "n/a"),
                        ErrorCode.VALUE_INVALID,
                        "line 4: 'n/a' in column n"),
                Arguments.of(CLEAN.replace("0.25", "0.255"), ErrorCode.VALUE_TOO_PRECISE, "decimal(9,2)"),
                Arguments.of(
                        CLEAN + "c,20170521,1,2,\"" + "x\n".repeat(20 << 20),
                        ErrorCode.LIMIT_EXCEEDED,
                        "line 4: a record runs past the limit of 16 MB, as it has an unclosed quote"));
    }

    @ParameterizedTest(name = "{1}: {2}")
    @MethodSource("faults")
    void isRefusedWithItsCause(String content, ErrorCode code, String cause) throws IOException {
        assertThat(table.load(content).failedWith(code)).contains(cause);
        assertThat(table.files()).isEmpty();
    }

    private Path compressed(String name, String method, String... members) throws IOException, CompressorException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(method, bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return Files.write(dir.resolve(name), bytes.toByteArray());
    }

    @ParameterizedTest
    @CsvSource({"a.csv.gz, gz", "a.CSV.BZ2, bzip2"})
    void aCompressedFileIsReadToItsLastMemberAndRefusedIfCutOff(String name, String method) throws Exception {
        Path file = compressed(name, method, HEADER + FIRST, SECOND);
        table.run("load", file).succeeded();
        assertThat(table.rows()).isEqualTo(ROWS);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 6));
        table.run("load", file).failedWith(ErrorCode.INPUT_CORRUPT);
    }

    @Test
    void foldersAndGlobsSkipHiddenFilesAndTakeOddNamesAsTheyAre() throws IOException {
        Path first = table.file("in/a [1] *.csv", HEADER + FIRST);
        table.file("in/продажи.csv", (HEADER + SECOND).replace(',', ';'));
        table.file("in/_SUCCESS", "");
        table.file("in/.a.csv.crc", "junk");
        for (String input : List.of("in", "i?/*.csv")) {
            table.run("load", dir.resolve(input), first).succeeded();
            assertThat(table.rows()).isEqualTo(ROWS);
        }
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, 2", "UTF-16, 1", "IBM500, 1"})
    void anotherCharsetIsRefusedWithItsLineUntilItIsDeclared(String charset, int line) throws IOException {
        Path file = Files.writeString(dir.resolve("a.csv"), CLEAN, Charset.forName(charset));
        assertThat(table.run("load", file).failedWith(ErrorCode.INPUT_CHARSET))
                .contains("line " + line + ":", "input.charset");
        table.set("input.charset", charset).run("load", file).succeeded();
        assertThat(table.rows()).isEqualTo(ROWS);
    }

    @Test
    void aBadByteDeepInAFileIsFoundOnItsLine() throws IOException {
        Path file = Files.writeString(dir.resolve("a.csv"), HEADER + SECOND.repeat(100_000) + FIRST, ISO_8859_1);
        assertThat(table.run("load", file).failedWith(ErrorCode.INPUT_CHARSET)).contains("line 100002:");
    }

    @Test
    void controlRecordsOfEachFileAreLeftOutAndTheirCountIsChecked() throws IOException {
        table.set("input.header", false)
                .set("input.skipLines", 1)
                .set("input.trailerLines", 1)
                .set("input.rowCountPattern", "^T(\\d+)");
        table.run("load", table.file("a", "H\"1\n" + FIRST + "T0001\n\n"), table.file("b", "H2\n" + SECOND + "T1"))
                .succeeded();
        assertThat(table.rows()).isEqualTo(ROWS);
        assertThat(table.load("H\n" + FIRST + "T2\n").failedWith(ErrorCode.ROW_COUNT_MISMATCH))
                .contains("declares 2 rows but has 1");
        table.load("H\n" + FIRST + SECOND).failedWith(ErrorCode.ROW_COUNT_MISMATCH);
    }

    @Test
    void fixedWidthFieldsConstantsAndTheFilesNameFillARow() throws IOException {
        table.set("input.format", "fixedWidth")
                .set("column.p.value", "a")
                .set("column.day.fromFileName", "_(\\d{8})")
                .set("column.unit_price.width", 8)
                .set("column.n.width", 3)
                .set("column.note.width", 6);
        Path file = table.file("sales_20170521.txt", " 1234.50012Ñu x\n");
        table.run("load", file).failedWith(ErrorCode.HEADER_MISSING_COLUMN);
        table.set("input.header", false).run("load", file).succeeded();
        assertThat(table.rows()).containsExactly(ROWS.get(0));
        table.run("load", table.file("cut_20170521.txt", " 1234.5001\n")).failedWith(ErrorCode.ROW_FIELD_COUNT);
        table.load(" 1234.50012x\n").failedWith(ErrorCode.FILE_NAME_MISMATCH);
    }

    @Test
    void jsonLinesKeepEveryDigitAndRefuseABrokenLine() throws IOException {
        String lines = """
                {"p": "a", "DAY": "2017-05-21", "unit_price": 1234.50, "n": 12, "note": {"k": [1, 2]}}

                {"p": "b", "n": null, "note": "", "spare": 1}
                """;
        assertThat(table.set("input.format", "json").load(lines).succeeded().err())
                .contains("'spare'");
        assertThat(table.rows()).containsExactly("a|2017-05-21|1234.50|12|{\"k\": [1, 2]}", "b|NULL|NULL|NULL|");
        assertThat(table.load(lines + "{\"p\": \"c\"").failedWith(ErrorCode.ROW_MALFORMED))
                .contains("line 4");
        assertThat(table.load("{\"p\": \"\\ud83d\"}\n" + lines).failedWith(ErrorCode.ROW_MALFORMED))
                .contains("line 1", "half a surrogate pair");
    }

    @Test
    void tooManyPartitionsOrColumnsAreRefused() throws IOException {
        table.define(Warehouse.replacing("v int"));
        table.load(IntStream.rangeClosed(0, PartitionRouter.MAX_PARTITIONS)
                        .mapToObj(i -> i + ",1\n")
                        .collect(joining("", "p,v\n", "")))
                .failedWith(ErrorCode.LIMIT_EXCEEDED);
        table.define(Warehouse.replacing(IntStream.range(0, DefinitionReader.MAX_COLUMNS)
                .mapToObj(i -> "c" + i + " int")
                .toArray(String[]::new)));
        assertThat(table.load("p\n").failedWith(ErrorCode.CONFIG_INVALID)).contains("limit");
    }
}
