package io.taruca.parse;

/** Some records of one input file, in its order and not yet typed. Its columns follow the table's. */
public final class RawBatch {
    private final RawValues[] columns;
    private final long[] lines;
    private int size;

    /** A column that the file does not give stays null. */
    public RawBatch(RawValues[] columns, int capacity) {
        this.columns = columns;
        lines = new long[capacity];
    }

    public RawValues column(int index) {
        return columns[index];
    }

    public int size() {
        return size;
    }

    public boolean full() {
        return size == lines.length;
    }

    /** The line in which a record begins, from 1. */
    public long line(int row) {
        return lines[row];
    }

    /** Adds a record, whose values the caller sets. Returns its row. */
    public int add(long line) {
        lines[size] = line;
        return size++;
    }

    public void clear() {
        size = 0;
    }

    /** One record's fields as text, with null for no value. */
    public String[] texts(int row) {
        String[] texts = new String[columns.length];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = row < columns[i].vector().nulls().length ? columns[i].text(row) : null;
        }
        return texts;
    }
}
