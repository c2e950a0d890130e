package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputSearchTest {
    private static final String ROW = "p,v\na,1\n";

    @TempDir
    Path dir;

    private Warehouse table;
    private Path in;

    @BeforeEach
    void define() throws IOException {
        table = new Warehouse(dir, Warehouse.replacing("v int"));
        in = table.file("in/a.csv", ROW).getParent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b.csv._COPYING_",
                "b.csv.part",
                "b.csv.FILEPART",
                "sub/b.csv.crdownload",
                ".b.csv.tmp",
                "_temporary/0/b.csv"
            })
    void anUnfinishedUploadRefusesTheLoadAndAnAppendingTableWaitsForIt(String name) throws IOException {
        table.file("in/" + name, "p,v\nb,12");
        table.run("load", in).failedWith(ErrorCode.INPUT_INCOMPLETE);
        assertThat(table.define(Warehouse.appending("v int"))
                        .run("load", "--json", in)
                        .json()
                        .get("warnings")
                        .toString())
                .contains("unfinished");
        assertThat(table.rows()).containsExactly("a|1");
    }

    @Test
    void aGlobFindsAnUploadByTheNameThatItWillHaveAndSoDoesTheShell() throws IOException {
        Path upload = table.file("in/b.csv.part", "p,v\nb,12");
        table.run("load", in + "/*.csv").failedWith(ErrorCode.INPUT_INCOMPLETE);
        table.run("load", in.resolve("a.csv"), upload).failedWith(ErrorCode.INPUT_INCOMPLETE);
        table.run("load", upload).succeeded();
        assertThat(table.rows()).containsExactly("b|12");
    }

    @Test
    void oneFileIsLoadedOnceThroughLinksHardLinksAndLoops() throws IOException {
        Files.createSymbolicLink(in.resolve("0-latest.csv"), Path.of("a.csv"));
        Files.createLink(in.resolve("hard.csv"), in.resolve("a.csv"));
        Files.createSymbolicLink(in.resolve("loop"), in);
        table.run("load", "--load-id", "A", in, Files.createSymbolicLink(dir.resolve("current"), in))
                .succeeded();
        assertThat(table.rows()).containsExactly("a|1");
        assertThat(table.history("A").at("/inputs/0/uri").asText()).endsWith("in/a.csv");
    }

    @Test
    void namesThatGiveOtherValuesEachCount() throws IOException {
        Files.createLink(in.resolve("b.csv"), in.resolve("a.csv"));
        Files.createSymbolicLink(in.resolve("latest.csv"), Path.of("b.csv"));
        table.set("column.p.fromFileName", "^(.)[.]").run("load", in).succeeded();
        assertThat(table.rows()).containsExactly("a|1", "b|1");
    }

    @Test
    void whatIsNoFileIsRefusedByName() throws IOException {
        assertThat(table.run("load", "/dev/null").failedWith(ErrorCode.INPUT_UNSUPPORTED))
                .contains("device");
        Files.createSymbolicLink(in.resolve("self.csv"), Path.of("self.csv"));
        assertThat(table.run("load", in + "/*.csv").failedWith(ErrorCode.INPUT_UNSUPPORTED))
                .contains("self.csv is a link to nothing");
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/0.json, '', Delta",
        "_delta_log/0.json, /p=a, Delta",
        "_delta_log/0.json, /*/*.csv, Delta",
        ".hoodie/x, '', Hudi",
        "metadata/v1.metadata.json, /data, Iceberg",
        "_spark_metadata/0, '', stream",
        "p=a/delta_0000001_0000001_0000/b, '', Hive"
    })
    void anotherFormatsTableIsNoInputWholeOrInPart(String sign, String part, String format) throws IOException {
        for (String file : List.of(sign, "p=a/x.csv", "data/y.csv")) {
            table.file("other/" + file, ROW);
        }
        assertThat(table.run("load", dir + "/other" + part).failedWith(ErrorCode.INPUT_UNSUPPORTED))
                .contains(format);
    }
}
