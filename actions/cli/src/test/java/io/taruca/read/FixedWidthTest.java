package io.taruca.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FixedWidthTest {
    private static final String KEYS =
            "input.format = fixedWidth\ninput.header = false\ncolumn.p.width = 2\ncolumn.s.width = 3\ncolumn.n.width = 3\n";

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("s string", "n int") + KEYS);
    }

    private Warehouse.Result load(String text, String charset) throws IOException {
        return table.set("input.charset", charset)
                .run("load", Files.writeString(dir.resolve("a.dat"), text, Charset.forName(charset)));
    }

    @Test
    void startsAllowGapsATailAndAnyOrder() throws IOException {
        table.set("column.p.start", 9)
                .set("column.s.start", 1)
                .set("column.n.start", 5)
                .load("x  ?012-a tail\n y ? -3-b\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("a|x|12", "b|y|-3");
        table.load("x  ?012-a \n y ? -\n").failedWith(ErrorCode.ROW_FIELD_COUNT);
    }

    @Test
    void aLineMayEndBeforeAnOptionalNumberButNotInIt() throws IOException {
        table.set("column.n.optional", true).load("a x\nb y  001\n").succeeded();
        assertThat(table.rows()).containsExactly("a|x|NULL", "b|y|1");
        table.load("b y  00\n").failedWith(ErrorCode.ROW_FIELD_COUNT);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, characters, 'ñ€ '",
        "UTF-8, bytes, 'ñ '",
        "ISO-8859-1, bytes, 'ñx '",
        "IBM500, bytes, 'ñx '",
        "Shift_JIS, bytes, '検 '"
    })
    void recordsWithoutLineEndsAreCutInTheirUnit(String charset, String unit, String field) throws IOException {
        table.set("input.recordLength", 8).set("input.widthUnit", unit);
        load(
                        IntStream.range(0, 150_000)
                                        .mapToObj(i ->
                                                "a " + (i % 7 == 0 ? field : "abc") + String.format("%03d", i % 1000))
                                        .collect(joining())
                                + "\r\n",
                        charset)
                .succeeded();
        assertThat(table.rows())
                .isEqualTo(IntStream.range(0, 150_000)
                        .mapToObj(i -> "a|" + (i % 7 == 0 ? field.trim() : "abc") + "|" + i % 1000)
                        .sorted()
                        .toList());
    }

    @Test
    void aRecordOfAnotherLengthIsRefused() throws IOException {
        table.set("input.recordLength", 8);
        for (String text : List.of("a x  001b y  00", "a x  001\nb y  0022\n", "a x  01\nb y  002\n")) {
            assertThat(table.load(text).failedWith(ErrorCode.ROW_FIELD_COUNT)).contains("input.recordLength");
        }
        table.load("\uFEFFa x  001\r\nb y  002\r\n").succeeded();
        assertThat(table.rows()).containsExactly("a|x|1", "b|y|2");
    }

    @Test
    void aLineBreakInAGapIsAPackedNumbersByte() throws IOException {
        table.set("input.recordLength", 10).set("column.s.start", 4);
        load("a \rx  001\nb \ny  002\r", "IBM500").succeeded();
        assertThat(table.rows()).containsExactly("a|x|1", "b|y|2");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("input.recordLength", "", "a x  001b y  002"),
                Arguments.of("input.recordLength", "column.p.start = 1\n", "a x  001..b y  002..\n"),
                Arguments.of("column.p.start", "", "a x  001 tail\nb y  002\n"),
                Arguments.of("input.skipPattern", "", "a x  001\nb y  002\nEND 2\n"),
                Arguments.of("input.header", "input.header = true\n", "a x  001\nb y  002\n"),
                Arguments.of("input.widthUnit", "column.p.start = 1\n", "a x  001\nb ñ 002 tail\n"),
                Arguments.of("input.widthUnit", "input.recordLength = 8\n", "a x  001b ñ 002"));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("faults")
    void theAdvisedSettingCures(String cure, String keys, String content) throws IOException {
        table.define(Warehouse.replacing("s string", "n int")
                + (cure.equals("input.header") ? KEYS.replace("input.header = false\n", "") : KEYS)
                + keys);
        table.followAdvice(table.load(content).err(), cure).load(content).succeeded();
        assertThat(table.rows()).containsExactly("a|x|1", content.contains("ñ") ? "b|ñ|2" : "b|y|2");
    }
}
