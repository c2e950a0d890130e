package io.taruca.read;

import static io.taruca.testing.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.TarucaException;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.parse.CellKind;
import io.taruca.testing.Xlsx;
import io.taruca.testing.Xlsx.Cell;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    private final Xlsx book = new Xlsx();

    @TempDir
    Path dir;

    private static List<SheetRow> rowsOf(Path path) throws IOException {
        Location location = new Location(new LocalFileIO(), path.toString());
        return Workbook.firstRows(
                new InputFile(location, location.info().orElseThrow()), Optional.empty(), message -> {});
    }

    private Path write() throws IOException {
        return book.write(dir.resolve("a.xlsx"));
    }

    private SheetRow read(Object... cells) throws IOException {
        book.sheet("S", row(cells));
        return rowsOf(write()).get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.30000000000000004    | General            | 0.3                     | NUMBER
            400012341234123        | General            | 400012341234123         | NUMBER
            4.00012341234123E+14   | 0.00E+00           | 400012341234123         | NUMBER
            4000123412341230       | 0                  | 4.00012341234123E+15    | ROUNDED
            999999999999999.9      | 0                  | 1E+15                   | ROUNDED
            -1.0000000000000001E-7 | General            | -0.0000001              | NUMBER
            -0                     | General            | 0                       | NUMBER
            1234.5678              | #,##0.00           | 1234.5678               | NUMBER
            0.155                  | 00%                | 0.155                   | NUMBER
            123                    | 00000              | 00123                   | NUMBER
            12345678               | 000\\-00\\-0000    | 012345678               | NUMBER
            7                      | 0" days"           | 7                       | NUMBER
            7                      | 0.0 kWh            | 7                       | NUMBER
            7                      | [Red]General       | 7                       | NUMBER
            7                      | [$-409]General\\h  | 7                       | NUMBER
            NaN                    | General            | NaN                     | ERROR
            42876                  | dd/mm/yyyy;@       | 2017-05-21              | TIME
            42876                  | [=0]"";mmm         | 2017-05-21              | TIME
            42876.4375             | [$-F800]dd\\ mmmm  | 2017-05-21 10:30:00     | TIME
            42876                  | d/m/yy h:mm AM/PM  | 2017-05-21 00:00:00     | TIME
            42876.999999999993     | yyyy-mm-dd         | 2017-05-22              | TIME
            42876.437501423614     | yyyy hh:mm:ss.000  | 2017-05-21 10:30:00.123 | TIME
            42876.4375             | hh:mm              | 2017-05-21 10:30:00     | TIME
            0.4375                 | h:mm AM/PM         | 10:30:00                | TIME
            1.5                    | [h]:mm             | 36:00:00                | TIME
            -0.0625                | [mm]:ss.0          | -01:30:00               | TIME
            0                      | yyyy-mm-dd         | 1900-01-00              | TIME
            1                      | yyyy-mm-dd         | 1900-01-01              | TIME
            59                     | yyyy-mm-dd         | 1900-02-28              | TIME
            60                     | yyyy-mm-dd         | 1900-02-29              | TIME
            61                     | yyyy-mm-dd         | 1900-03-01              | TIME
            2958465                | yyyy-mm-dd         | 9999-12-31              | TIME
            20170521               | yyyy-mm-dd         | 20170521                | NO_DATE
            -1                     | yyyy-mm-dd         | -1                      | NO_DATE
            """)
    void aNumberIsSpeltAsExcelShowsItsValue(String stored, String format, String text, CellKind kind)
            throws IOException {
        SheetRow row = read(book.number(stored, format));
        assertThat(row.texts()).containsExactly(text);
        assertThat(row.kind(0)).isEqualTo(kind);
    }

    @Test
    void builtInFormatsTellDatesInTheEpochOf1904() throws IOException {
        book.settings("<workbookPr date1904='true'/>");
        assertThat(read(
                                book.number("41414", 14),
                                book.number("0", 22),
                                book.number("0.5", 21),
                                book.number("2", 46),
                                book.number("59", 31),
                                book.number("59", 4))
                        .texts())
                .containsExactly("2017-05-21", "1904-01-01 00:00:00", "12:00:00", "48:00:00", "1904-02-29", "59");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <c t='b'><v>1</v></c>                                        | TRUE                | TEXT
            <c t='b'><f>1=2</f><v>0</v></c>                              | FALSE               | TEXT
            <c><f t='shared' si='7'/><v>3</v></c>                        | 3                   | NUMBER
            <c><f>1-1</f><v>0</v></c>                                    | 0                   | NUMBER
            <c t='str'><f>A1</f><v>007_x0041_</v></c>                    | 007A                | TEXT
            <c t='str'><f>A1</f><v>#N/A</v></c>                          | #N/A                | TEXT
            <c t='e'><f>A1</f><v>#N/A</v></c>                            | #N/A                | ERROR
            <c><f>A1</f><v/></c>                                         | #UNCALCULATED       | UNCALCULATED
            <c t='str'><f>A1</f></c>                                     | #UNCALCULATED       | UNCALCULATED
            <c t='d'><v>2017-05-21T00:00:00.000Z</v></c>                 | 2017-05-21          | TIME
            <c t='d'><v>2017-05-21T10:29:59.99999999997</v></c>          | 2017-05-21 10:30:00 | TIME
            <c t='d'><v>10:30:00.500</v></c>                             | 10:30:00.500        | TIME
            <c t='d'><v>PT36H</v></c>                                    | 36:00:00            | TIME
            <c t='inlineStr'><is><t>a<![CDATA[<]]>&amp;&#233;</t></is></c> | a<&é              | TEXT
            """)
    void eachTypeOfCellIsRead(String xml, String text, CellKind kind) throws IOException {
        SheetRow row = read(new Cell(xml));
        assertThat(row.texts()).containsExactly(text);
        assertThat(row.kind(0)).isEqualTo(kind);
    }

    @Test
    void aZeroThatStandsInForAResultIsNoResult() throws IOException {
        book.settings("<calcPr fullCalcOnLoad='1'/>");
        assertThat(read(new Cell("<c><f>1+1</f><v>0</v></c>"), new Cell("<c><f>1+1</f><v>2</v></c>"), 0)
                        .texts())
                .containsExactly("#UNCALCULATED", "2", "0");
    }

    @Test
    void stringsKeepTheirRunsAndEscapedLettersButNotTheirReadings() throws IOException {
        assertThat(read(
                                book.shared("<r><rPr><b/></rPr><t>東</t></r> <r><t>京 </t></r><rPh><t>トウ</t></rPh>"),
                                book.shared("<t>a_x000D_\nb_x005F_x000D_ _x00G0_</t>"),
                                book.shared("<t>_xD83D__xDE00_ _xD83D_</t>"),
                                book.shared("<t/>"))
                        .texts())
                .containsExactly("東京 ", "a\r\nb_x000D_ _x00G0_", "😀 _xD83D_");
    }

    @Test
    void stringsBeyondTheHeapsShareAreFoundInAnyOrder() throws IOException {
        book.part(
                Xlsx.STRINGS,
                "<sst>",
                () -> IntStream.range(0, 300_000).mapToObj(i -> "<si><t>ñ" + i + "</t></si>"),
                "</sst>");
        assertThat(read(Stream.of(299_999, 0, 262_144)
                                .map(i -> new Cell("<c t='s'><v>" + i + "</v></c>"))
                                .toArray())
                        .texts())
                .containsExactly("ñ299999", "ñ0", "ñ262144");
    }

    @Test
    void cellsAndRowsWithoutReferencesFollowThoseBefore() throws IOException {
        book.sheet(
                "S",
                "<row r='3'><c r='B3'><v>1</v></c><c><v>2</v></c><c r='E3'><v>3</v></c><c r='Z3' s='0'/></row>",
                row(4),
                "<row/>",
                "<row><c r='B9'><v>5</v></c></row>");
        assertThat(rowsOf(write()))
                .map(row -> row.number() + " " + row.texts())
                .containsExactly("3 [, 1, 2, , 3]", "4 [4]", "9 [, 5]");
    }

    @Test
    void aStrictWorkbookWithPrefixesIsRead() throws IOException {
        book.sheet("S")
                .part(
                        Xlsx.SHEET,
                        "<x:worksheet xmlns:x='http://purl.oclc.org/ooxml/spreadsheetml/main'><x:sheetData><x:row><x:c><x:v>1</x:v></x:c></x:row></x:sheetData></x:worksheet>")
                .part(
                        "xl/_rels/workbook.xml.rels",
                        "<Relationships><Relationship Id='s1' Target='../XL/worksheets/Sheet1.xml' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/worksheet'/></Relationships>");
        assertThat(rowsOf(write()).get(0).texts()).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<row r='2'/><row r='2'/>",
                "<row><c r='B1'/><c r='A1'/></row>",
                "<row r='1'><c r='A2'/></row>",
                "<row><c r='1A'/></row>",
                "<row><c t='s'><v>0</v></c></row>",
                "<row><c s='9'><v>0</v></c></row>",
                "<row><c t='x'><v>0</v></c></row>",
                "<row><c><v>&own;</v></c></row>",
                "<row><c><v>1</v></row>"
            })
    void aSheetThatContradictsItselfIsRefused(String rows) throws IOException {
        book.sheet("S", rows);
        assertRefused(write(), "INPUT_CORRUPT", "damaged workbook");
    }

    @Test
    void entitiesAreNeverExpanded() throws IOException {
        book.sheet("S")
                .part(
                        Xlsx.SHEET,
                        "<!DOCTYPE w [<!ENTITY e '1'>]><w><sheetData><row><c><v>&e;</v></c></row></sheetData></w>");
        assertRefused(write(), "INPUT_CORRUPT", "document type");
    }

    @Test
    void aWorkbookThatIsCutOffOrChangedAnywhereGivesNoOtherCells() throws IOException {
        book.sheet("S", row(book.shared("<t>a</t>"), 12345), row(book.number("42876", 14)));
        byte[] whole = Files.readAllBytes(write());
        for (int at = 4; at < whole.length; at += 19) {
            assertRefused(Files.write(dir.resolve("cut.xlsx"), Arrays.copyOf(whole, at)), "INPUT_CORRUPT", "cut off");
            byte[] changed = whole.clone();
            changed[at] ^= 0x10;
            try {
                assertThat(rowsOf(Files.write(dir.resolve("changed.xlsx"), changed)))
                        .map(SheetRow::texts)
                        .containsExactly(List.of("a", "12345"), List.of("2017-05-21"));
            } catch (TarucaException refused) {
                assertThat(refused).hasMessageMatching("(?s)(INPUT_CORRUPT|INPUT_UNSUPPORTED|LIMIT_EXCEEDED).*");
            }
        }
    }

    @Test
    void aPartIsHeldToItsLimitByTheSizeThatItStatesAndToThatSize() throws IOException {
        book.sheet("S", row(1));
        byte[] bytes = Files.readAllBytes(write());
        int size = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf(Xlsx.STRINGS) - 22;
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(size, Integer.MAX_VALUE);
        assertRefused(Files.write(dir.resolve("huge.xlsx"), bytes), "LIMIT_EXCEEDED", "limit of 1024 MB");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(size, 5);
        assertRefused(Files.write(dir.resolve("false.xlsx"), bytes), "INPUT_CORRUPT", "size and checksum");
    }

    @Test
    void whatWouldFillTheHeapIsRefused() throws IOException {
        String letters = "x".repeat(1 << 19);
        for (String rows : List.of(
                row(letters.repeat(3)),
                "<row a='" + letters.repeat(3) + "'/>",
                "<row><c t='inlineStr'><is>" + ("<r><t>" + letters + "</t></r>").repeat(3) + "</is></c></row>",
                row(Stream.generate(() -> letters).limit(9).toArray()),
                "<row r='1048577'/>",
                "<row r='99999999999999999999'/>",
                "<row><c r='XFE1'/></row>",
                "<row>" + "<c/>".repeat(16_385) + "</row>",
                "<a>".repeat(200),
                String.join(
                        "",
                        IntStream.range(0, 20_000)
                                .mapToObj(i -> "<row a" + i + "=''/>")
                                .toList()))) {
            assertRefused(new Xlsx().sheet("S", rows).write(dir.resolve("a.xlsx")), "LIMIT_EXCEEDED", "too large");
        }
        book.sheet("S", row(1)).part(Xlsx.STYLES, "<s><cellXfs>" + "<xf/>".repeat(1_100_000) + "</cellXfs></s>");
        assertRefused(write(), "LIMIT_EXCEEDED", "styles");
    }

    private static void assertRefused(Path file, String code, String words) {
        assertThatThrownBy(() -> rowsOf(file)).hasMessageStartingWith(code).hasMessageContaining(words);
    }
}
