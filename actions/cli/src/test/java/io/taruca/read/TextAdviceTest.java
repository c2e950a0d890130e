package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each setting that an error about a delimited file advises makes the file load. */
class TextAdviceTest {
    private static final String HEADER = "p,s,n\n";
    private static final String ROW = "a,x,1\n";
    private static final String NO_HEADER = "input.header = false\n";

    @TempDir
    Path dir;

    private static Arguments fault(String keys, String content, ErrorCode code, String cure, String... rows) {
        return Arguments.of(cure, code, keys, content, rows.length == 0 ? List.of("a|x|1") : List.of(rows));
    }

    static Stream<Arguments> faults() {
        ErrorCode count = ErrorCode.ROW_FIELD_COUNT;
        ErrorCode missing = ErrorCode.HEADER_MISSING_COLUMN;
        ErrorCode noData = ErrorCode.ROW_NOT_DATA;
        return Stream.of(
                fault("", "p^s^n\na^x^1\n", missing, "input.separator"),
                fault("", "Sales\np~|~s~|~n\na~|~x~|~1\n", missing, "input.separator"),
                fault("", "p s n\na x 1\n", missing, "input.separator"),
                fault("input.separator = ;\n", "p\ts\tn\na\tx\t1\n", missing, "input.separator"),
                fault("", "p||s||n\na||x|y||1\n", count, "input.separator", "a|x|y|1"),
                fault(NO_HEADER, "a\u0001x,y\u00011\n", count, "input.separator", "a|x,y|1"),
                fault(NO_HEADER, "a,x;y;z,1\n", ErrorCode.VALUE_AMBIGUOUS, "input.separator", "a|x;y;z|1"),
                fault("", HEADER + "a,\"2\\\" pipe\",1\n", ErrorCode.ROW_MALFORMED, "input.escape", "a|2\" pipe|1"),
                fault("", HEADER + "a,x\\,y,1\n", count, "input.escape", "a|x,y|1"),
                fault("input.quote = none\n", HEADER + "a,x\\\ny,1\n", count, "input.escape", "a|x\ny|1"),
                fault(
                        "input.escape = \\\\\n",
                        HEADER + " \n".repeat(600_000) + "a,C:\\,1\n",
                        count,
                        "input.quote",
                        "a|C:\\|1"),
                fault("", HEADER + "a,\"x\" y,1\n", ErrorCode.ROW_MALFORMED, "input.quote", "a|\"x\" y|1"),
                fault("", HEADER + "a,\"x,1\nb,y\",2\n", ErrorCode.ROW_MALFORMED, "input.quote", "a|\"x|1", "b|y\"|2"),
                fault("", HEADER + "# checked\n" + ROW + "# again\n", count, "input.skipPattern"),
                fault("", HEADER + ROW + "(1 row[s] `affected`\\.)\n", count, "input.skipPattern"),
                fault("", HEADER + ROW + "END,1,2,3,4\n", count, "input.skipPattern"),
                fault("input.skipPattern = ^\\\\d\n", HEADER + "1 of 2\n" + ROW + "end\n", count, "input.skipPattern"),
                fault("", HEADER + ROW + HEADER, noData, "input.skipPattern"),
                fault("", "b,y,2\n" + HEADER + ROW, noData, "input.skipPattern"),
                fault("input.trailerLines = 1\n", HEADER + ROW + "T,end,1\n", noData, "input.skipPattern"),
                fault("", HEADER + ROW + "Total,,1\n", noData, "input.trailerLines"),
                fault("", ROW, missing, "input.header"),
                fault(NO_HEADER, HEADER + ROW, noData, "input.header"),
                fault("input.fields = p, s, n\n", ROW, noData, "input.header"),
                fault("", "p,Text (free),n\n" + ROW, missing, "column.s.source"),
                fault("", "p,n\na,1\n", missing, "column.s.optional", "a|NULL|1"));
    }

    @ParameterizedTest(name = "{index}: {0} after {1}")
    @MethodSource("faults")
    void theAdvisedSettingCures(String cure, ErrorCode code, String keys, String content, List<String> rows)
            throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("s string", "n int") + keys);
        table.followAdvice(table.load(content).failedWith(code), cure)
                .load(content)
                .succeeded();
        assertThat(table.rows()).isEqualTo(rows);
    }

    @Test
    void fieldsThatAreSpareOrRepeatedAreCuredByListingThem() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("s string", "n int"));
        assertThat(table.load("p,s,s,n\na,x,y,1\n").failedWith(ErrorCode.HEADER_REPEATED_COLUMN))
                .contains("input.fields");
        table.set("input.fields", "p,s,-,n").load("p,s,s,n\na,x,y,1\n").succeeded();
        assertThat(table.unset("input.fields")
                        .set("input.header", false)
                        .load("b,x,y,2\n")
                        .failedWith(ErrorCode.ROW_FIELD_COUNT))
                .contains("input.fields");
        table.set("input.fields", "p,s,-,n").load("b,x,y,2\n").succeeded();
        assertThat(table.rows()).containsExactly("a|x|1", "b|x|2");
    }

    @Test
    void onlyANearSpellingIsOffered() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("n int"));
        assertThat(table.set("input.seperator", ";").load("").failedWith(ErrorCode.CONFIG_INVALID))
                .contains("did you mean input.separator?");
        table.unset("input.seperator")
                .set("input.delimiter", ";")
                .set("column.n.foo", 1)
                .set("input.skipRows", 1);
        assertThat(table.load("").failedWith(ErrorCode.CONFIG_INVALID))
                .contains("input.delimiter is not a key")
                .doesNotContain("did you mean");
    }
}
