package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.parse.BadValue;
import io.taruca.parse.RawBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.StringUtils;

class SplitTest {
    /** The reader cuts nothing within its last 32 KB. */
    private static final int FILE_CHARS = 40_000;

    @Provide
    Arbitrary<List<List<String>>> rows() {
        return Arbitraries.strings()
                .withChars("ab ,;\"\r\nñ€")
                .ofMaxLength(8)
                .list()
                .ofSize(2)
                .list()
                .ofMinSize(1)
                .ofMaxSize(12);
    }

    private static String field(String value) {
        // A quote in the middle of a field may stay bare, as in 5" pipe.
        return StringUtils.containsAny(value, ",\r\n") || value.startsWith("\"")
                ? '"' + value.replace("\"", "\"\"") + '"'
                : value;
    }

    @Property(tries = 150, seed = "3")
    void anyRowsReadBackWithTheirLinesAtAnySplitSize(
            @ForAll("rows") List<List<String>> rows,
            @ForAll @IntRange(min = 1, max = 600) int chunkBytes,
            @ForAll @IntRange(max = 2) int lineEnd)
            throws IOException {
        String end = List.of("\n", "\r\n", "\r").get(lineEnd);
        StringBuilder text = new StringBuilder("p,a,b" + end);
        List<String> expected = new ArrayList<>();
        for (long line = 2; text.length() < FILE_CHARS; ) {
            for (List<String> row : rows) {
                String record = "x," + field(row.get(0)) + "," + field(row.get(1)) + end;
                expected.add(line + " " + List.of("x", row.get(0), row.get(1)));
                text.append(record);
                line += record.lines().count();
            }
        }
        Path file = Files.writeString(Files.createTempFile("taruca-split", ".csv"), text);
        try {
            assertThat(read(file, chunkBytes, 0)).isEqualTo(expected);
            assertThat(read(file, chunkBytes, 1000 + 3 * chunkBytes)).isEqualTo(expected);
        } finally {
            Files.delete(file);
        }
    }

    private static List<String> read(Path file, int chunkBytes, int sliceBytes) throws IOException {
        TableDefinition table =
                DefinitionReader.read(new Settings(Config.of(Map.of("columns", "p,a,b", "input.quote", "\""))));
        InputFile input = InputSearch.find(
                        List.of(new Location(new LocalFileIO(), file.toString())), null, message -> {})
                .get(0);
        List<String> found = new ArrayList<>();
        Split whole = Split.wholeFiles(List.of(input)).get(0);
        List<Split> splits = List.of(whole);
        if (sliceBytes > 0) {
            try (TextSource source = new TextSource(input, table, message -> {}, chunkBytes)) {
                splits = source.cut(whole, sliceBytes);
            }
            assertThat(splits).hasSizeGreaterThan(1);
        }
        int chunks = 0;
        for (Split split : splits) {
            try (TextSource text = new TextSource(input, table, message -> {}, chunkBytes)) {
                Source source = split.whole() ? text : text.confinedTo(split);
                for (Source.Chunk chunk = source.next(); chunk != null; chunk = source.next(), chunks++) {
                    chunk.read(new Source.Records() {
                        @Override
                        public void take(RawBatch batch) {
                            for (int row = 0; row < batch.size(); row++) {
                                found.add(batch.line(row) + " " + Arrays.toString(batch.texts(row)));
                            }
                        }

                        @Override
                        public void malformed(long line, String text, BadValue why) {
                            found.add(line + " " + why.reason());
                        }
                    });
                }
            }
        }
        assertThat(chunks).isGreaterThan(sliceBytes > 0 ? 1 : 5);
        return found;
    }
}
