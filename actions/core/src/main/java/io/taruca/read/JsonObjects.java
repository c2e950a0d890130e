package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.taruca.data.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import javax.annotation.Nullable;

/** Reads the object on each line of some text into a row of vectors, on one thread. A nested value is kept as its text. */
final class JsonObjects {
    /** Without this it would take text with a zero byte for UTF-16. */
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();

    private final byte[] text;
    private final Function<String, int[]> columnsOfKey;
    private final IntFunction<Vector> columns;
    private final int width;
    /** The last line's keys and their columns. The next line usually has the same, which are then known not to repeat. */
    private final List<String> lastKeys = new ArrayList<>();

    private final List<int[]> lastColumns = new ArrayList<>();
    private final Set<Object> seen = new HashSet<>();
    private @Nullable JsonParser parser;
    private int parserStart;
    /** One parser serves many lines, until a line is malformed: the next such might make it read far ahead again. */
    private int parserEnd;

    /** The lines end at {@code end}. */
    JsonObjects(byte[] text, int end, Function<String, int[]> columnsOfKey, IntFunction<Vector> columns, int width) {
        this.text = text;
        this.parserEnd = end;
        this.columnsOfKey = columnsOfKey;
        this.columns = columns;
        this.width = width;
    }

    /** Call it before a line that does not follow the last one read. */
    void skip() {
        parser = null;
    }

    /** Returns why the line is not one object, or null if it has been read. */
    @Nullable
    String read(int start, int end, int row) throws IOException {
        for (int column = 0; column < width; column++) {
            columns.apply(column).setNull(row);
        }
        if (parser == null || parserEnd <= start) {
            parserStart = start;
            parser = JSON.createParser(text, start, Math.max(end, parserEnd) - start);
        }
        try {
            readObject(parser, end, row);
            return null;
        } catch (JsonProcessingException e) {
            boolean readAhead = parserEnd > end;
            parser = null;
            parserEnd = 0;
            lastKeys.clear();
            lastColumns.clear();
            return readAhead ? read(start, end, row) : e.getOriginalMessage();
        }
    }

    private void readObject(JsonParser json, int end, int row) throws IOException {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw new JsonParseException(json, "it does not begin with {");
        }
        int member = 0;
        seen.clear();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            if (member == lastKeys.size() || !lastKeys.get(member).equals(key)) {
                learn(json, member, key);
            }
            readValue(json, lastColumns.get(member++), row);
        }
        int after = offset(json);
        if (after > end || !isWhitespace(after, end)) {
            throw new JsonParseException(json, "more follows it");
        }
    }

    private int offset(JsonParser json) {
        return parserStart + (int) json.currentLocation().getByteOffset();
    }

    private boolean isWhitespace(int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] != ' ' && text[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    /** Notes a key that the last line did not have in this place. */
    private void learn(JsonParser json, int member, String key) throws JsonParseException {
        if (seen.isEmpty()) {
            lastKeys.subList(member, lastKeys.size()).clear();
            lastColumns.subList(member, lastColumns.size()).clear();
            seen.addAll(lastKeys);
            lastColumns.forEach(taken -> Arrays.stream(taken).forEach(seen::add));
        }
        if (!seen.add(key)) {
            throw new JsonParseException(json, "Duplicate field '" + key + "'");
        }
        int[] own = columnsOfKey.apply(key);
        for (int column : own) {
            if (!seen.add(column)) {
                throw new JsonParseException(json, "two keys name one column");
            }
        }
        lastKeys.add(key);
        lastColumns.add(own);
    }

    private void readValue(JsonParser json, int[] targets, int row) throws IOException {
        JsonToken token = json.nextToken();
        if (token.isStructStart()) {
            int start = offset(json) - 1;
            int length = offset(json.skipChildren()) - start;
            for (int column : targets) {
                columns.apply(column).setBytes(row, text, start, length);
            }
        } else if (token != JsonToken.VALUE_NULL) {
            for (int column : targets) {
                setText(json, columns.apply(column), row);
            }
        }
    }

    private static void setText(JsonParser json, Vector to, int row) throws IOException {
        char[] letters = json.getTextCharacters();
        int first = json.getTextOffset();
        int length = json.getTextLength();
        int at = to.allot(row, length);
        byte[] bytes = to.bytes();
        int all = 0;
        for (int i = 0; i < length; i++) {
            all |= letters[first + i];
            bytes[at + i] = (byte) letters[first + i];
        }
        if (all >= 0x80) {
            String value = json.getText();
            // Half a surrogate pair, which an escape can spell, would be stored as a question mark.
            if (all >= Character.MIN_SURROGATE && !UTF_8.newEncoder().canEncode(value)) {
                throw new JsonParseException(json, "a string holds half a surrogate pair");
            }
            to.setString(row, value);
        }
    }
}
