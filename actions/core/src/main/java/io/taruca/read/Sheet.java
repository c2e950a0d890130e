package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.parse.CellKind;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;
import org.codehaus.stax2.typed.TypedValueDecoder;

/** Reads a sheet's rows one by one, with each cell spelt as Excel shows its value. */
final class Sheet implements AutoCloseable {
    private static final int MOST_ROWS = 1 << 20;
    private static final int MOST_COLUMNS = 1 << 14;
    private static final int MOST_ROW_BYTES = 4 << 20;
    private static final byte[] TRUE = "TRUE".getBytes(UTF_8);
    private static final byte[] FALSE = "FALSE".getBytes(UTF_8);
    private static final byte[] UNCALCULATED = "#UNCALCULATED".getBytes(UTF_8);

    /** The attribute {@code t}, as {@link Attribute#letters}. */
    private static final int NUMBER = Attribute.lettersOf("n");

    private static final int SHARED = Attribute.lettersOf("s");
    private static final int STRING = Attribute.lettersOf("str");
    private static final int INLINE = Attribute.lettersOf("inlineStr");
    private static final int BOOLEAN = Attribute.lettersOf("b");
    private static final int ERROR = Attribute.lettersOf("e");
    private static final int ISO_DATE = Attribute.lettersOf("d");

    private final InputFile file;
    private final XmlPart xml;
    private final Workbook workbook;
    private final SheetRow row = new SheetRow();
    private final Attribute attribute = new Attribute();
    private final CellText value = new CellText();
    private final CellNumber number = new CellNumber();
    private int dataDepth;
    private int column;
    private boolean numbered;

    Sheet(InputFile file, XmlPart xml, Workbook workbook) {
        this.file = file;
        this.xml = xml;
        this.workbook = workbook;
    }

    /** A short value such as {@code AB12}, as its letters and its digits. Either is 0 where there are none. */
    private static final class Attribute extends TypedValueDecoder {
        private static final int HUGE = 1 << 26;

        /** As the number of a column, from 1. */
        int letters;

        int digits;

        static int lettersOf(String text) {
            Attribute attribute = new Attribute();
            attribute.decode(text);
            return attribute.letters;
        }

        @Override
        public void decode(String text) {
            decode(text.toCharArray(), 0, text.length());
        }

        @Override
        public void decode(char[] text, int start, int end) {
            handleEmptyValue();
            for (int i = start; i < end; i++) {
                int letter = (text[i] | ' ') - 'a';
                if (text[i] >= '0' && text[i] <= '9') {
                    digits = Math.min(HUGE, digits * 10 + text[i] - '0');
                } else if (letter >= 0 && letter < 26 && digits == 0) {
                    letters = Math.min(HUGE, letters * 26 + letter + 1);
                } else if (text[i] != '$') {
                    throw new IllegalArgumentException("not a cell's reference, type or style");
                }
            }
        }

        @Override
        public void handleEmptyValue() {
            letters = 0;
            digits = 0;
        }
    }

    /** The next row that has a cell, or null at the end. It is filled anew by the next call. */
    @Nullable
    SheetRow next() {
        while (dataDepth == 0 && xml.nextElement()) {
            dataDepth = xml.is("sheetData") ? xml.depth() : 0;
        }
        while (dataDepth > 0 && xml.nextChild(dataDepth)) {
            if (xml.is("row") && readRow()) {
                return row;
            }
        }
        xml.finish();
        return null;
    }

    /** Copies of the next rows that have cells, until they would fill about {@code bytes} as text. */
    List<SheetRow> nextRows(int bytes) {
        List<SheetRow> rows = new ArrayList<>();
        // A row costs more than its text, and the narrowest must not fill the heap.
        for (int left = bytes;
                left > 0 && next() != null;
                left -= Math.max(16, row.bytes().size() + row.width())) {
            rows.add(row.copy());
        }
        return rows;
    }

    private boolean readRow() {
        attribute.handleEmptyValue();
        for (int i = xml.attributes() - 1; i >= 0; i--) {
            if (xml.attributeName(i).equals("r")) {
                xml.decode(i, attribute);
            }
        }
        numbered = attribute.digits > 0;
        begin(numbered ? attribute.digits : row.number() + 1);
        column = -1;
        while (xml.nextChild(dataDepth + 1)) {
            if (xml.is("c")) {
                readCell();
            }
        }
        return row.width() > 0;
    }

    private void begin(int rowNumber) {
        if (rowNumber > MOST_ROWS) {
            throw WorkbookZip.beyondLimit(file, "it has more than Excel's " + Texts.count(MOST_ROWS, "row"));
        }
        if (rowNumber <= row.number()) {
            throw damaged("is followed by row " + rowNumber);
        }
        row.begin(rowNumber);
    }

