package io.taruca.read;

import static io.taruca.testing.Xlsx.error;
import static io.taruca.testing.Xlsx.number;
import static io.taruca.testing.Xlsx.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.cli.Taruca;
import io.taruca.common.ErrorCode;
import io.taruca.journal.InputRecord;
import io.taruca.journal.Journal;
import io.taruca.testing.Warehouse;
import io.taruca.testing.Xlsx;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcelTest {
    private final Xlsx book = new Xlsx();

    @TempDir
    Path dir;

    private Warehouse table(String... columns) {
        return new Warehouse(dir, Warehouse.replacing(columns)).set("input.format", "excel");
    }

    private Warehouse.Result load(Warehouse table, String... rows) throws IOException {
        return table.run("load", "--json", new Xlsx().sheet("S", rows).write(dir.resolve("a.xlsx")));
    }

    private Warehouse.Result loadBook(Warehouse table) throws IOException {
        return table.run("load", "--json", "--load-id", "A", book.write(dir.resolve("a.xlsx")));
    }

    @Test
    void cellsAreLoadedAsExcelShowsThem() throws Exception {
        Warehouse table = table(
                        "account bigint",
                        "d date",
                        "t timestamp",
                        "v decimal(9,2)",
                        "ok boolean",
                        "s string",
                        "zip string",
                        "n int")
                .set("timestampZone", "UTC");
        book.sheet(
                "S",
                row("p", "account", "d", "t", "v", "ok", "s", "zip", "n"),
                row(
                        "a",
                        number("4.00012341234123E14"),
                        book.number("42876", 14),
                        book.number("42876.437501423614", 22),
                        0.1 + 0.2,
                        new Xlsx.Cell("<c t='b'><v>1</v></c>"),
                        book.shared("<t>007</t>"),
                        book.number("501", "00000"),
                        book.number("7", "000")),
                row("b"));

        loadBook(table).succeeded();

        assertThat(table.rows())
                .containsExactly(
                        "a|400012341234123|2017-05-21|2017-05-21T10:30:00.123Z|0.30|true|007|00501|7",
                        "b" + "|NULL".repeat(8));
        assertThat(new Journal(table.location()).record("A").orElseThrow().inputs())
                .map(InputRecord::sha256)
                .containsExactly(HexFormat.of()
                        .formatHex(MessageDigest.getInstance("SHA-256")
                                .digest(Files.readAllBytes(dir.resolve("a.xlsx")))));
    }

    @Test
    void textKeepsItsQuotesTabsBreaksAndBackslashesWhateverTheKeysForTextSay() throws IOException {
        Warehouse table = table("unit_price string").set("input.separator", ";").set("input.charset", "UTF-16");
        List<String> texts = List.of("\"x", "a\tb\r\nc\n", "\\N", "C:\\new\\", " é😀 ");

        load(
                        table,
                        Stream.concat(
                                        Stream.of(row("p", "Unit\nPrice")),
                                        texts.stream().map(text -> row("a", text)))
                                .toArray(String[]::new))
                .succeeded();

        assertThat(table.rows())
                .containsExactlyInAnyOrderElementsOf(
                        texts.stream().map(text -> "a|" + text).toList());
    }

    @Test
    void anEmptyCellIsNullBesideAStatedMarker() throws IOException {
        Warehouse table = table("s string").set("input.nullValue", "\\N");
        load(table, row("p", "s"), row("a", "\\N"), row("b", null), row("c", "x"))
                .succeeded();
        assertThat(table.rows()).containsExactly("a|NULL", "b|NULL", "c|x");
    }

    @Test
    void paddedTextsStandAmongCellsOfOtherKinds() throws IOException {
        Warehouse table =
                table("v decimal(9,3)", "s string").set("input.trim", true).set("input.nullValue", "#N/A");
        load(
                        table,
                        row("p", "v", "s"),
                        row("a", 1.234, 1),
                        row("b", " 1,5 ", " x "),
                        row("c", 1.234, error("#N/A")),
                        row("d", " ", 2))
                .succeeded();
        assertThat(table.rows()).containsExactly("a|1.234|1", "b|1.500|x", "c|1.234|NULL", "d|NULL|2");
    }

    @Test
    void onlyTextCellsFollowTheSuppliersConventions() throws IOException {
        Warehouse table = table("v decimal(9,3)", "d date");
        book.sheet(
                "S",
                row("p", "v", "d"),
                row("a", 0.25, book.number("42737", "mm/dd/yyyy")),
                row("b", 1.234, "01/02/2017"),
                row("c", "1.234", "21/05/2017"),
                row("d", "1.234,5", 20170521));

        loadBook(table).succeeded();

        assertThat(table.rows())
                .containsExactly(
                        "a|0.250|2017-01-02", "b|1.234|2017-02-01", "c|1234.000|2017-05-21", "d|1234.500|2017-05-21");
    }

    @Test
    void aColumnsFormatIsForItsTextsAndNumbersButNotItsDates() throws IOException {
        Warehouse table = table("d date").set("column.d.format", "ddMMyyyy");
        book.sheet(
                "S",
                row("p", "d"),
                row("a", "21052017"),
                row("b", book.number("1052017", "00000000")),
                row("c", book.number("42876", 14)));

        assertThat(loadBook(table.set("input.trailerLines", 1)).failedWith(ErrorCode.ROW_NOT_DATA))
                .contains("line 4");
        loadBook(table.unset("input.trailerLines")).succeeded();

        assertThat(table.rows()).containsExactly("a|2017-05-21", "b|2017-05-01", "c|2017-05-21");
    }

    @Test
    void theHeaderIsFoundBeneathTitlesAndEachRowIsAccountedFor() throws IOException {
        Warehouse table = table("v decimal(9,2)")
                .set("input.skipLines", 1)
                .set("input.skipPattern", "Subtotal")
                .set("input.trailerLines", 1)
                .set("input.decimalSeparator", ",")
                .set("input.rowCountPattern", "^Rows\\t(\\d+)")
                .set("column.v.totalPattern", "Total\\s+([\\d.]+)");
        String[] rows = {
            row("Rows", 2),
            row("Sales", null, null, null, null, "page 1"),
            "<row/>",
            row(null, "p", null, "V"),
            row(null, "a", null, 10.5),
            "<row r='8'/>",
            row(null, "Subtotal", null, 10.5),
            row(null, "b", null, "20,25"),
            row(null, "Total", null, number("30.7500000000012")),
            "<row r='900'><c s='0'/></row>"
        };

        assertThat(load(table, rows).json().get("linesLeftOut").asInt()).isEqualTo(8);
        assertThat(table.rows()).containsExactly("a|10.50", "b|20.25");

        rows[7] = row(null, "b", null, 20.26);
        load(table, rows).failedWith(ErrorCode.TOTAL_MISMATCH);
        rows[7] = row(null, "b", null, "x");
        assertThat(load(table, rows).failedWith(ErrorCode.VALUE_INVALID)).contains("line 10");
        rows[7] = row(null, "b", null, 20.25);
        rows[0] = row("Rows", 3);
        load(table, rows).failedWith(ErrorCode.ROW_COUNT_MISMATCH);
    }

    @Test
    void withoutAHeaderTheLastFieldsMayBeEmptyThroughout() throws IOException {
        Warehouse table = table("n int", "s string").set("input.header", false);
        load(table, row("a", 1), row("b")).succeeded();
        assertThat(table.rows()).containsExactly("a|1|NULL", "b|NULL|NULL");
    }

    /** Rows of which each cell is a number or a text by chance, and so is read with the one or the other mark. */
    private List<String> fillWithMixedRows(int count) {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>(List.of(row("p", "id", "v"), row("a", 0, "0,5")));
        List<String> expected = new ArrayList<>(List.of("a|0|0.500"));
        for (int id = 1; id < count; id++) {
            String stored =
                    BigDecimal.valueOf(1001 + 10 * random.nextInt(800), 3).toString();
            int kind = id % 5000 < 2500 ? random.nextInt(3) : id / 5000 % 3;
            rows.add(random.nextInt(50) == 0 ? "<row/>" : "");
            rows.add(row("a", id, kind == 0 ? number(stored) : kind == 1 ? stored : null));
            expected.add(
                    "a|" + id + "|" + (kind == 0 ? stored : kind == 1 ? stored.replace(".", "") + ".000" : "NULL"));
        }
        book.sheet("S", "visible", rows::stream);
        return expected.stream().sorted().toList();
    }

    @Test
    void eachCellKeepsItsKindAcrossChunks() throws IOException {
        Warehouse table = table("id int", "v decimal(9,3)");
        List<String> expected = fillWithMixedRows(100_000);
        loadBook(table).succeeded();
        assertThat(table.rows()).isEqualTo(expected);
    }

    @Test
    void anErrorCellRejectsOnlyItsRow() throws IOException {
        Warehouse table =
                table("s string").set("column.s.onViolation", "exclude").set("maxRejectedRatio", 1);
        assertThat(load(table, row("p", "s"), row("a", error("#N/A")), row("a", "#N/A"))
                        .json()
                        .get("rowsRejected")
                        .asInt())
                .isOne();
        assertThat(table.rows()).containsExactly("a|#N/A");
    }

    @Test
    @Tag("slow")
    void sparkReadsAWorkbookWhole() throws IOException {
        Warehouse table = table("id int", "v decimal(9,3)")
                .set("engine", "spark")
                .set("spark.sql.files.maxPartitionBytes", "10k");
        List<String> expected = fillWithMixedRows(10_000);
        assertThat(loadBook(table).json().get("engine").asText()).isEqualTo("spark");
        assertThat(table.rows()).isEqualTo(expected);
    }

    @Test
    @Tag("slow")
    void aFullSheetOfUniqueStringsIsLoadedInASmallHeap() throws Exception {
        int rows = 1 << 20;
        String filler = "x".repeat(140);
        book.sheet(
                        "S",
                        "visible",
                        () -> IntStream.range(0, rows).mapToObj(i -> "<row><c t='s'><v>" + i + "</v></c></row>"))
                .part(
                        Xlsx.STRINGS,
                        "<sst>",
                        () -> IntStream.range(0, rows).mapToObj(i -> "<si><t>" + i + filler + "</t></si>"),
                        "</sst>");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-Xmx128m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Taruca.class.getName(),
                        "load",
                        "--table",
                        table("s string").definitionFile().toString(),
                        "-Dwarehouse=" + dir + "/warehouse",
                        "-DUsing_SPARK.active=false",
                        "-Dinput.format=excel",
                        "-Dinput.header=false",
                        "-Dcolumn.p.value=a",
                        book.write(dir.resolve("a.xlsx")).toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("Loaded 1,048,576 rows");
        assertThat(process.waitFor()).isZero();
    }
}
