package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.definition.Column;
import io.taruca.definition.InputOptions;
import io.taruca.definition.InputOptions.WidthUnit;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Fields of a stated number of characters or bytes, padded with spaces. */
final class FixedWidthLayout implements TextLayout {
    private final InputOptions options;
    private final List<Column> columns;
    private final WidthUnit unit;
    private final int width;
    private final int shortest;
    private final int linesBeforeData;

    /** Whether no unit is stated although the charset has letters of different lengths. */
    private final boolean unitIsOpen;

    FixedWidthLayout(InputFile file, TableDefinition table, byte[] head) {
        options = table.input();
        columns = table.columns();
        unit = options.widthUnit().orElse(WidthUnit.CHARACTERS);
        Charset charset = options.charset();
        unitIsOpen = !options.widthUnit().isPresent()
                && charset.canEncode()
                && charset.newEncoder().maxBytesPerChar() > 1
                && widthOf('a', WidthUnit.BYTES) == 1;
        List<Column> read = columns.stream().filter(Column::inFile).collect(toList());
        Column last = read.get(read.size() - 1);
        width = read.stream().mapToInt(Column::width).sum();
        // Editors drop the spaces that end a line, but a number that ends early may be cut off.
        shortest = last.type().kind() == ColumnType.Kind.STRING ? width - last.width() : width;
        linesBeforeData = options.header() ? headerLine(file, head) : options.skipLines();
    }

    private int headerLine(InputFile file, byte[] head) {
        Lines lines = new Lines(head);
        String line = lines.next();
        while (line != null && (lines.count() <= options.skipLines() || Lines.blank(line) || options.skips(line))) {
            line = lines.next();
        }
        String[] names = new Cut(line == null ? "" : line, unit).fields;
        for (int i = 0; i < names.length; i++) {
            // A narrow field has room only for the start of its name.
            if (columns.get(i).inFile()
                    && (names[i].isEmpty()
                            || !ColumnMatch.loose(columns.get(i).source()).startsWith(ColumnMatch.loose(names[i])))) {
                throw file.error(
                        ErrorCode.HEADER_MISSING_COLUMN,
                        lines.count(),
                        "the header has " + Texts.value(names[i]) + " where "
                                + columns.get(i).source() + " should be.",
                        "Check the widths and " + Key.INPUT_WIDTH_UNIT + ", or set " + Key.INPUT_HEADER
                                + " = false if the file has no header.");
            }
        }
        int header = lines.count();
        return Lines.isRule(lines.skipTo(header + 1L), ' ') ? header + 1 : header;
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
        return Optional.of(new Cut(line, unit)).filter(cut -> cut.fits).map(cut -> cut.fields);
    }

    @Override
    public void read(RecordScanner scan, long firstLine, boolean endsFile, TextBatches out) throws IOException {
        out.forEachLine(scan, firstLine, (start, end, number) -> {
            String line = new String(scan.text(), start, end - start, UTF_8);
            Cut cut = new Cut(line, unit);
            if (mayCountBytes(line, cut)) {
                out.malformed(
                        number,
                        line,
                        new BadValue(
                                ErrorCode.VALUE_AMBIGUOUS,
                                "has other fields if its widths count bytes than if they count characters",
                                "Set " + Key.INPUT_WIDTH_UNIT + " to bytes or to characters, as the supplier counts."));
            } else if (!cut.fits) {
                out.malformed(
                        number,
                        line,
                        new BadValue(
                                ErrorCode.ROW_FIELD_COUNT,
                                cut.splitsALetter
                                        ? "has a letter across the end of a field"
                                        : "has "
                                                + line.codePoints()
                                                        .map(letter -> widthOf(letter, unit))
                                                        .sum() + " " + unit + " where " + width + " are expected",
                                "Correct the file, or the columns' widths."));
            } else {
                out.add(cut.fields, number);
            }
        });
    }

    /** A line of exactly as many characters as the widths add up to settles it. */
    private boolean mayCountBytes(String line, Cut byCharacters) {
        if (!unitIsOpen
                || line.codePointCount(0, line.length()) == width
                || line.chars().allMatch(letter -> letter < 0x80)) {
            return false;
        }
        Cut byBytes = new Cut(line, WidthUnit.BYTES);
        return byBytes.fits && !(byCharacters.fits && Arrays.equals(byBytes.fields, byCharacters.fields));
    }

    private int widthOf(int letter, WidthUnit counted) {
        if (counted == WidthUnit.CHARACTERS) {
            return 1;
        }
        Charset charset = options.charset();
        if (letter < 0x80 && charset.equals(UTF_8)) {
            return 1;
        }
        // Two letters less one, since a charset may put a byte-order mark first.
        String one = new String(Character.toChars(letter));
        return (one + one).getBytes(charset).length - one.getBytes(charset).length;
    }

    /** One line, cut at the widths. */
    private final class Cut {
        final String[] fields = new String[columns.size()];
        final boolean fits;
        boolean splitsALetter;

        Cut(String line, WidthUnit counted) {
            int start = 0;
            int length = 0;
            int fieldEnd = 0;
            for (int i = 0; i < fields.length; i++) {
                if (columns.get(i).inFile()) {
                    int end = start;
                    fieldEnd += columns.get(i).width();
                    while (length < fieldEnd && end < line.length()) {
                        int letter = line.codePointAt(end);
                        length += widthOf(letter, counted);
                        end += Character.charCount(letter);
                    }
                    splitsALetter |= length > fieldEnd;
                    fields[i] = StringUtils.strip(line.substring(start, end), " ");
                    start = end;
                }
            }
            fits = !splitsALetter && length >= shortest && Lines.blank(line.substring(start));
        }
    }
}
