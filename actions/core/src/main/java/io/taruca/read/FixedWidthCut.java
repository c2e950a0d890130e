package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.data.Vector;

/** Cuts one line of UTF-8 after another into a fixed-width record's fields. For one thread. */
final class FixedWidthCut {
    private final FieldSpans spans;
    private final LetterWidths widths;

    /** Where each position up to the width begins in the text, unless each byte is a position. */
    private int[] offsets = {};

    private byte[] text = {};
    private int start;
    private int end;
    private boolean byBytes;
    private int length;
    private boolean splitsALetter;

    FixedWidthCut(FieldSpans spans, LetterWidths widths) {
        this.spans = spans;
        this.widths = widths;
    }

    void cut(byte[] line, int from, int to, boolean ascii) {
        text = line;
        start = from;
        end = to;
        byBytes = ascii && widths.asciiIsOne();
        length = to - from;
        splitsALetter = false;
        if (!byBytes) {
            measure();
        }
    }

    /** Whether the line has the form of a record. */
    boolean fits() {
        return !splitsALetter
                && spans.allowsLength(length)
                && (spans.allowsTail() || Lines.blank(text, offset(spans.width()), end));
    }

    private void measure() {
        int width = spans.width();
        offsets = offsets.length > width ? offsets : new int[width + 1];
        length = 0;
        for (int at = start; at < end; at += LetterWidths.utf8Length(text[at])) {
            int first = length;
            length += widths.of(text, at);
            for (int position = first; position < length && position <= width; position++) {
                offsets[position] = at;
                splitsALetter |= position > first && spans.isEdge(position);
            }
        }
    }

    private int offset(int position) {
        if (position >= length) {
            return end;
        }
        return byBytes ? start + position : offsets[position];
    }

    /** A column's field without its padding, as a {@link Vector#slice} of the text. */
    long slice(int column) {
        int from = offset(spans.start(column));
        int to = offset(spans.end(column));
        while (from < to && text[to - 1] == ' ') {
            to--;
        }
        while (from < to && text[from] == ' ') {
            from++;
        }
        return Vector.slice(from, to - from);
    }

    String field(int column) {
        long slice = slice(column);
        return new String(text, Vector.start(slice), Vector.length(slice), UTF_8);
    }

    /** The line's length in the unit. */
    int length() {
        return length;
    }

    boolean splitsALetter() {
        return splitsALetter;
    }
}
