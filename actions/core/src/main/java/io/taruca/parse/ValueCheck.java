package io.taruca.parse;

import io.taruca.data.Row;

/** A condition on a value that is not null and has been parsed into a row. */
public interface ValueCheck {
    /** Throws if the value at {@code index}, which was read from {@code text}, fails it. Threads share a check. */
    void check(String text, Row row, int index) throws BadValue;
}
