package io.taruca.parse;

import io.taruca.data.Row;

/** A condition on a value that is not null and has been parsed into a row. */
public interface ValueCheck {
    void check(String text, Row row, int index) throws BadValue;
}
