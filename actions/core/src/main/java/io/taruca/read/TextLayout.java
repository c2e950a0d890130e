package io.taruca.read;

import java.io.IOException;
import java.nio.CharBuffer;
import java.util.Optional;

/** How one text file lays out its records, as its head shows. */
interface TextLayout {
    /** Control records, titles and the header. */
    int linesBeforeData();

    /** How many of those are the header. */
    int headerLines();

    /** One line's fields, following the table's columns. Empty if it has not the form of a record. */
    Optional<String[]> fieldsOf(String line) throws IOException;

    default Optional<Character> separator() {
        return Optional.empty();
    }

    default Optional<Character> quote() {
        return Optional.empty();
    }

    /** Whether spaces follow each separator. */
    default boolean padded() {
        return false;
    }

    /** {@code text} is whole records from the start of its array, and {@code piece} says where they are in the file. */
    void read(CharBuffer text, TextChunker.Piece piece, Source.Records records) throws IOException;
}
