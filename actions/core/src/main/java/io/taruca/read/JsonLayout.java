package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.RawValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** JSON Lines: an object a line. A key that a line lacks is null. */
final class JsonLayout implements TextLayout {
    private static final int USUALLY_ENOUGH_LINES = 100;

    private final InputFile file;
    private final TableDefinition table;
    private final Log log;
    private final Map<String, int[]> columnsOfKey = new ConcurrentHashMap<>();

    JsonLayout(InputFile file, TableDefinition table, byte[] head, Log log) {
        this.file = file;
        this.table = table;
        this.log = log;
        Set<String> keys = new LinkedHashSet<>();
        Lines lines = new Lines(head);
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (lines.count() > table.input().skipLines()
                    && !Lines.blank(line)
                    && !table.input().skips(line)) {
                read(
                        line,
                        key -> {
                            keys.add(ColumnMatch.exact(key));
                            return new int[0];
                        },
                        0);
            }
            if (lines.count() == USUALLY_ENOUGH_LINES && new ColumnMatch(table, new ArrayList<>(keys)).complete()) {
                break;
            }
        }
        // A column that no line of the head names is far more often misspelt than always null.
        if (!keys.isEmpty()) {
            new ColumnMatch(table, new ArrayList<>(keys)).check(file, "in its first lines", message -> {});
        }
    }

    @Override
    public int linesBeforeData() {
        return table.input().skipLines();
    }

    @Override
    public int headerLines() {
        return 0;
    }

    @Override
    public Optional<String[]> fieldsOf(String line) {
        return read(line, this::match, table.columns().size());
    }

    private static Optional<String[]> read(String line, Function<String, int[]> columnsOf, int width) {
        byte[] text = line.getBytes(UTF_8);
        RawValues[] columns = RawValues.columns(width);
        Arrays.stream(columns).forEach(column -> column.reset(RawValues.Form.TEXT, 0, 1));
        try {
            return new JsonObjects(text, text.length, columnsOf, i -> columns[i].vector(), width)
                                    .read(0, text.length, 0)
                            == null
                    ? Optional.of(
                            Arrays.stream(columns).map(column -> column.text(0)).toArray(String[]::new))
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void read(RecordScanner scan, long firstLine, boolean endsFile, TextBatches out) throws IOException {
        JsonObjects objects = new JsonObjects(
                scan.text(),
                scan.start(scan.records()),
                key -> columnsOfKey.computeIfAbsent(key, this::columnsOf),
                out::column,
                table.columns().size());
        long[] expectedLine = {firstLine};
        out.forEachLine(scan, firstLine, (start, end, number) -> {
            if (number != expectedLine[0]) {
                objects.skip();
            }
            expectedLine[0] = number + 1;
            String reason = objects.read(start, end, out.nextRow());
            if (reason == null) {
                out.add(number);
            } else {
                out.malformed(
                        number,
                        new String(scan.text(), start, end - start, UTF_8),
                        new BadValue(
                                ErrorCode.ROW_MALFORMED,
                                "is not one JSON object (" + Texts.confidential(Texts.shorten(reason, 80)) + ")",
                                "Correct the file: each line holds one whole object."));
            }
        });
    }

    private int[] match(String key) {
        int[] positions = new ColumnMatch(table, Collections.singletonList(key)).positions();
        return IntStream.range(0, positions.length)
                .filter(i -> positions[i] == 0)
                .toArray();
    }

    private int[] columnsOf(String key) {
        int[] columns = match(key);
        if (columns.length == 0) {
            if (columnsOfKey.size() > 2 * DefinitionReader.MAX_COLUMNS) {
                throw file.error(
                        ErrorCode.LIMIT_EXCEEDED,
                        "has more than " + 2 * DefinitionReader.MAX_COLUMNS + " different keys.",
                        "Check that it is the right file.");
            }
            log.warn(file.name() + " has " + Texts.quote(key) + ", which " + table.qualifiedName()
                    + " lacks; left out.");
        }
        return columns;
    }
}
