package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import io.taruca.parse.CellKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The cells of one row, from column A to the last that is not empty. */
final class SheetRow {
    private Bytes bytes = new Bytes(256);
    private int[] ends = new int[16];
    private CellKind[] kinds = new CellKind[16];
    private int width;
    private int number;

    void begin(int newNumber) {
        number = newNumber;
        width = 0;
        bytes.clear();
    }

    /** From 1, as Excel shows it. */
    int number() {
        return number;
    }

    int width() {
        return width;
    }

    /** The cells' texts in UTF-8, one after the other. */
    Bytes bytes() {
        return bytes;
    }

    /** Takes what was appended to {@link #bytes} since the last cell, if anything, as the cell in {@code column}. */
    void endCell(int column, CellKind kind) {
        int start = start(width);
        if (bytes.size() == start) {
            return;
        }
        if (column >= ends.length) {
            ends = Arrays.copyOf(ends, 2 * column + 1);
            kinds = Arrays.copyOf(kinds, ends.length);
        }
        for (; width < column; width++) {
            ends[width] = start;
            kinds[width] = CellKind.TEXT;
        }
        ends[width] = bytes.size();
        kinds[width++] = kind;
    }

    int start(int column) {
        return column == 0 ? 0 : ends[column - 1];
    }

    int end(int column) {
        return ends[column];
    }

    CellKind kind(int column) {
        return kinds[column];
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            texts.add(new String(bytes.array(), start(i), end(i) - start(i), UTF_8));
        }
        return texts;
    }

    SheetRow copy() {
        SheetRow copy = new SheetRow();
        copy.bytes = bytes.copy();
        copy.ends = Arrays.copyOf(ends, width);
        copy.kinds = Arrays.copyOf(kinds, width);
        copy.width = width;
        copy.number = number;
        return copy;
    }
}
