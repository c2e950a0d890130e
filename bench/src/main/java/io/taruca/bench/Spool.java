package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import io.taruca.bench.Export.Unfit;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** What a database's console prints: padded columns under a rule, words for null, and a closing line. */
final class Spool {
    private static final String SEPARATOR = "|";
    private static final String NO_TEXT = "(null)";
    private static final String NO_VALUE = "NULL";

    private final FormRows rows;
    private final List<Field> fields;
    private final int[] widths;

    Spool(FormRows rows) {
        this.rows = rows;
        fields = rows.fields();
        widths = fields.stream()
                .mapToInt(field -> Math.max(rows.width(field), NO_TEXT.length()))
                .toArray();
    }

    Export export() {
        return new Export(
                this::write,
                "input.quote = none\ninput.trim = true\ninput.skipPattern = rows selected\n" + "input.nullValue = "
                        + NO_VALUE + "," + NO_TEXT + "\n",
                (input, out) -> Command.duckQuery(query(input), out));
    }

    private void write(Path folder) throws IOException {
        try (Writer out = Files.newBufferedWriter(folder.resolve("part0.lst"))) {
            out.append(line(rows.data().names().toArray(String[]::new)));
            out.append(line(IntStream.of(widths).mapToObj("-"::repeat).toArray(String[]::new)));
            rows.forEach(row -> out.append(line(row)));
            out.write("\n" + rows.data().rows() + " rows selected.\n");
        }
    }

    private StringBuilder line(String[] row) throws Unfit {
        StringBuilder line = new StringBuilder(256);
        for (int i = 0; i < row.length; i++) {
            String value = row[i] == null ? nullText(fields.get(i)) : row[i];
            if (value.contains(SEPARATOR)) {
                throw new Unfit("a value has the separator");
            }
            Padded.append(line.append(i == 0 ? "" : SEPARATOR), value, widths[i], !isText(fields.get(i)));
        }
        return line.append('\n');
    }

    private static boolean isText(Field field) {
        return field.type().equals("string");
    }

    private static String nullText(Field field) {
        return isText(field) ? NO_TEXT : NO_VALUE;
    }

    /** The closing line is the one that has no second field. */
    private String query(Path input) {
        List<Spelling> plain = fields.stream().map(Spelling::plain).toList();
        String values = fields.stream()
                .map(field -> "nullif(trim(%1$s), '%2$s')::%3$s AS %1$s"
                        .formatted(field.name(), nullText(field), field.type()))
                .collect(joining(", "));
        String texts = DuckQuery.readCsv(
                input,
                "header = false, skip = 2, null_padding = true, delim = '" + SEPARATOR + "', " + DuckQuery.NO_QUOTES,
                DuckQuery.columns(plain, unused -> "string"));
        return DuckQuery.select(
                plain,
                "(SELECT %s FROM %s t WHERE t.%s IS NOT NULL)"
                        .formatted(values, texts, fields.get(1).name()));
    }
}