    private void readCell() {
        int type = NUMBER;
        int style = 0;
        int previous = column++;
        for (int i = xml.attributes() - 1; i >= 0; i--) {
            String name = xml.attributeName(i);
            char initial = name.length() == 1 ? name.charAt(0) : ' ';
            if (initial == 'r') {
                xml.decode(i, attribute);
                moveTo(previous);
            } else if (initial == 's') {
                xml.decode(i, attribute);
                style = attribute.digits;
            } else if (initial == 't') {
                xml.decode(i, attribute);
                type = attribute.letters == 0 ? NUMBER : attribute.letters;
            }
        }
        if (column >= MOST_COLUMNS) {
            throw WorkbookZip.beyondLimit(file, "it has more than Excel's " + Texts.count(MOST_COLUMNS, "column"));
        }
        row.endCell(column, readValue(type, style));
        if (row.bytes().size() > MOST_ROW_BYTES) {
            throw WorkbookZip.tooLarge(file, "row " + row.number(), MOST_ROW_BYTES);
        }
    }

    /** Goes to the reference in {@link #attribute}. */
    private void moveTo(int previous) {
        if (attribute.digits > 0 && attribute.digits != row.number()) {
            if (numbered || previous >= 0) {
                throw damaged("has a cell of another row");
            }
            begin(attribute.digits);
        }
        column = attribute.letters > 0 ? attribute.letters - 1 : column;
        if (column <= previous) {
            throw damaged("has its cells out of order");
        }
    }

    private CellKind readValue(int type, int style) {
        boolean formula = false;
        boolean stored = false;
        boolean inline = false;
        value.clear();
        while (xml.nextChild(dataDepth + 2)) {
            if (xml.is("v") && !inline) {
                xml.text(value);
                stored = true;
            } else if (xml.is("is")) {
                value.clear();
                xml.richText(value);
                inline = true;
            } else {
                formula |= xml.is("f");
            }
        }
        if (inline) {
            value.writeTo(row.bytes());
            return CellKind.TEXT;
        }
        if (formula && !hasResult(type, stored)) {
            row.bytes().room(UNCALCULATED.length).put(UNCALCULATED);
            return CellKind.UNCALCULATED;
        }
        return value.length() == 0 ? CellKind.TEXT : spell(type, style, row.bytes());
    }

    /** A library that cannot calculate stores nothing, or stores 0 and asks Excel to calculate on opening. */
    private boolean hasResult(int type, boolean stored) {
        if (type == STRING || type == INLINE) {
            return stored;
        }
        return value.length() > 0
                && !(type == NUMBER && workbook.awaitsCalculation() && number.read(value) && number.isZero());
    }

    private CellKind spell(int type, int style, Bytes to) {
        if (type == SHARED) {
            if (!workbook.strings().write(value.index(), to)) {
                throw damaged("refers to a string that is missing");
            }
            return CellKind.TEXT;
        }
        if (type == NUMBER && number.read(value)) {
            return spellNumber(format(style), to);
        }
        if (type == STRING || type == INLINE) {
            value.unescapeFrom(0);
            value.writeTo(to);
            return CellKind.TEXT;
        }
        if (type == BOOLEAN && (value.index() == 0 || value.index() == 1)) {
            to.room(FALSE.length).put(value.index() == 1 ? TRUE : FALSE);
            return CellKind.TEXT;
        }
        if (type == ISO_DATE && CellTimes.writeIso(value.toString().trim(), format(style).shows, to)) {
            return CellKind.TIME;
        }
        value.writeTo(to);
        if (type == NUMBER || type == ERROR) {
            return CellKind.ERROR;
        }
        if (type == BOOLEAN || type == ISO_DATE) {
            return CellKind.TEXT;
        }
        throw damaged("has a cell of an unknown type");
    }

    private CellKind spellNumber(CellFormat format, Bytes to) {
        if (format.shows == CellFormat.Shows.NUMBER) {
            return number.write(format.digits, to) ? CellKind.NUMBER : CellKind.ROUNDED;
        }
        if (workbook.times().write(number.value(), format.shows, to)) {
            return CellKind.TIME;
        }
        number.write(1, to);
        return CellKind.NO_DATE;
    }

    private CellFormat format(int style) {
        List<CellFormat> styles = workbook.styles();
        if (style > 0 && style >= styles.size()) {
            throw damaged("refers to a style that is missing");
        }
        return styles.isEmpty() ? CellFormat.GENERAL : styles.get(style);
    }

    private TarucaException damaged(String problem) {
        return WorkbookZip.damaged(file, "row " + row.number() + " " + problem);
    }

    long bytesRead() {
        return xml.bytesRead();
    }

    double progress() {
        return xml.progress();
    }

    @Override
    public void close() {
        xml.close();
    }
}
