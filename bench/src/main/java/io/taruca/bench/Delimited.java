package io.taruca.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A dialect of delimited text. {@code quoting} applies to strings, as no other value needs quotes. */
record Delimited(String separator, UnaryOperator<String> quoting, String nullText, boolean header) {
    static final Delimited CSV = separatedBy(",");

    static final Delimited SPARK = new Delimited(
            ",",
            text -> needsQuotes(text, ",") ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"' : text,
            "",
            true);

    static final Delimited ALL_QUOTED = new Delimited(",", Delimited::quoted, "", true);

    static final Delimited DUMP = new Delimited("\t", text -> text, "\\N", false);

    /** Quotes as RFC 4180 does. */
    static Delimited separatedBy(String separator) {
        String first = separator.substring(0, 1);
        return new Delimited(separator, text -> needsQuotes(text, first) ? quoted(text) : text, "", true);
    }

    private static boolean needsQuotes(String text, String separator) {
        return text.contains(separator) || text.contains("\"") || text.contains("\n");
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    /** {@code duckOptions} are for read_csv, beyond the separator and the header. */
    Export export(FormRows rows, Function<Field, Spelling> spelling, String keys, String duckOptions) {
        List<Spelling> spellings = rows.fields().stream().map(spelling).toList();
        String options = "header = " + header + ", delim = " + Duck.literal(separator) + ", " + duckOptions;
        return new Export(
                folder -> write(rows, spellings, Files.newOutputStream(folder.resolve("part0.csv"))),
                keys + spellings.stream().map(Spelling::keys).collect(joining()),
                (input, out) -> Command.duckQuery(DuckQuery.csv(spellings, input, options), out));
    }

    /** With values as they were generated. Closes {@code bytes}. */
    void write(FormRows rows, OutputStream bytes) throws IOException {
        write(rows, rows.fields().stream().map(Spelling::plain).toList(), bytes);
    }

    private void write(FormRows rows, List<Spelling> spellings, OutputStream bytes) throws IOException {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), 1 << 16)) {
            out.write(header ? String.join(separator, rows.data().names()) + "\n" : "");
            StringBuilder line = new StringBuilder();
            rows.forEach(row -> {
                line.setLength(0);
                for (int i = 0; i < row.length; i++) {
                    line.append(i == 0 ? "" : separator)
                            .append(row[i] == null ? nullText : spelt(spellings.get(i), row[i]));
                }
                out.append(line.append('\n'));
            });
        }
    }

    private String spelt(Spelling spelling, String value) {
        String text = spelling.writer().apply(value);
        return spelling.field().type().equals("string") ? quoting.apply(text) : text;
    }
}
