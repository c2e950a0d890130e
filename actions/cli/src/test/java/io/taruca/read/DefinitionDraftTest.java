package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
