package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.taruca.common.BoundedMatch;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import io.taruca.definition.InputOptions;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.ValueParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The lines that {@code input.skipLines} and {@code input.trailerLines} take from a text file. None may be a row. */
final class ControlRecords {
    private static final Pattern TOTALS = Pattern.compile("(?i)\\P{L}*(grand |sub)?total(s|es)?\\b");

    private final InputFile file;
    private final TableDefinition table;
    private final InputOptions options;
    private final TextLayout layout;
    private final RowLikeness likeness;
    private final List<String> records = new ArrayList<>();
    private int trailerLines;

    ControlRecords(InputFile file, TableDefinition table, TextLayout layout) {
        this.file = file;
        this.table = table;
        this.options = table.input();
        this.layout = layout;
        this.likeness = new RowLikeness(table);
    }

    void takeFromHead(byte[] head) {
        for (Lines lines = new Lines(head); lines.count() < options.skipLines() && lines.end() < head.length; ) {
            String line = requireNonNull(lines.next());
            take(line, lines.count(), Key.INPUT_SKIP_LINES);
        }
    }

    /** Cuts the trailer off the file's last text, which begins at {@code firstLine}. Returns where the rest ends. */
    int takeFromEnd(byte[] text, int length, long firstLine) {
        int wanted = options.trailerLines().orElse(0);
        int end = length;
        // DOS ended text files with Ctrl-Z.
        if (end > 0 && text[end - 1] == 0x1A) {
            end--;
        }
        List<String> trailer = new ArrayList<>();
        for (int found = 0; found < wanted; ) {
            if (end == 0) {
                throw file.error(
                        ErrorCode.ROW_COUNT_MISMATCH,
                        "does not end in " + Texts.count(wanted, "trailer line") + ".",
                        "It may be cut off. Have it sent again, or correct " + Key.INPUT_TRAILER_LINES + ".");
            }
            int start = end - 1;
            start -= start > 0 && text[start] == '\n' && text[start - 1] == '\r' ? 1 : 0;
            while (start > 0 && !Lines.isBreak(text[start - 1])) {
                start--;
            }
            String line = new String(text, start, end - start, UTF_8).replaceAll("[\r\n]", "");
            trailer.add(line);
            found += Lines.blank(line) ? 0 : 1;
            end = start;
        }

        long last = trailer.isEmpty() ? 0 : firstLine + Lines.breaksIn(text, 0, end) + trailer.size() - 1;
        for (int i = 0; i < trailer.size(); i++) {
            take(trailer.get(i), last - i, Key.INPUT_TRAILER_LINES);
        }
        trailerLines = trailer.size();
        return end;
    }

    /** How many lines {@link #takeFromEnd} took. */
    int trailerLines() {
        return trailerLines;
    }

    private void take(String line, long number, Key taker) {
        records.add(line);
        // With a declared count, a row that went here would be missed there.
        boolean vouchedFor = Lines.blank(line)
                || options.skips(line)
                || options.rowCountPattern().isPresent()
                || table.columns().stream()
                        .anyMatch(column -> totalIn(line, column).isPresent())
                || TOTALS.matcher(line).lookingAt();
        if (!vouchedFor && layout.fieldsOf(line).filter(likeness::looksLikeARow).isPresent()) {
            throw file.error(
                    ErrorCode.ROW_NOT_DATA,
                    number,
                    taker + " would leave out " + Texts.value(line) + ", which looks like a row.",
                    "The file may lack its control record: have it sent again, or correct " + taker
                            + ". If that line is no row, set " + TextAdvice.skipping(options, line) + ".");
        }
    }

    private Optional<Long> countIn(String line) {
        return options.rowCountPattern()
                .flatMap(pattern -> BoundedMatch.find(pattern, line))
                .map(match -> match.group(1))
                .map(String::trim)
                .filter(count -> count.matches("0*\\d{1,18}"))
                .map(Long::valueOf);
    }

    private static Optional<String> totalIn(String line, Column column) {
        return column.totalPattern()
                .flatMap(pattern -> BoundedMatch.find(pattern, line))
                .map(match -> match.group(1))
                .map(String::trim);
    }

    /** By the place of their column. Each is spelt as that column's values are. */
    Map<Integer, BigDecimal> declaredTotals(Conventions conventions) {
        Map<Integer, BigDecimal> totals = new TreeMap<>();
        for (int i = 0; i < table.columns().size(); i++) {
            if (table.columns().get(i).totalPattern().isPresent()) {
                totals.put(i, declaredTotal(table.columns().get(i), conventions));
            }
        }
        return totals;
    }

    private BigDecimal declaredTotal(Column column, Conventions conventions) {
        String key = ColumnKey.TOTAL_PATTERN.of(column.name());
        String text = records.stream()
                .map(line -> totalIn(line, column))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst()
                .orElseThrow(() -> file.error(
                        ErrorCode.TOTAL_MISMATCH,
                        "has no control record that declares the sum of " + column.name() + ".",
                        "It may be cut off. Have it sent again, or correct " + key + "."));
        if (options.kind() == InputOptions.Kind.EXCEL && text.matches("-?\\d+\\.\\d+")) {
            // A number cell always has a point, and Excel's sums are binary, so their last digits may be off.
            return new BigDecimal(text).setScale(column.type().scale(), RoundingMode.HALF_UP);
        }
        ColumnType wide = ColumnType.parse("decimal(38," + column.type().scale() + ")");
        Row total = new Row(1);
        try {
            ValueParser.of(
                            ImmutableColumn.copyOf(column).withField(Field.of(column.name(), wide)),
                            table.timestampZone(),
                            conventions)
                    .parse(text, total, 0);
        } catch (BadValue e) {
            throw file.error(
                    ErrorCode.TOTAL_MISMATCH,
                    "declares " + Texts.value(text) + " as the sum of " + column.name() + ", which " + e.reason() + ".",
                    e.code() == ErrorCode.VALUE_AMBIGUOUS
                            ? e.advice()
                            : "Correct " + key
                                    + ", whose first group must be the number alone, or have the file sent again.");
        }
        return new BigDecimal(total.unscaled(0, wide), wide.scale());
    }

    /** Empty if no count is expected. */
    Optional<Long> declaredRows() {
        return options.rowCountPattern()
                .map(pattern -> records.stream()
                        .map(this::countIn)
                        .filter(Optional::isPresent)
                        .map(Optional::get)
                        .findFirst()
                        .orElseThrow(() -> file.error(
                                ErrorCode.ROW_COUNT_MISMATCH,
                                "has no control record that declares its row count.",
                                "It may be cut off. Have it sent again, or correct " + Key.INPUT_ROW_COUNT_PATTERN
                                        + ".")));
    }
}
