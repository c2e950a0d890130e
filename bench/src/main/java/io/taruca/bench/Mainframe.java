package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Fixed-width records with fillers, and amounts that have an overpunched sign and no point. */
final class Mainframe {
    private static final String FILLER = "XX";

    /** {@code start} counts from 1, and {@code filler} follows the field. */
    private record Slot(Spelling spelling, int start, int width, String filler) {
        String keys() {
            Field field = spelling.field();
            return field.key("start", start) + field.key("width", width) + spelling.keys();
        }

        String cut() {
            return "nullif(rtrim(substr(line, %d, %d)), '')::%s AS %s"
                    .formatted(start, width, spelling.readAs(), spelling.field().name());
        }
    }

    private final FormRows rows;
    private final List<Slot> slots = new ArrayList<>();
    private final int length;

    Mainframe(FormRows rows) {
        this.rows = rows;
        int start = 1;
        for (Field field : rows.fields()) {
            int width = switch (field.kind()) {
                case "decimal" -> field.precision();
                case "date" -> "yyyyMMdd".length();
                default -> rows.width(field);
            };
            String filler = slots.size() % 3 == 0 ? FILLER : "";
            slots.add(new Slot(Spelling.mainframe(field, width), start, width, filler));
            start += width + filler.length();
        }
        length = start - 1;
    }

    Export inLines() {
        return new Export(folder -> write(folder, "\n"), keys(), (input, out) -> Command.duckQuery(query(input), out));
    }

    /** DuckDB has no reader for records, so its process first gives them line ends. */
    Export withoutLineEnds() {
        return new Export(
                folder -> write(folder, ""),
                keys() + "input.recordLength = " + length + "\n",
                (input, out) -> Command.duckFolding(
                        input.resolve("part0.dat"), length, query(out.resolve(DuckPeer.FOLDED)), out));
    }

    private String keys() {
        return "input.format = fixedWidth\ninput.header = false\ninput.widthUnit = characters\n"
                + slots.stream().map(Slot::keys).collect(joining());
    }

    private void write(Path folder, String lineEnd) throws IOException {
        try (Writer out = Files.newBufferedWriter(folder.resolve("part0.dat"))) {
            StringBuilder line = new StringBuilder();
            rows.forEach(row -> {
                line.setLength(0);
                for (int i = 0; i < row.length; i++) {
                    Slot slot = slots.get(i);
                    String value =
                            row[i] == null ? "" : slot.spelling().writer().apply(row[i]);
                    Padded.append(line, value, slot.width(), false);
                    line.append(slot.filler());
                }
                out.append(line.append(lineEnd));
            });
        }
    }

    private String query(Path folder) {
        String lines = DuckQuery.readCsv(
                folder, "header = false, delim = '\u0001', " + DuckQuery.NO_QUOTES, "'line': 'string'");
        String fields = "(SELECT " + slots.stream().map(Slot::cut).collect(joining(", ")) + " FROM " + lines + ")";
        return DuckQuery.select(slots.stream().map(Slot::spelling).toList(), fields);
    }
}
