package io.taruca.cli;

import static io.taruca.cli.ShortRun.isShort;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShortRunTest {
    @TempDir
    Path dir;

    private String file(String name, long megabytes) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(dir.resolve(name).toFile(), "rw")) {
            file.setLength(megabytes << 20);
        }
        return dir.resolve(name).toString();
    }

    @Test
    void aLoadIsShortWhileItsFilesAreSmallInAll() throws IOException {
        String first = file("a.csv", 20);
        assertThat(isShort("load", "-D", "warehouse=file:/w", first)).isTrue();
        assertThat(isShort("load", dir.toString())).isTrue();

        assertThat(isShort("load", first, file("b.csv", 20))).isFalse();
        assertThat(isShort("load", dir.toString())).isFalse();
    }

    @Test
    void inputOfUnknownSizeIsTakenToBeLarge() throws IOException {
        for (String name : new String[] {"a.csv.gz", "a.ZIP", "a.zst", "a.snappy", "a.lz4", "a.deflate"}) {
            assertThat(isShort("load", file(name, 0))).isFalse();
        }
        assertThat(isShort("load", file("a.csv", 0), "hdfs:/landing")).isFalse();
        assertThat(isShort("load", dir + "/*.csv")).isFalse();
        assertThat(isShort("load", "--table", file("t.properties", 0))).isFalse();
    }

    @Test
    void aMergeIsLongHoweverSmallItsInput() throws IOException {
        String master = Files.writeString(dir.resolve("m.properties"), "name = t\ntype = Master \n")
                .toString();
        String transaction = Files.writeString(dir.resolve("t.properties"), "# type = master\ntype = transaction\n")
                .toString();

        assertThat(isShort("load", "--table", master, file("a.csv", 0))).isFalse();
        assertThat(isShort("load", "--table", transaction, file("a.csv", 0))).isTrue();
        assertThat(isShort("load", "--table", transaction, "-Dtype=reference", file("a.csv", 0)))
                .isFalse();
    }

    @Test
    void linksThatLeadInCirclesEndTheWalk() throws IOException {
        Files.createSymbolicLink(dir.resolve("a"), dir);
        Files.createSymbolicLink(dir.resolve("b"), dir);
        assertThat(isShort("load", dir.toString())).isFalse();
    }

    @Test
    void otherCommandsAreShortUnlessTheyMayReadATable() {
        assertThat(isShort()).isTrue();
        assertThat(isShort("history")).isTrue();
        assertThat(isShort("query", "SELECT 1")).isFalse();
    }
}
