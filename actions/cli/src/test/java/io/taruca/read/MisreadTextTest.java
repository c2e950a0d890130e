package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.testing.TryFolder;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that could be read in two ways gives the supplier's rows, or a refusal whose advice does. */
class MisreadTextTest {
    @TempDir
    Path dir;

    private Warehouse table(String columns, String keys) {
        Warehouse table = new Warehouse(dir, Warehouse.replacing(columns.split("; "))).set("column.p.value", "x");
        return with(table, keys);
    }

    private static Warehouse with(Warehouse table, String keys) {
        Stream.of(keys.split(" & "))
                .filter(key -> !key.isEmpty())
                .forEach(key -> table.set(key.split("=", 2)[0], key.split("=", 2)[1]));
        return table;
    }

    private static void assertRows(Warehouse table, String rows) throws IOException {
        assertThat(table.rows()).map(row -> row.substring(2).replace('\n', '~')).containsExactly(rows.split(" / "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        id int; s string; n int # `` # id,s,n~1,"a,4~2,b",5~ # ROW_MALFORMED # input.quote=none # 1|"a|4 / 2|b"|5
        id int; s string; n int # `` # id,s,n~1,"a~2,b,5~c",6~ # ROW_MALFORMED # input.quote=" # 1|a~2,b,5~c|6
        id int; s string # input.trailerLines=1 # id,s~1,a~2,b~ # ROW_NOT_DATA # input.trailerLines=0 # 1|a / 2|b
        id int; s string # input.trailerLines=1 # id,s~1,a~99,END~ # ROW_NOT_DATA # input.skipPattern=END$ # 1|a
        id int; s string # input.skipLines=1 & input.header=false # 1,a~2,b~ # ROW_NOT_DATA # input.skipLines=0 # 1|a / 2|b
        id int; s string # input.skipLines=1 & input.format=json # {"id":1}~{"id":2,"s":"b"}~ # ROW_NOT_DATA # input.skipLines=0 # 1|NULL / 2|b
        id int; s string # `` # 7,~id,s~1,a~ # ROW_NOT_DATA # input.skipPattern=^7, # 1|a
        d date # column.d.format=d/M/yy # d~1/2/49~1/2/50~ # VALUE_AMBIGUOUS # input.twoDigitYearsFrom=1950 # 1950-02-01 / 2049-02-01
        d date # column.d.format=d/M/y # d~1/2/49~ # VALUE_AMBIGUOUS # column.d.format=d/M/yy & input.twoDigitYearsFrom=1900 # 1949-02-01
        n decimal(20,2) # `` # n~4.11111E+15~ # VALUE_AMBIGUOUS # column.n.type=double # 4.11111E15
        t timestamp # column.t.format=yyyy-MM-dd HH:mm z # t~2023-10-29 01:30 BST~ # VALUE_AMBIGUOUS # timestampZone=Europe/London # 2023-10-29T00:30:00Z
        t timestamp # column.t.format=yyyy-MM-dd HH:mm z # t~2023-11-05 01:30 CST~ # VALUE_AMBIGUOUS # timestampZone=America/Chicago # 2023-11-05T07:30:00Z
        a string; b string # input.format=fixedWidth & input.header=false & column.a.width=4 & column.b.width=3 # Ñu 12~ # VALUE_AMBIGUOUS # input.widthUnit=bytes # Ñu|12
        a string; b string # input.format=fixedWidth & input.header=false & column.a.width=4 & column.b.width=3 # Ñuto1~ # VALUE_AMBIGUOUS # input.widthUnit=characters # Ñuto|1
        """)
    void isRefusedAndLoadsWithItsCure(
            String columns, String keys, String text, ErrorCode code, String cure, String rows) throws IOException {
        Warehouse table = table(columns, keys);
        String content = text.replace('~', '\n');
        assertThat(table.load(content).failedWith(code)).contains(cure.replaceAll(".* & |=.*", ""));
        with(table, cure).load(content).succeeded();
        assertRows(table, rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        id int; s string; n int # `` # id,s,n~1,"Calle 5,3~Madrid,ES",4~ # 1|Calle 5,3~Madrid,ES|4 # 0
        a string; b string # `` # a,b~k,"Dear Ana~thanks, Luis"~ # k|Dear Ana~thanks, Luis # 0
        a string; n int # input.trailerLines=1 # a,n~k,1~~Total general,1~ # k|1 # 2
        a string; n int # input.trailerLines=1 & input.rowCountPattern=^T,(.*) # a,n~k,1~T,1~ # k|1 # 1
        a string; b string; c string # `` # Sales,,~Printed:,today,~a,b,c~---,---,---~1,2,3~ # 1|2|3 # 3
        a string; n int # input.skipPattern=^(Page|a,n.) # Page 1~a,n~k,1~Page 2,,~l,2~ # k|1 / l|2 # 2
        a string # input.header=false & input.skipLines=1 # a~k~ # k # 1
        n bigint # `` # n~1e3~1.234567E6~ # 1000 / 1234567 # 0
        t timestamp # column.t.format=yyyy-MM-dd HH:mm z # t~2023-07-01 12:00 UTC~2023-07-01 12:00 Asia/Tokyo~2023-07-01 12:00 GMT+01:00~ # 2023-07-01T03:00:00Z / 2023-07-01T11:00:00Z / 2023-07-01T12:00:00Z # 0
        a string; b string # input.format=fixedWidth & input.header=false & column.a.width=4 & column.b.width=3 # Ñu  12 ~ # Ñu|12 # 0
        """)
    void loadsAsItStandsAndCountsWhatItLeftOut(String columns, String keys, String text, String rows, int leftOut)
            throws IOException {
        Warehouse table = table(columns, keys);
        assertThat(table.load(text.replace('~', '\n'))
                        .json()
                        .get("linesLeftOut")
                        .asInt())
                .isEqualTo(leftOut);
        assertRows(table, rows);
    }

    @Property(tries = 40, seed = "3")
    void everyLineIsARowOrTheHeaderOrLeftOut(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String end = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
        List<String> lines = new ArrayList<>(List.of("HDR", "a,n"));
        random.ints(random.nextInt(30), 0, 4)
                .forEach(kind -> lines.add(List.of("k,1", "", ",", "// note").get(kind)));
        lines.addAll(List.of("k,2", "END"));
        try (TryFolder folder = TryFolder.create()) {
            dir = folder.path();
            JsonNode report = table(
                            "a string; n int", "input.skipLines=1 & input.trailerLines=1 & input.skipPattern=^//")
                    .load(String.join(end, lines) + end)
                    .json();
            assertThat(report.get("rowsWritten").asLong())
                    .isEqualTo(
                            lines.stream().filter(line -> line.startsWith("k")).count());
            assertThat(report.get("rowsRead").asInt()
                            + report.get("linesLeftOut").asInt()
                            + 1)
                    .isEqualTo(lines.size());
        }
    }
}
