package io.taruca.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The delimited text of databases, consoles and Spark. */
class DialectsTest {
    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("s string", "n int"));
    }

    private static List<String> values(Random random) {
        List<String> bits =
                List.of("a", "N", "t", "ñ", " x", "\\", "\\", "\"", ",", "\t", "\n", "\r\n", "0123456789abcdef");
        return Stream.generate(() -> Stream.generate(() -> bits.get(random.nextInt(bits.size())))
                        .limit(1 + random.nextInt(5))
                        .collect(joining()))
                .limit(random.nextInt(4) == 0 ? 30_000 : 1 + random.nextInt(20))
                .toList();
    }

    private static void readsBack(List<String> values, String text, Map<String, Object> keys) throws IOException {
        Path folder = Files.createTempDirectory("taruca-dialect");
        try {
            Warehouse table = new Warehouse(folder, Warehouse.replacing("s string", "n int"))
                    .set("input.escape", "\\")
                    .set("input.header", false);
            keys.forEach(table::set);
            table.load(text).succeeded();
            assertThat(table.rows())
                    .isEqualTo(IntStream.range(0, values.size())
                            .mapToObj(i -> "x|" + values.get(i) + "|" + i)
                            .sorted()
                            .toList());
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    @Property(tries = 25)
    void whatSparksWriterWritesReadsBack(@ForAll long seed) throws IOException {
        List<String> values = values(new Random(seed));
        CsvWriterSettings asSparkSets = new CsvWriterSettings();
        asSparkSets.getFormat().setQuoteEscape('\\');
        asSparkSets.setQuoteEscapingEnabled(true);
        asSparkSets.trimValues(false);
        StringWriter text = new StringWriter();
        CsvWriter writer = new CsvWriter(text, asSparkSets);
        IntStream.range(0, values.size()).forEach(i -> writer.writeRow("x", values.get(i), "" + i));
        writer.close();
        readsBack(values, text.toString(), Map.of("input.quote", "\"", "input.separator", ","));
    }

    @Property(tries = 25)
    void whatMySqlAndPostgreSqlDumpReadsBack(@ForAll long seed, @ForAll boolean mySql) throws IOException {
        List<String> values = values(new Random(seed));
        String text = IntStream.range(0, values.size())
                .mapToObj(i -> {
                    String value = values.get(i).replace("\\", "\\\\");
                    return "x\t"
                            + (mySql
                                    ? value.replaceAll("[\t\n]", "\\\\$0")
                                    : value.replace("\t", "\\t")
                                            .replace("\n", "\\n")
                                            .replace("\r", "\\r"))
                            + "\t" + i + "\n";
                })
                .collect(joining());
        readsBack(values, text, Map.of("input.quote", "none", "input.separator", "tab"));
    }

    @Test
    void inADumpOnlyABareBackslashNIsNull() throws IOException {
        table.set("input.quote", "none")
                .set("input.escape", "\\")
                .load("p\ts\tn\na\t\\N\t\\N\nb\t\\\\N\t1\nc\t\t2\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("a|NULL|NULL", "b|\\N|1", "c||2");
    }

    @Test
    void aFaultAfterEscapedLineBreaksIsFoundOnItsLine() throws IOException {
        assertThat(table.set("input.quote", "none")
                        .set("input.escape", "\\")
                        .load("p\ts\tn\na\tx\\\ny\\\nz\t1\nb\tx\tbad\n")
                        .failedWith(ErrorCode.VALUE_INVALID))
                .contains("line 5");
    }

    @Test
    void theFirstRowsTellWhetherEscapesCountOutsideQuotes() throws IOException {
        table.set("input.escape", "\\")
                .load("p,s,n\na,x\\,y,1\nb,x\\\\y,2\nc,\\\\host\\share,3\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("a|x,y|1", "b|x\\y|2", "c|\\\\host\\share|3");
        table.load("p,s,n\na,C:\\,1\nb,x\\\\y,2\nc,\"\\\"\",3\n").succeeded();
        assertThat(table.rows()).containsExactly("a|C:\\|1", "b|x\\\\y|2", "c|\"|3");
    }

    @Test
    void aMarkerMayBeASpaceAndAListMayHaveSpacesThatDoNotBreak() throws IOException {
        table.set("input.nullValue", " ")
                .set("column.s.nullValue", "NA,\u00A0?")
                .load("p,s,n\na, ,1\nb,,2\nc,?,3\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("a|NULL|1", "b||2", "c|NULL|3");
    }

    @Test
    void aQuotedFieldIsNeverNullIfThatIsStated() throws IOException {
        table.set("input.quotedNull", false)
                .set("input.nullValue", ",NULL")
                .load("p,s,n\na,\"\",\"\"\nb,,\nc,\"NULL\",1\nd,NULL,1\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("a||NULL", "b|NULL|NULL", "c|NULL|1", "d|NULL|1");
    }

    @ParameterizedTest
    @CsvSource({"||", "~|~", "¦¦", "::"})
    void aSeparatorOfSeveralCharactersCountsOnlyWhole(String separator) throws IOException {
        String part = "x" + separator.charAt(0) + "y";
        table.set("input.separator", separator)
                .load(String.join(separator, "p", "s", "n\na", part, "1\nb", "\"" + separator + "\"", "2\nc", "", "\n"))
                .succeeded();
        assertThat(table.rows()).containsExactly("a|" + part + "|1", "b|" + separator + "|2", "c|NULL|NULL");
    }

    @Test
    void aConsolesPagesAndRulesAreLeftOutAndCounted() throws IOException {
        String heading = "\nP  |S    |    N\n---|-----|-----\n";
        table.set("input.trim", true).set("input.skipPattern", "rows selected");
        assertThat(table.load(heading + "a  |north|   -1\n" + heading + "-  |     |    2\n\n2 rows selected.\n")
                        .json()
                        .findValue("linesLeftOut")
                        .asInt())
                .isEqualTo(7);
        assertThat(table.rows()).containsExactly("-|NULL|2", "a|north|-1");
    }

    @Test
    void aTableInABoxLoads() throws IOException {
        String rule = "+---+---+----+\n";
        table.load(rule + "| p | s | n  |\n" + rule + "| a | x | 12 |\n" + rule).succeeded();
        assertThat(table.rows()).containsExactly("a|x|12");
    }

    @Test
    void statedFieldsReplaceAHeadersNames() throws IOException {
        table.set("input.fields", "n, -, p, s")
                .load("Report\nx;x;;Text\n1;?;a;b\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("a|b|1");
        assertThat(table.load("x;y\n1;2\n").failedWith(ErrorCode.ROW_FIELD_COUNT))
                .contains("lists 4");
        assertThat(table.set("input.fields", "n, -, p, t")
                        .load("w;x;y;z\n1;?;a;b\n")
                        .failedWith(ErrorCode.HEADER_MISSING_COLUMN))
                .contains("lacks 's'");
    }

    @Test
    void anOptionalColumnIsNullOnlyInTheFilesThatLackIt() throws IOException {
        table.set("column.n.optional", true);
        table.run("load", table.file("1.csv", "p,s,n\na,x,1\n"), table.file("2.csv", "p,s\nb,y\n"))
                .succeeded();
        assertThat(table.rows()).containsExactly("a|x|1", "b|y|NULL");
        table.set("input.header", false)
                .run("load", table.file("1.csv", "a;x;2\n"), table.file("2.csv", "b;z\n"))
                .succeeded();
        assertThat(table.rows()).containsExactly("a|x|2", "b|z|NULL");
        table.load("a;x;2\nb;z\n").failedWith(ErrorCode.ROW_FIELD_COUNT);
    }
}
