package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** JSON Lines: an object a line. A key that a line lacks is null, and a nested value is kept as its text. */
final class JsonLayout implements TextLayout {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final InputFile file;
    private final TableDefinition table;
    private final Log log;
    private final Map<String, int[]> columnsOfKey = new ConcurrentHashMap<>();

    JsonLayout(InputFile file, TableDefinition table, String head, Log log) throws IOException {
        this.file = file;
        this.table = table;
        this.log = log;
        Set<String> keys = new LinkedHashSet<>();
        Lines lines = new Lines(head);
        for (String line = lines.next(); line != null; line = lines.next()) {
            try {
                if (lines.count() > table.input().skipLines()
                        && !Lines.blank(line)
                        && !table.input().skips(line)) {
                    parse(line, (key, value) -> keys.add(ColumnMatch.exact(key)));
                }
            } catch (JsonProcessingException e) {
                // The load itself reports it.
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
    public Optional<String[]> fieldsOf(String line) throws IOException {
        List<String> keys = new ArrayList<>();
        List<String> values = new ArrayList<>();
        try {
            parse(line, (key, value) -> {
                keys.add(key);
                values.add(value);
            });
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
        return Optional.of(Arrays.stream(new ColumnMatch(table, keys).positions())
                .mapToObj(at -> at < 0 ? null : values.get(at))
                .toArray(String[]::new));
    }

    @Override
    public void read(CharBuffer text, TextChunker.Piece piece, Source.Records records) throws IOException {
        Lines.forEachRecord(text, piece.firstLine, table.input(), records, (line, number) -> {
            String[] fields = new String[table.columns().size()];
            try {
                parse(line, (key, value) -> {
                    for (int column : columnsOfKey.computeIfAbsent(key, this::columnsOf)) {
                        Config.require(fields[column] == null);
                        fields[column] = value;
                    }
                });
            } catch (JsonProcessingException | IllegalArgumentException e) {
                String reason = e instanceof JsonProcessingException
                        ? ((JsonProcessingException) e).getOriginalMessage()
                        : "two keys name one column";
                records.malformed(
                        number,
                        line,
                        new BadValue(
                                ErrorCode.ROW_MALFORMED,
                                "is not one JSON object (" + Texts.confidential(Texts.shorten(reason, 80)) + ")",
                                "Correct the file: each line holds one whole object."));
                return;
            }
            records.record(fields, number);
        });
    }

    private int[] columnsOf(String key) {
        int[] positions = new ColumnMatch(table, Collections.singletonList(key)).positions();
        int[] columns = IntStream.range(0, positions.length)
                .filter(i -> positions[i] == 0)
                .toArray();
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

    private interface Members {
        void accept(String key, @Nullable String value);
    }

    private static void parse(String line, Members members) throws IOException {
        boolean escapes = line.contains("\\u");
        try (JsonParser parser = JSON.createParser(line)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "it does not begin with {");
            }
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                if (token.isStructStart()) {
                    int start = (int) parser.currentTokenLocation().getCharOffset();
                    members.accept(key, line.substring(start, (int)
                            parser.skipChildren().currentLocation().getCharOffset()));
                } else if (token == JsonToken.VALUE_NULL) {
                    members.accept(key, null);
                } else {
                    members.accept(key, escapes ? wellFormed(parser) : parser.getText());
                }
            }
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "more follows it");
            }
        }
    }

    /** Half a surrogate pair, which an escape can spell, would be stored as a question mark. */
    private static String wellFormed(JsonParser parser) throws IOException {
        String text = parser.getText();
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new JsonParseException(parser, "a string holds half a surrogate pair");
        }
        return text;
    }
}
