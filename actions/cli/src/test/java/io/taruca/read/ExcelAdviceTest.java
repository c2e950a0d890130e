package io.taruca.read;

import static io.taruca.testing.Xlsx.error;
import static io.taruca.testing.Xlsx.number;
import static io.taruca.testing.Xlsx.row;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import io.taruca.testing.Xlsx;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each refusal of a workbook, and that its advice makes the load work. */
class ExcelAdviceTest {
    private static final String HEADER = row("p", "v");

    private Xlsx book = new Xlsx();
    private Warehouse table;
    private Path file;

    @BeforeEach
    void define(@TempDir Path dir) {
        table = new Warehouse(dir, Warehouse.replacing("v string")).set("input.format", "excel");
        file = dir.resolve("a.xlsx");
    }

    private String refusal(ErrorCode code, String... words) throws IOException {
        String error = table.run("load", file).failedWith(code);
        assertThat(error).contains(words);
        return error;
    }

    private void write(String... rows) throws IOException {
        book.sheet("S", rows).write(file);
        book = new Xlsx();
    }

    private void assertLoads(String... rows) throws IOException {
        table.run("load", file).succeeded();
        assertThat(table.rows()).containsExactly(rows);
    }

    private void assertLoadsOnceSentAgain() throws IOException {
        write(HEADER, row("a", 1));
        assertLoads("a|1");
    }

    @Test
    void oneOfSeveralSheetsIsNamed() throws IOException {
        book.sheet("Empty", "<row><c s='0'/></row>")
                .sheet("Año\\1 ", HEADER, row("a", 1))
                .sheet("Two", HEADER, row("a", 2))
                .write(file);
        table.followAdvice(refusal(ErrorCode.INPUT_UNSUPPORTED, "several sheets: 'Año\\1 ', 'Two'."), "input.sheet");
        assertLoads("a|1");
    }

    @Test
    void ofSeveralSheetsTheOneWithTheColumnsIsAdvised() throws IOException {
        book.sheet("Read me", row("x", "y", "z"))
                .sheet("Sales", HEADER, row("a", 1))
                .write(file);
        table.followAdvice(refusal(ErrorCode.INPUT_UNSUPPORTED, "several sheets"), "input.sheet");
        assertLoads("a|1");
    }

    @Test
    void aMisspeltSheetIsCorrected() throws IOException {
        book.sheet("Notes", row("x")).sheet("Sales", HEADER, row("a", 1)).write(file);
        table.set("input.sheet", "Sale");
        table.followAdvice(refusal(ErrorCode.INPUT_NOT_FOUND, "no sheet 'Sale'", "'Notes', 'Sales'"), "input.sheet");
        assertLoads("a|1");
    }

    @Test
    void aHiddenSheetIsLeftOutWithAWarningThatItsAdviceEnds() throws IOException {
        book.sheet("Lists", "veryHidden", () -> Stream.of(HEADER, row("a", 9)))
                .sheet("S", HEADER, row("a", 1))
                .write(file);
        String warning = table.run("load", file).succeeded().err();
        assertThat(warning).contains("Warning: a.xlsx also has cells in 'Lists' (hidden)");
        assertThat(table.rows()).containsExactly("a|1");
        assertThat(table.followAdvice(warning, "input.sheet")
                        .run("load", file)
                        .succeeded()
                        .err())
                .doesNotContain("hidden");
    }

    @Test
    void aHiddenSheetIsLoadedOnlyByName() throws IOException {
        book.sheet("Empty")
                .sheet("Lists", "hidden", () -> Stream.of(HEADER, row("a", 9)))
                .write(file);
        table.followAdvice(refusal(ErrorCode.INPUT_UNSUPPORTED, "only in hidden sheets"), "input.sheet");
        assertLoads("a|9");
    }

    @Test
    void anEmptyWorkbookIsAllowedOrSentAgain() throws IOException {
        write("<row/>");
        table.followAdvice(refusal(ErrorCode.INPUT_EMPTY, "sent again"), "input.allowEmpty");
        assertLoads();
        assertLoadsOnceSentAgain();
    }

    @Test
    void anErrorCellBecomesAMarkerOfNull() throws IOException {
        write(HEADER, row("a", error("#DIV/0!")));
        table.followAdvice(refusal(ErrorCode.VALUE_INVALID, "line 2", "is an error cell"), "column.v.nullValue");
        assertLoads("a|NULL");
    }

    @Test
    void aDateOutsideTheCalendarBecomesAMarkerOfNull() throws IOException {
        write(HEADER, row("a", book.number("-1", 14)));
        table.followAdvice(refusal(ErrorCode.DATE_INVALID, "outside Excel's calendar"), "column.v.nullValue");
        assertLoads("a|NULL");
    }

    @Test
    void aTimeThatItsFormatHidesIsDroppedOnlyOnRequest() throws IOException {
        write(HEADER, row("a", book.number("42876.5", 14)));
        table.set("column.v.type", "date");
        table.followAdvice(refusal(ErrorCode.VALUE_TOO_PRECISE, "2017-05-21 12:00:00"), "column.v.round");
        assertLoads("a|2017-05-21");
    }

    @Test
    void plainNumbersAreDaysOnlyInAWorkbookOf1900() throws IOException {
        write(HEADER, row("a", 42876), row("b", book.number("42877", 14)));
        table.set("column.v.type", "date").set("column.v.format", "excelDays");
        assertLoads("a|2017-05-21", "b|2017-05-22");

        book.settings("<workbookPr date1904='1'/>");
        write(HEADER, row("a", 41416));
        refusal(ErrorCode.VALUE_AMBIGUOUS, "from 1904", "formatted as dates, and remove column.v.format");
        book.settings("<workbookPr date1904='1'/>");
        write(HEADER, row("a", book.number("41416", 14)));
        table.unset("column.v.format");
        assertLoads("a|2017-05-23", "b|2017-05-22");
    }

