package io.taruca.read;

import java.io.IOException;
import java.util.Optional;

/** How one text file lays out its records, as its head shows. Threads share it. */
interface TextLayout {
    /** Control records, titles and the header. */
    int linesBeforeData();

    /** How many of those are the header. */
    int headerLines();

    /** One line's fields, following the table's columns. Empty if it has not the form of a record. */
    Optional<String[]> fieldsOf(String line);

    default Dialect dialect() {
        return Dialect.lines();
    }

    /** Gives {@code out} the records of a scan in its {@link #dialect}, the first of which is on {@code firstLine}. */
    void read(RecordScanner scan, long firstLine, boolean endsFile, TextBatches out) throws IOException;
}
