package io.taruca.read;

import static io.taruca.testing.Packed.write;
import static io.taruca.testing.Packed.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.io.FileSystems;
import io.taruca.testing.Packed;
import io.taruca.testing.Warehouse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CompressedFilesTest {
    private static final String ROW = "p,v\na,1\n";

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v int"));
    }

    private static final String ROWS =
            IntStream.range(0, 120).mapToObj(i -> "a," + i * 7919 + "\n").collect(Collectors.joining("", "p,v\n", ""));

    /** All the text of an input's files. */
    private static String read(Path input) throws IOException {
        StringBuilder text = new StringBuilder();
        var location = new FileSystems(Map.of()).locate(input.toString());
        for (InputFile file : InputSearch.find(List.of(location), null, message -> {})) {
            text.append(new String(new TextBytes(file, UTF_8).head(), UTF_8));
        }
        return text.toString();
    }

    @ParameterizedTest
    @EnumSource
    void joinedStreamsAreAllLoaded(Packed codec) throws IOException {
        table.run("load", write(dir.resolve("a.csv" + codec.extension), codec.of(ROWS), codec.of("b,2\n")))
                .succeeded();
        assertThat(table.rows()).hasSize(121).contains("a|7919", "b|2");
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatIsCutAnywhereOrHasBytesAfterItsEndIsRefused(Packed codec) throws IOException {
        byte[] whole = codec.of(ROWS);
        Path file = dir.resolve("a" + codec.extension);
        for (int length = 1; length < whole.length; length++) {
            try {
                // Snappy's forms have no end mark, so a cut between whole blocks cannot be seen.
                String text = read(write(file, Arrays.copyOf(whole, length)));
                assertThat(codec.extension).as("cut at %d", length).isEqualTo(".snappy");
                assertThat(text).as("cut at %d", length).isIn("", ROWS);
            } catch (TarucaException e) {
                assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.INPUT_CORRUPT);
            }
        }
        assertThatThrownBy(() -> read(write(file, whole, "b,2\n"))).hasMessageStartingWith("INPUT_CORRUPT");
    }

    /** The others may have no checksum. */
    @ParameterizedTest
    @EnumSource(names = {"GZIP", "BZIP2", "DEFLATE", "FRAMED_SNAPPY", "FRAMED_LZ4"})
    void aChangedByteNeverChangesTheText(Packed codec) throws IOException {
        changeEachByte(codec.of(ROWS), "a" + codec.extension, ROWS);
    }

    @Test
    void aChangedByteOfAnArchiveNeverChangesItsTextOrLosesAnEntry() throws IOException {
        changeEachByte(zip("a.csv", ROW, "b.csv", ROW), "a.zip", ROW + ROW);
    }

    private void changeEachByte(byte[] whole, String name, String text) throws IOException {
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 4;
            try {
                assertThat(read(write(dir.resolve(name), changed)))
                        .as("byte %d", at)
                        .isEqualTo(text);
            } catch (TarucaException e) {
                assertThat(e.code().kind()).isEqualTo(ErrorCode.Kind.DATA);
            }
        }
    }

    @Test
    void anArchiveThatIsCutOrJoinedToAnotherIsRefused() throws IOException {
        byte[] whole = zip("a.csv", ROW, "b.csv", ROW);
        for (int length = 1; length <= whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(write(dir.resolve("a.zip"), whole, part)))
                    .hasMessageStartingWith("INPUT_CORRUPT");
            if (length < whole.length) {
                assertThatThrownBy(() -> read(write(dir.resolve("a.zip"), part)))
                        .hasMessageStartingWith("INPUT_CORRUPT");
            }
        }
    }

    @Test
    void whatExpandsPastTheLimitIsRefused() throws IOException {
        byte[] megabyte = Packed.GZIP.of(("#" + " ".repeat(1 << 14) + "\n").repeat(64));
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        bomb.write(Packed.GZIP.of(ROW));
        for (int i = 0; i < 2000; i++) {
            bomb.write(megabyte);
        }
        table.set("input.skipPattern", "^#");
        for (Path file : List.of(
                write(dir.resolve("a.gz"), bomb.toByteArray()),
                write(dir.resolve("a.zip"), zip("a.gz", bomb.toByteArray())))) {
            assertThat(table.run("load", file).failedWith(ErrorCode.LIMIT_EXCEEDED))
                    .contains("a.gz expands to over 300 times");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "24, 2000000000, LIMIT_EXCEEDED, expands to over",
        "42, 0, LIMIT_EXCEEDED, entries that overlap",
        "24, 4, INPUT_CORRUPT, its size is not",
        "16, 1, INPUT_CORRUPT, a.zip/b.csv cannot be read: its CRC is wrong"
    })
    void anArchiveIsHeldToItsListOfEntries(int field, int value, ErrorCode code, String problem) throws IOException {
        byte[] archive = zip("a.csv", ROW, "b.csv", ROW);
        int last = new String(archive, ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN).putInt(last + field, value);
        assertThat(table.run("load", write(dir.resolve("a.zip"), archive)).failedWith(code))
                .contains(problem);
    }

    @Test
    void anArchiveOfTooManyFilesAndFoldersIsRefused() throws IOException {
        List<Object> entries = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            entries.addAll(List.of(i + "/a".repeat(400), ""));
        }
        assertThat(table.run("load", write(dir.resolve("a.zip"), zip(entries.toArray())))
                        .failedWith(ErrorCode.LIMIT_EXCEEDED))
                .contains("100,000");
    }
}