    @Test
    void aFormulaWithoutAResultIsCalculated() throws IOException {
        write(HEADER, row("a", new Xlsx.Cell("<c><f>1+1</f></c>")));
        refusal(ErrorCode.VALUE_INVALID, "result is not stored", "opened and saved");
        write(HEADER, row("a", new Xlsx.Cell("<c><f>1+1</f><v>2</v></c>")));
        assertLoads("a|2");
    }

    @Test
    void aRoundedNumberIsTakenAsApproximate() throws IOException {
        write(HEADER, row("a", number("4000123412341230")));
        refusal(ErrorCode.VALUE_AMBIGUOUS, "over 15 digits");
        table.set("column.v.type", "bigint");
        table.followAdvice(refusal(ErrorCode.VALUE_AMBIGUOUS, "over 15 digits"), "column.v.type");
        assertLoads("a|4.00012341234123E15");
    }

    @Test
    void aRoundedNumberIsExportedAsText() throws IOException {
        write(HEADER, row("a", number("4000123412341230")));
        refusal(ErrorCode.VALUE_AMBIGUOUS, "exported as text");
        write(HEADER, row("a", "4000123412341234"));
        assertLoads("a|4000123412341234");
    }

    @Test
    void aNoteBesideTheTableIsSkipped() throws IOException {
        write(row("v", "other", "p"), row(1, 0, "a"), row(2, 0, "b", null, "check this"));
        table.followAdvice(refusal(ErrorCode.ROW_FIELD_COUNT, "line 3", "column E"), "input.fields");
        assertLoads("a|1", "b|2");
    }

    @Test
    void aNoteFarFromTheTableIsGivenAName() throws IOException {
        String noted = row("a", 1, null, null, null, "check this");
        write(HEADER, noted);
        refusal(ErrorCode.ROW_FIELD_COUNT, "column F", "give that column a name");
        write(row("p", "v", null, null, null, "note"), noted);
        assertLoads("a|1");
    }

    @Test
    void emptyColumnsBeforeATableWithoutAHeaderAreSkipped() throws IOException {
        write(row(null, null, "a", 1), row(null, null, "b", 2));
        table.set("input.header", false).followAdvice(refusal(ErrorCode.ROW_FIELD_COUNT, "column D"), "input.fields");
        assertLoads("a|1", "b|2");
    }

    @Test
    void aTotalsRowIsLeftOut() throws IOException {
        write(HEADER, row("a", 1), row("Total", new Xlsx.Cell("<c><f>SUM(B2:B2)</f><v>1</v></c>")));
        table.followAdvice(refusal(ErrorCode.ROW_NOT_DATA, "line 3", "totals row"), "input.trailerLines");
        assertLoads("a|1");
    }

    @Test
    void textNamedAsAWorkbookIsLoadedAsText() throws IOException {
        Files.writeString(file, "p,v\na,1\n");
        table.followAdvice(refusal(ErrorCode.INPUT_UNSUPPORTED, "is plain text"), "input.format");
        assertLoads("a|1");
    }

    @Test
    void unicodeTextNamedAsAWorkbookIsLoadedAsText() throws IOException {
        Files.writeString(file, "p\tv\na\t1\n", UTF_16);
        table.followAdvice(refusal(ErrorCode.INPUT_UNSUPPORTED, "is plain text"), "input.format", "input.charset");
        assertLoads("a|1");
    }

    /** The header of a compound file, and a directory that names one stream. */
    private static byte[] compoundFile(String stream) {
        return ByteBuffer.allocate(1024)
                .putLong(0xD0CF11E0A1B11AE1L)
                .put(30, (byte) 9)
                .put(640, stream.getBytes(UTF_16LE))
                .array();
    }

    @Test
    void otherKindsOfFileAreNamedAndSavedAgain() throws IOException {
        Files.write(file, compoundFile("Workbook"));
        refusal(ErrorCode.INPUT_UNSUPPORTED, "(.xls)", "saved as an Excel Workbook");
        Files.write(file, compoundFile("EncryptedPackage"));
        refusal(ErrorCode.INPUT_UNSUPPORTED, "an encrypted workbook", "without a password");
        Files.writeString(file, "\uFEFF\n<html><table>");
        refusal(ErrorCode.INPUT_UNSUPPORTED, "HTML", "saved as an Excel Workbook");
        for (var kind : Map.of("xl/workbook.bin", "(.xlsb)", "content.xml", "(.ods)", "b.xlsx", "unpack")
                .entrySet()) {
            new Xlsx().part("mimetype", "").part(kind.getKey(), "").writeParts(file);
            refusal(ErrorCode.INPUT_UNSUPPORTED, kind.getValue());
        }
        assertLoadsOnceSentAgain();
    }

    @Test
    void aCutOffWorkbookIsSentAgain() throws IOException {
        write(HEADER, row("a", 1));
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 500));
        refusal(ErrorCode.INPUT_CORRUPT, "cut off", "sent again");
        assertLoadsOnceSentAgain();
    }

    @Test
    void tooLargeAWorkbookIsSentInParts() throws IOException {
        write(HEADER, row("a", 1), "<row r='1048577'/>");
        refusal(ErrorCode.LIMIT_EXCEEDED, "1,048,576 rows", "smaller workbooks");
        assertLoadsOnceSentAgain();
    }
}
