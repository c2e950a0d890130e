package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.taruca.common.ErrorCode;
import io.taruca.definition.InputOptions;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON that is not an object a line, and sources inside objects. Single quotes stand for double ones. */
class JsonFormsTest {
    private static final int MANY = 40_000;

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v string")).set("input.format", "json");
    }

    private Warehouse.Result load(String text) throws IOException {
        return table.load(text.replace('\'', '"'));
    }

    /** Of four lines each, and over a megabyte in all. */
    private static String array(IntFunction<String> value) {
        return IntStream.range(0, MANY)
                .mapToObj(i -> "  {\n    'p': 'a',\n    'v': " + value.apply(i) + "\n  }")
                .collect(joining(",\n", "[\n", "\n]\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'p':'a','v':1},{'p':'b','v':'}]'}]",
                "\uFEFF\r\n[\r\n{'p':'a','v':1}\r\n,{'p':'b',\r\n'v':'}]'}\r\n]\r\n",
                "{\n'p':'a','v':1\n}\n{\n'p':'b','v':'}]'}",
                "{'p':'a','v':1}{'p':'b','v':'}]'}",
                "{'p':'a','v':1}\n{'p':'b',\n'v':'}]'}\n"
            })
    void everyLayoutGivesTheSameRows(String text) throws IOException {
        load(text).succeeded();

        assertThat(table.rows()).containsExactly("a|1", "b|}]");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, a.json.gz", "UTF-16, a.json", "ISO-8859-1, a.json"})
    void anArrayOnOneLongLineLoadsCompressedOrInAnotherCharset(String charset, String name) throws IOException {
        Path file = dir.resolve(name);
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(array(i -> "'ñ" + i + "'")
                    .replace("\n", "")
                    .replace('\'', '"')
                    .getBytes(Charset.forName(charset)));
        }

        table.set("input.charset", charset).run("load", file).succeeded();

        assertThat(table.rows())
                .isEqualTo(IntStream.range(0, MANY)
                        .mapToObj(i -> "a|ñ" + i)
                        .sorted()
                        .toList());
    }

    @Test
    void aBadValueAndAStrayQuoteAreNamedByTheirLines() throws IOException {
        table.set("column.v.type", "int");

        assertThat(load(array(i -> i == 35_000 ? "'x'" : "1")).failedWith(ErrorCode.VALUE_INVALID))
                .contains("line 140002:");
        assertThat(load(array(i -> i == 30_000 ? "'1" : "'1'")).failedWith(ErrorCode.ROW_MALFORMED))
                .contains("line 120004:");
    }

    @Test
    void rowsThatShareALineAreToldApart() throws IOException {
        table.define(Warehouse.merging("v string"));

        assertThat(load("[{'p':'a','v':1},\n{'p':'b'},{'p':'c'},{'p':'d'},{'p':'b'},\n{'p':'e'}]")
                        .failedWith(ErrorCode.KEY_DUPLICATE))
                .containsPattern("line 2: 'b' .* line 2")
                .doesNotContain("'c'", "'d'");

        load("[{'p':'a','v':1},{'p':'b','v':2}]").succeeded();
        load("[{'p':'c','v':3},{'p':'b','v':4},{'p':'a','v':1}]").succeeded();
        assertThat(table.mergedRows()).containsExactly("a|1", "b|4", "c|3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "[{'p':'a','v':1}", "[{'p':'a','v':1},\n", "[{'p':'a','v':'x", "{\n'p':'a','v':1}{"})
    void aCutOffFileIsRefused(String text) throws IOException {
        assertThat(load(text).failedWith(ErrorCode.INPUT_CORRUPT)).contains("cut off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[R,]", "[R R]", "[R][R]", "[R]x", "[,R]", "[R,1]", "[[R]]", "[R}", "R R,R"})
    void whatIsNoArrayOfObjectsIsRefused(String text) throws IOException {
        load(text.replace("R", "{'p':'a','v':1}")).failedWith(ErrorCode.ROW_MALFORMED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[1]", "{'p':'b','v':", "{'p':'b'"})
    void aBadFirstLineOfJsonLinesIsOneBadRow(String line) throws IOException {
        assertThat(load(line + "\n{'p':'a','v':1}\n{'p':'a','v':2}\n").failedWith(ErrorCode.ROW_MALFORMED))
                .contains("line 1:", "is not one JSON object")
                .doesNotContain("line 2");
    }

    @Test
    void aLaterDateSettlesTheOrderOfDayAndMonth() throws IOException {
        table.set("column.v.type", "date");
        load("[{'p':'a','v':'01/02/2017'},{'p':'b','v':'21/05/2017'}]").succeeded();

        assertThat(table.rows()).containsExactly("a|2017-02-01", "b|2017-05-21");
    }

    @Test
    void aPathGoesIntoObjectsAndANullParentGivesNull() throws IOException {
        table.define(Warehouse.replacing("v string", "shop string")).set("column.v.source", "Shop.at.city");

        load("{'p':'a','shop':{'at':{'city':'x'},'n':1}}\n{'p':'b','shop':{'at':null}}\n{'p':'c','shop':null}\n{'p':'d'}")
                .succeeded();
        assertThat(table.rows())
                .containsExactly(
                        "a|x|{\"at\":{\"city\":\"x\"},\"n\":1}", "b|NULL|{\"at\":null}", "c|NULL|NULL", "d|NULL|NULL");

        load("{'p':'a','shop':null}").succeeded();
        assertThat(table.rows()).contains("a|NULL|NULL");
    }

    @Test
    void aKeyWithADotIsReadUnlessAPathSpellsTheSame() throws IOException {
        table.set("column.v.source", "a.b");

        load("{'p':'x','a':5,'a.b':1}").succeeded();
        assertThat(table.rows()).containsExactly("x|1");
        assertThat(load("{'p':'x','a':{'b':2},'a.b':1}").failedWith(ErrorCode.ROW_MALFORMED))
                .contains("both read as 'a.b'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"[|,|]", "''|' '|''"})
    void theLeavesOfTheWholeFileAreListed(String start, String between, String end) throws IOException {
        String records = IntStream.range(0, MANY)
                .mapToObj(i -> "{'code':'007','shop':{'n':" + (i == MANY - 1 ? "1" : "'1'") + "},'tags':[1],'by':{'k"
                        + i + "':1}" + (i == MANY - 1 ? ",'late':true}" : "}"))
                .collect(joining(between + "\n", start, end));
        Path path =
                Files.write(dir.resolve("a.json"), records.replace('\'', '"').getBytes(UTF_8));
        Location file = new Location(new LocalFileIO(), path.toString());

        Map<String, Boolean> leaves = new LinkedHashMap<>();
        JsonLeaves.of(
                        new InputFile(file, file.info().orElseThrow()),
                        InputOptions.read(table.request("any").build().config()))
                .forEach(field -> leaves.put(field.name().orElseThrow(), field.text()));

        assertThat(leaves)
                .containsExactly(
                        entry("code", true),
                        entry("shop.n", false),
                        entry("tags", true),
                        entry("by", true),
                        entry("late", false));
    }

    @Test
    @Tag("slow")
    void sparkReadsALargeArrayAsOneSplit() throws IOException {
        table.set("engine", "spark").set("spark.sql.files.maxPartitionBytes", "100000");
        load(array(String::valueOf)).succeeded();

        assertThat(table.rows())
                .isEqualTo(IntStream.range(0, MANY)
                        .mapToObj(i -> "a|" + i)
                        .sorted()
                        .toList());
    }
}
