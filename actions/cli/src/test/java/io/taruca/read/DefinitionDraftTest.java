package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import io.taruca.testing.Xlsx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DefinitionDraftTest {
    /** The last value comes far beyond the first chunk, and must fit together with all before it. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "TRUE|false|boolean",
                "20170501|2017-05-02|date",
                "20170501|20171345|int",
                "1|3000000000|bigint",
                "1|1.5|decimal(18,2)",
                "1.25|0.12345|decimal(18,5)",
                "1.255|12345678901234.5|decimal(38,3)",
                "1.5|1.5e300|double",
                "2017-05-01|2017-05-01 10:00:00|timestamp",
                "1|007|string",
                "2017-05-01|12|string",
                "true|1|string",
                "1|1e5|string"
            })
    void aLateValueWidensTheTypeToOneThatHoldsEveryValue(String usual, String last, String type, @TempDir Path dir)
            throws IOException {
        Path file = Files.writeString(
                dir.resolve("a.csv"),
                "pad,v\n" + ("x".repeat(200) + "," + usual + "\n").repeat(2500) + "x," + last + "\n");

        assertThat(Warehouse.command("init", file.toString()).succeeded().out())
                .contains("column.v.type = " + type + "\n");
    }

    private static Arguments sample(String name, String content, String key, String... rows) {
        return Arguments.of(name, content.getBytes(UTF_8), key, List.of(rows));
    }

    static Stream<Arguments> samples() throws IOException {
        String daily = "day,s,n\n2017-05-21,ñ,1\n";
        String row = "2017-05-21|ñ|1";
        String byDay = "column.day.partition.position = 1";
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream entries = new ZipOutputStream(zip)) {
            entries.putNextEntry(new ZipEntry("README.txt"));
            entries.write("See a.csv\n".getBytes(UTF_8));
            entries.putNextEntry(new ZipEntry("a.csv"));
            entries.write(daily.getBytes(UTF_8));
        }
        return Stream.of(
                sample("a.csv", daily, byDay, row),
                sample("a.dat", "A010000{\nA020012E\n", "input.header = false", "a.dat|A010000{", "a.dat|A020012E"),
                sample("region=north/a.csv", "s\nx\n", "column.region.partition.position = 1", "north|x"),
                sample(
                        "a.csv",
                        "born,day\n1990-01-01,2017-05-21\n1991-01-01,2017-05-21\n",
                        byDay,
                        "2017-05-21|1990-01-01",
                        "2017-05-21|1991-01-01"),
                sample(
                        "a_20170521.csv",
                        "s,d\nx,\ny,2017-01-01\n",
                        "column.file_day.type = date",
                        "2017-05-21|x|NULL",
                        "2017-05-21|y|2017-01-01"),
                sample("a.csv", "day\n2017-05-21\n", "column.file_name.partition.position = 1", "a.csv|2017-05-21"),
                sample("a.csv", "Report\n" + daily + "Total,,1\n", "input.trailerLines = 1", row),
                sample("a.csv", daily + "# checked\n", "input.skipPattern = ^#", row),
                sample("a.csv", daily.replace(",", "||"), "input.separator = ||", row),
                sample("a.csv", "H001\n2017-05-21;ñ;1\n", "input.skipLines = 1", row),
                sample(
                        "000000_0",
                        "2017-05-21\u0001a,b\u0001\\N\n2017-05-21\u0001\\N\u00011\n",
                        "input.header = false",
                        "2017-05-21|NULL|1",
                        "2017-05-21|a,b|NULL"),
                sample(
                        "a.tsv",
                        "2017-05-21\ta\\\tb\\\\\t\\N\n2017-05-21\tc\t1\n",
                        "input.quote = none",
                        "2017-05-21|a\tb\\|NULL",
                        "2017-05-21|c|1"),
                sample(
                        "a.csv",
                        "day,s\n2017-05-21,\"2\\\" pipe, red\"\n",
                        "input.escape = \\\\",
                        "2017-05-21|2\" pipe, red"),
                sample(
                        "a.lst",
                        "\nDAY       |S   |   N\n----------|----|----\n2017-05-21|ñ   |   1\n\n1 row selected.\n",
                        "input.trim = true",
                        row),
                sample("a.csv", "day,n,n\n2017-05-21,1,2\n", "input.fields = day, n, n_3", "2017-05-21|1|2"),
                sample(
                        "a.csv",
                        "day;n;s\n21-ENE-2017;NA;NA\n03-dic-2017;1.234,5-;x\n",
                        "input.locale = es",
                        "2017-01-21|NULL|NA",
                        "2017-12-03|-1234.50|x"),
                sample(
                        "a.csv",
                        "day,t\n2017-05-21,0001-01-01 10:00:00\n",
                        "column.t.type = string",
                        "2017-05-21|0001-01-01 10:00:00"),
                sample(
                        "a.csv",
                        "day;s;n\n2017-05-21;v1;1,234\n2017-05-21;0,5;2\n",
                        byDay,
                        "2017-05-21|0,5|2",
                        "2017-05-21|v1|1,234"),
                sample(
                        "a.txt",
                        "day         s        n\n2017-05-21  ñ        1\n2017-05-21  north  120\n",
                        "input.format = fixedWidth",
                        "2017-05-21|north|120",
                        row),
                sample("north=a/day=2017-05-21/part-0", "s,n\nñ,1\n", byDay, "2017-05-21|ñ|1|a"),
                sample(
                        "a.json",
                        "{\"day\": \"2017-05-21\", \"shop\": {\"code\": \"12\"}}\n{\"day\": \"2017-05-21\", \"n\": 1.5}\n",
                        "column.shop_code.type = string",
                        "2017-05-21|12|NULL",
                        "2017-05-21|NULL|1.50"),
                sample(
                        "export",
                        "[\n {\"day\": \"2017-05-21\",\n \"s\": \"ñ\", \"n\": 1}\n]",
                        "input.format = json",
                        row),
                sample(
                        "late.json",
                        "{\"day\": \"2017-05-21\"}\n".repeat(60_000) + "{\"day\": \"2017-05-21\", \"n\": 1}\n",
                        "column.n.optional = true",
                        Stream.concat(
                                        Stream.of("2017-05-21|1"),
                                        Collections.nCopies(60_000, "2017-05-21|NULL").stream())
                                .toArray(String[]::new)),
                Arguments.of("a.csv", daily.getBytes(StandardCharsets.UTF_16), "input.charset = UTF-16", List.of(row)),
                Arguments.of(
                        "a.csv",
                        daily.getBytes(StandardCharsets.ISO_8859_1),
                        "input.charset = windows-1252",
                        List.of(row)),
                Arguments.of("a.zip", zip.toByteArray(), "input.entries = *.csv", List.of(row)));
    }

    private static List<String> rowsByItsDraft(Path dir, Path sample, String key) throws IOException {
        String definition =
                Warehouse.command("init", sample.toString()).succeeded().out();
        assertThat(definition).contains(key + "\n");
        Warehouse table = new Warehouse(dir.resolve("new"), definition);
        Files.createDirectories(dir.resolve("new"));
        table.run("load", sample).succeeded();
        return table.rows();
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("samples")
    void whatItPrintsLoadsTheSampleAsItStands(
            String name, byte[] content, String key, List<String> rows, @TempDir Path dir) throws IOException {
        Path file = dir.resolve(name);
        Files.createDirectories(file.getParent());
        assertThat(rowsByItsDraft(dir, Files.write(file, content), key)).isEqualTo(rows);
    }

    @Test
    void aSheetsCellsKeepTheirKinds(@TempDir Path dir) throws IOException {
        Path book = new Xlsx()
                .sheet("Notes", Xlsx.row("x"))
                .sheet(
                        "S",
                        Xlsx.row("Report"),
                        Xlsx.row("Day", "Code", "Price"),
                        Xlsx.row("21/05/2017", "007", Xlsx.number("1.234")),
                        Xlsx.row("01/06/2017", "8", Xlsx.error("#DIV/0!")))
                .write(dir.resolve("a.xlsx"));
        assertThat(rowsByItsDraft(dir, book, "input.sheet = S"))
                .containsExactly("2017-05-21|007|1.234", "2017-06-01|8|NULL");
    }

    @ParameterizedTest
    @CsvSource({"parquet", "orc", "avro"})
    void aJobsTypedFilesKeepTheirTypesAndTheirFoldersColumn(String format, @TempDir Path dir) throws IOException {
        Warehouse job = new Warehouse(dir, Warehouse.replacing("code string", "amount decimal(7,3)", "t timestamp"))
                .set("format", format)
                .set("column.p.type", "date");
        job.load("p,code,amount,t\n2017-05-21,12,1.5,2017-05-21 10:00:00\n2017-05-22,,,\n")
                .succeeded();
        Path folder = dir.resolve("warehouse/db/t");
        assertThat(rowsByItsDraft(dir, folder, "column.amount.type = decimal(7,3)"))
                .hasSize(2)
                .anyMatch(row -> row.startsWith("2017-05-21|12|1.500|2017-05-21"))
                .contains("2017-05-22|NULL|NULL|NULL");
    }
}
