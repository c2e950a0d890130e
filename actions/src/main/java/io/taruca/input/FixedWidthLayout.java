package io.taruca.input;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.table.Column;
import io.taruca.table.ColumnType;
import io.taruca.table.Table;
import io.taruca.value.BadValue;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Fields of a stated number of characters, padded with spaces. */
final class FixedWidthLayout implements TextLayout {
    private final List<Column> columns;
    private final int width;
    private final int shortest;
    private final int linesBeforeData;

    FixedWidthLayout(InputFile file, Table table, String head) {
        columns = table.columns();
        List<Column> read = columns.stream().filter(Column::inFile).collect(toList());
        Column last = read.get(read.size() - 1);
        width = read.stream().mapToInt(Column::width).sum();
        // Editors drop the spaces that end a line, but a number that ends early may be cut off.
        shortest = last.type().kind() == ColumnType.Kind.STRING ? width - last.width() : width;
        linesBeforeData = table.input().header()
                ? headerLine(file, table.input().skipLines(), head)
                : table.input().skipLines();
    }

    private int headerLine(InputFile file, int skipLines, String head) {
        Lines lines = new Lines(head);
        String line = lines.next();
        while (line != null && (lines.count() <= skipLines || Lines.blank(line))) {
            line = lines.next();
        }
        String[] names = cut(line == null ? "" : line);
        for (int i = 0; i < names.length; i++) {
            // A narrow field has room only for the start of its name.
            if (columns.get(i).inFile()
                    && (names[i].isEmpty()
                            || !ColumnMatch.loose(columns.get(i).source()).startsWith(ColumnMatch.loose(names[i])))) {
                throw file.error(
                        ErrorCode.HEADER_MISSING_COLUMN,
                        lines.count(),
                        "the header has " + Texts.quote(names[i]) + " where "
                                + columns.get(i).source() + " should be.",
                        "Check the widths, or set " + Key.INPUT_HEADER + " = false if the file has no header.");
            }
        }
        return lines.count();
    }

    @Override
    public int linesBeforeData() {
        return linesBeforeData;
    }

    @Override
    public void read(CharBuffer text, TextChunker.Piece piece, Source.Records records) throws IOException {
        Lines.forEachFilled(text, piece.firstLine, (line, number) -> {
            int length = line.codePointCount(0, line.length());
            if (length < shortest
                    || (length > width && !Lines.blank(line.substring(line.offsetByCodePoints(0, width))))) {
                records.malformed(
                        number,
                        line,
                        new BadValue(
                                ErrorCode.ROW_FIELD_COUNT,
                                "has " + length + " characters where " + width + " are expected",
                                "Correct the file, or the columns' widths."));
            } else {
                records.record(cut(line), number);
            }
        });
    }

    private String[] cut(String line) {
        String[] fields = new String[columns.size()];
        int start = 0;
        for (int i = 0; i < fields.length; i++) {
            if (columns.get(i).inFile()) {
                int end = start;
                for (int left = columns.get(i).width(); left > 0 && end < line.length(); left--) {
                    end += Character.charCount(line.codePointAt(end));
                }
                fields[i] = StringUtils.strip(line.substring(start, end), " ");
                start = end;
            }
        }
        return fields;
    }
}
