package io.taruca.parse;

import io.taruca.data.Row;
import io.taruca.data.Vector;

/** Text stays as it is, where it is. */
final class StringParser implements ValueParser {
    @Override
    public void parse(String text, Row row, int index) {
        row.setString(index, text);
    }

    @Override
    public int convertUsual(RawValues raw, int from, int size, Vector to) {
        boolean[] nulls = to.nulls();
        long[] slices = raw.vector().numbers();
        long[] values = to.numbers();
        boolean text = raw.form() == RawValues.Form.TEXT;
        if (text) {
            to.borrowFrom(raw.vector());
        }
        for (int row = from; row < size; row++) {
            if (!text && !nulls[row]) {
                return row;
            }
            values[row] = nulls[row] ? 0 : slices[row];
        }
        return size;
    }
}
