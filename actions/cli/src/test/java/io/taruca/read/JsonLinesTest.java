package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parser expects each line to have the keys of the last. That may not show. */
class JsonLinesTest {
    private static final String FIRST = "{\"p\":\"a\",\"v\":\"1\",\"w\":\"2\"}\n";

    @TempDir
    Path dir;

    private Warehouse table() {
        return new Warehouse(dir, Warehouse.replacing("v string", "w string")).set("input.format", "json");
    }

    @Test
    void keysMayChangeTheirOrderAndNumberFromLineToLine() throws IOException {
        Warehouse table = table().set("input.skipPattern", "^#");

        table.load(FIRST + """
                {"p":"b","w":{"x":[1, "}"]},"v":"ñ\\u00e9\\n"}\r
                # a remark

                 {"p":"c"}\t
                {"p":"d","w":1.50,"v":null,"spare":[]}
                {"V":"","p":"e"}""").succeeded();

        assertThat(table.rows())
                .containsExactly("a|1|2", "b|ñé\n|{\"x\":[1, \"}\"]}", "c|NULL|NULL", "d|NULL|1.50", "e||NULL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"p\":\"b\",\"v\":\"1\",\"v\":\"2\"}",
                "{\"p\":\"b\",\"v\":\"1\",\"w\":\"2\",\"V\":\"3\"}",
                "{\"w\":\"1\",\"v\":\"1\",\"w\":\"2\"}",
                "{\"p\":\"b\",\"v\":\"1\"",
                "{\"p\":\"b\",\"v\":",
                "{\"p\":\"b\"} c",
                "{\"p\":\"b\",\"v\":\"\\ud83d\"}",
                "[1]"
            })
    void aLineThatIsNotOneObjectIsRefusedAloneAndByItsNumber(String line) throws IOException {
        String error = table().load(FIRST + line + "\n" + FIRST + FIRST).failedWith(ErrorCode.ROW_MALFORMED);

        assertThat(error).contains("line 2").doesNotContain("line 3", "line 4");
    }
}
