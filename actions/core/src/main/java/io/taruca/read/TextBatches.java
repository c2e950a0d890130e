package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.data.Batch;
import io.taruca.data.Vector;
import io.taruca.definition.InputOptions;
import io.taruca.parse.BadValue;
import io.taruca.parse.RawBatch;
import io.taruca.parse.RawValues;
import java.io.IOException;

/** Gathers a text's records into batches for {@link Source.Records}, and keeps them in the file's order with the malformed ones. */
final class TextBatches {
    private final RawValues[] columns;
    private final RawBatch batch;
    private final int capacity;
    private final InputOptions options;
    private final Source.Records records;

    /** Takes one line, which is from {@code start} to {@code end} in the text. */
    interface LineSink {
        void accept(int start, int end, long number) throws IOException;
    }

    /** {@code columns} are filled again and again, one for each of the table's. */
    TextBatches(RawValues[] columns, int mostRecords, InputOptions options, Source.Records records) {
        this.columns = columns;
        this.capacity = Math.min(mostRecords, Batch.rowsFor(columns.length));
        this.batch = new RawBatch(columns, capacity);
        this.options = options;
        this.records = records;
        begin();
    }

    private void begin() {
        batch.clear();
        for (RawValues column : columns) {
            column.reset(RawValues.Form.TEXT, 0, capacity);
        }
    }

    int capacity() {
        return capacity;
    }

    /** The row in which the caller sets a record's fields, before it calls {@link #add}. */
    int nextRow() {
        return batch.size();
    }

    Vector column(int index) {
        return columns[index].vector();
    }

    /** Says that a field is no marker of null. */
    void markLiteral(int column, int row) {
        columns[column].literal().set(row);
    }

    void add(long line) throws IOException {
        batch.add(line);
        if (batch.full()) {
            flush();
        }
    }

    void add(String[] fields, long line) throws IOException {
        for (int i = 0; i < fields.length; i++) {
            column(i).setString(nextRow(), fields[i]);
        }
        add(line);
    }

    void malformed(long line, String text, BadValue why) throws IOException {
        flush();
        records.malformed(line, text, why);
    }

    void leftOut(long lines) {
        records.leftOut(lines);
    }

    void flush() throws IOException {
        if (batch.size() > 0) {
            records.take(batch);
            begin();
        }
    }

    /** Whether {@code input.skipPattern} leaves out this line of {@code text}. */
    boolean skips(byte[] text, int start, int end) {
        if (!options.skipPattern().isPresent()) {
            return false;
        }
        int last = end;
        while (last > start && Lines.isBreak(text[last - 1])) {
            last--;
        }
        return options.skips(new String(text, start, last - start, UTF_8));
    }

    /** Gives {@code sink} each line of a scan in {@link Dialect#lines} that is a record, and counts the others. */
    void forEachLine(RecordScanner scan, long firstLine, LineSink sink) throws IOException {
        for (int line = 0; line < scan.records(); line++) {
            int start = scan.start(line);
            int end = start + Vector.length(scan.slices()[line]);
            if (Lines.blank(scan.text(), start, end) || skips(scan.text(), start, end)) {
                leftOut(1);
            } else {
                sink.accept(start, end, firstLine + line);
            }
        }
        flush();
    }
}
