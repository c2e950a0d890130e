package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Rows as JSON objects. */
final class Json {
    private static final String FORMAT = "input.format = json\n";
    private static final int DIGITS_OF_A_DOUBLE = 15;

    /** When nested, the fields from this one on are in "item". */
    private static final int ITEM = 2;

    /** And those from this one on are in "item.detail". */
    private static final int DETAIL = 6;

    private final FormRows rows;
    private final List<Field> fields;
    private final List<Spelling> plain;

    Json(FormRows rows) {
        this.rows = rows;
        fields = rows.fields();
        plain = fields.stream().map(Spelling::plain).toList();
    }

    /** One pretty-printed array. */
    Export array() {
        return new Export(
                folder -> {
                    try (JsonGenerator json = create(folder).useDefaultPrettyPrinter()) {
                        json.writeStartArray();
                        rows.forEach(row -> write(json, row, false));
                        json.writeEndArray();
                    }
                },
                FORMAT,
                (input, out) -> Command.duckQuery(
                        DuckQuery.select(plain, readJson(input, "array", DuckQuery.columns(plain, Spelling::readAs))),
                        out));
    }

    /** An object a line, three levels deep. */
    Export nested() {
        List<Field> inner = fields.subList(ITEM, fields.size());
        String columns = DuckQuery.columns(plain.subList(0, ITEM), Spelling::readAs)
                + ", 'item': 'STRUCT(%s, detail STRUCT(%s))'"
                        .formatted(members(ITEM, DETAIL), members(DETAIL, fields.size()));
        String select =
                fields.stream().map(field -> field.selected(path(field))).collect(joining(", "));
        return new Export(
                folder -> {
                    try (JsonGenerator json = create(folder).setRootValueSeparator(null)) {
                        rows.forEach(row -> {
                            write(json, row, true);
                            json.writeRaw('\n');
                        });
                    }
                },
                FORMAT
                        + inner.stream()
                                .map(field -> field.key("source", path(field)))
                                .collect(joining()),
                (input, out) -> Command.duckQuery(
                        "SELECT " + select + " FROM " + readJson(input, "newline_delimited", columns), out));
    }

    private String members(int from, int to) {
        return String.join(", ", rows.data().schema().subList(from, to));
    }

    private String path(Field field) {
        int index = fields.indexOf(field);
        return (index >= ITEM ? "item." : "") + (index >= DETAIL ? "detail." : "") + field.name();
    }

    private static String readJson(Path input, String format, String columns) {
        return "read_json(%s, format = '%s', columns = {%s})".formatted(DuckQuery.files(input), format, columns);
    }

    private static JsonGenerator create(Path folder) throws IOException {
        return new JsonFactory().createGenerator(Files.newBufferedWriter(folder.resolve("part0.json")));
    }

    private void write(JsonGenerator json, String[] row, boolean nested) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < row.length; i++) {
            if (nested && (i == ITEM || i == DETAIL)) {
                json.writeObjectFieldStart(i == ITEM ? "item" : "detail");
            }
            json.writeFieldName(fields.get(i).name());
            if (row[i] == null) {
                json.writeNull();
            } else if (isQuoted(fields.get(i))) {
                json.writeString(row[i]);
            } else {
                json.writeRawValue(row[i]);
            }
        }
        for (int open = nested ? 3 : 1; open > 0; open--) {
            json.writeEndObject();
        }
    }

    /** DuckDB reads a number as a double, so a longer amount is a string, as exporters also write it. */
    private boolean isQuoted(Field field) {
        return switch (field.kind()) {
            case "string", "date", "timestamp" -> true;
            case "decimal" -> rows.width(field) > DIGITS_OF_A_DOUBLE;
            default -> false;
        };
    }
}
