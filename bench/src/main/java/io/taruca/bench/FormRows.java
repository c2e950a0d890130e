package io.taruca.bench;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** The rows that every form holds: those of a {@link Data}, with some amounts negative and some texts to escape. */
final class FormRows {
    private static final String TO_ESCAPE = " 2\" C:\\tmp";

    private final Data data;
    private final List<Field> fields;
    private final int[] widths;

    interface Visitor {
        /** Each value is null, or spelt as in plain CSV without quotes. */
        void visit(String[] row) throws IOException;
    }

    FormRows(Data data) throws IOException {
        this.data = data;
        fields = data.schema().stream().map(Field::of).toList();
        widths = fields.stream().mapToInt(field -> field.name().length()).toArray();
        forEach(row -> {
            for (int i = 0; i < row.length; i++) {
                widths[i] = row[i] == null ? widths[i] : Math.max(widths[i], characters(row[i]));
            }
        });
    }

    Data data() {
        return data;
    }

    List<Field> fields() {
        return fields;
    }

    /** The characters in its longest value, or in its name. */
    int width(Field field) {
        return widths[fields.indexOf(field)];
    }

    static int characters(String text) {
        return text.codePointCount(0, text.length());
    }

    void forEach(Visitor visitor) throws IOException {
        CsvParserSettings settings = new CsvParserSettings();
        settings.trimValues(false);
        CsvParser csv = new CsvParser(settings);
        int[] amounts = indexesOf("decimal");
        int[] texts = indexesOf("string");
        int lastText = texts[texts.length - 1];
        data.forEachRow((id, partition, line) -> {
            String[] row = csv.parseLine(line.toString());
            if (id % 8 == 0) {
                for (int i : amounts) {
                    row[i] = row[i] == null || row[i].matches("-.*|[0.]+") ? row[i] : "-" + row[i];
                }
            }
            if (id % 20 == 0 && row[lastText] != null) {
                row[lastText] += TO_ESCAPE;
            }
            visitor.visit(row);
        });
    }

    private int[] indexesOf(String kind) {
        return IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).kind().equals(kind))
                .toArray();
    }
}
