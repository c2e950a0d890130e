package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.definition.Column;
import io.taruca.definition.InputOptions;
import io.taruca.definition.InputOptions.WidthUnit;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** Fields of a stated number of characters or bytes, padded with spaces. */
final class FixedWidthLayout implements TextLayout {
    private final InputOptions options;
    private final List<Column> columns;
    private final int[] read;
    private final FieldSpans spans;
    private final WidthUnit unit;
    private final LetterWidths widths;
    private final @Nullable LetterWidths otherWidths;
    private final int linesBeforeData;

    FixedWidthLayout(InputFile file, TableDefinition table, byte[] head) {
        options = table.input();
        columns = table.columns();
        read = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).inFile())
                .toArray();
        spans = new FieldSpans(columns);
        unit = options.widthUnit().orElse(WidthUnit.CHARACTERS);
        widths = new LetterWidths(options.charset(), unit);
        otherWidths = LetterWidths.unitIsOpen(options) ? new LetterWidths(options.charset(), WidthUnit.BYTES) : null;
        refuseJoinedRecords(file, head);
        linesBeforeData = options.header() ? headerLine(file, head) : options.skipLines();
    }

    /** Records without line ends would pass for one record and its tail. */
    private void refuseJoinedRecords(InputFile file, byte[] head) {
        Lines lines = new Lines(head);
        String first = lines.skipTo(1);
        int length = cutOf(first).length();
        boolean hasTail = !Lines.blank(StringUtils.substring(first, spans.width()));
        if (!options.recordLength().isPresent()
                && hasTail
                && length >= 2L * spans.width()
                && Lines.blank(head, lines.end(), head.length)) {
            int guess = IntStream.rangeClosed(spans.width(), length)
                    .filter(each -> length % each == 0)
                    .findFirst()
                    .orElse(length);
            throw file.error(
                    ErrorCode.ROW_FIELD_COUNT,
                    1,
                    "the only line has " + length + " " + unit + " and a record's fields end at " + spans.width()
                            + ", so it may be several records.",
                    "Set " + Key.INPUT_RECORD_LENGTH + " to the length of a record, perhaps "
                            + Advice.setting(Key.INPUT_RECORD_LENGTH, guess) + ".");
        }
    }

    private int headerLine(InputFile file, byte[] head) {
        Lines lines = new Lines(head);
        String line = lines.next();
        while (line != null && (lines.count() <= options.skipLines() || Lines.blank(line) || options.skips(line))) {
            line = lines.next();
        }
        String[] names = fields(cutOf(line == null ? "" : line));
        for (int i : read) {
            Column column = columns.get(i);
            // A narrow field has room only for the start of its name.
            if (line != null
                    && (names[i].isEmpty()
                            ? !column.optional()
                            : !ColumnMatch.loose(column.source()).startsWith(ColumnMatch.loose(names[i])))) {
                throw file.error(
                        ErrorCode.HEADER_MISSING_COLUMN,
                        lines.count(),
                        "the header has " + Texts.value(names[i]) + " where " + column.source() + " should be.",
                        "Set " + Advice.setting(Key.INPUT_HEADER, false)
                                + " if the file has no header, or check the widths and " + Key.INPUT_WIDTH_UNIT + ".");
            }
        }
        int header = lines.count();
        return Lines.isRule(lines.skipTo(header + 1L), " ") ? header + 1 : header;
    }

    @Override
    public int linesBeforeData() {
        return linesBeforeData;
    }

    @Override
    public int headerLines() {
        return options.header() ? 1 : 0;
    }

    @Override
    public Optional<String[]> fieldsOf(String line) {
        FixedWidthCut cut = cutOf(line);
        return cut.fits() ? Optional.of(fields(cut)) : Optional.empty();
    }

    private FixedWidthCut cutOf(String line) {
        byte[] text = line.getBytes(UTF_8);
        FixedWidthCut cut = new FixedWidthCut(spans, widths);
        cut.cut(text, 0, text.length, false);
        return cut;
    }

    private String[] fields(FixedWidthCut cut) {
        String[] fields = new String[columns.size()];
        for (int i : read) {
            fields[i] = cut.field(i);
        }
        return fields;
    }

    @Override
    public void read(RecordScanner scan, long firstLine, boolean endsFile, TextBatches out) throws IOException {
        byte[] text = scan.text();
        FixedWidthCut cut = new FixedWidthCut(spans, widths);
        FixedWidthCut byBytes = otherWidths == null ? null : new FixedWidthCut(spans, otherWidths);
        CharsetCheck letters = new CharsetCheck(UTF_8);
        out.forEachLine(scan, firstLine, (start, end, number) -> {
            boolean ascii = letters.isAscii(text, start, end);
            cut.cut(text, start, end, ascii);
            boolean ambiguous = !ascii && byBytes != null && mayCountBytes(text, start, end, cut, byBytes);
            if (ambiguous || !cut.fits()) {
                String line = new String(text, start, end - start, UTF_8);
                out.malformed(number, line, ambiguous ? LetterWidths.ambiguity() : misfit(line, cut));
                return;
            }
            int row = out.nextRow();
            for (int i : read) {
                if (row == 0) {
                    out.column(i).borrow(text);
                }
                out.column(i).set(row, cut.slice(i));
            }
            out.add(number);
        });
    }

    /** A line of exactly as many characters as the widths add up to settles it, unless lines may have a tail. */
    private boolean mayCountBytes(byte[] text, int start, int end, FixedWidthCut byCharacters, FixedWidthCut byBytes) {
        if (byCharacters.length() == spans.width() && !spans.allowsTail()) {
            return false;
        }
        byBytes.cut(text, start, end, false);
        return byBytes.fits() && !(byCharacters.fits() && Arrays.equals(fields(byBytes), fields(byCharacters)));
    }

    private BadValue misfit(String line, FixedWidthCut cut) {
        if (cut.splitsALetter()) {
            return new BadValue(
                    ErrorCode.ROW_FIELD_COUNT,
                    "has a letter across the end of a field",
                    "Correct the file or the columns' widths, or set "
                            + Advice.setting(Key.INPUT_WIDTH_UNIT, WidthUnit.CHARACTERS) + " if they count those.");
        }
        String gaps = cut.length() > spans.width()
                ? " If records have gaps or a tail, state where each column starts, from "
                        + Advice.setting(ColumnKey.START.of(columns.get(read[0]).name()), 1) + "."
                : "";
        return new BadValue(
                ErrorCode.ROW_FIELD_COUNT,
                "has " + cut.length() + " " + unit + " where " + spans.width() + " are expected",
                "Correct the file, or the columns' widths." + gaps + " If the line is no row, set "
                        + TextAdvice.skipping(options, line) + ".");
    }
}
