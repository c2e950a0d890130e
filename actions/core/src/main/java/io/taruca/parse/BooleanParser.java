package io.taruca.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;

/** The usual words for yes and no, in either letter case. */
final class BooleanParser implements ValueParser {
    private static final long NEITHER = -1;
    private static final long TRUE = packed("true");
    private static final long FALSE = packed("false");
    private static final long YES = packed("yes");
    private static final long NO = packed("no");

    private final Column column;

    BooleanParser(Column column) {
        this.column = column;
    }

    @Override
    public void parse(String text, Row row, int index) throws BadValue {
        long value = valueOf(packed(text.trim()));
        if (value == NEITHER) {
            throw BadValue.notA(column)
                    .orAdvise(() -> "A boolean is true, t, yes, y, 1 or an opposite. " + BadValue.orAsString(column));
        }
        row.setNumber(index, value);
    }

    @Override
    public int convertUsual(RawValues raw, int from, int size, Vector to) {
        byte[] text = raw.vector().bytes();
        long[] numbers = raw.vector().numbers();
        for (int row = from; row < size; row++) {
            long value = NEITHER;
            if (to.nulls()[row]) {
                value = 0;
            } else if (raw.form() == RawValues.Form.TEXT) {
                value = valueOf(packed(text, Vector.start(numbers[row]), Vector.length(numbers[row])));
            } else if (raw.form() == RawValues.Form.BOOLEAN) {
                value = numbers[row];
            }
            if (value == NEITHER) {
                return row;
            }
            to.numbers()[row] = value;
        }
        return size;
    }

    private static long packed(String word) {
        byte[] bytes = word.getBytes(UTF_8);
        return packed(bytes, 0, bytes.length);
    }

    /** A short word in lower case as one number, or 0. */
    private static long packed(byte[] text, int start, int length) {
        long word = 0;
        for (int i = 0; i < length; i++) {
            int letter = text[start + i];
            if (letter <= 0 || length >= Long.BYTES) {
                return 0;
            }
            word = word << Byte.SIZE | (letter >= 'A' ? letter | ' ' : letter);
        }
        return word;
    }

    private static long valueOf(long word) {
        if (word == TRUE || word == '1' || word == 't' || word == YES || word == 'y') {
            return 1;
        }
        return word == FALSE || word == '0' || word == 'f' || word == NO || word == 'n' ? 0 : NEITHER;
    }
}
