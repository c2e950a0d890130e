package io.taruca.parse;

import io.taruca.data.Row;
import io.taruca.data.Vector;
import java.util.function.Supplier;

/** A condition on a value that is not null and has been parsed into a row. */
public interface ValueCheck {
    /** Throws if the value at {@code index} fails it. {@code text} spells it as the file did. Threads share a check. */
    void check(Supplier<String> text, Row row, int index) throws BadValue;

    /** Whether a quick look shows that the first {@code size} values, but for nulls, all pass. */
    default boolean surelyPasses(Vector values, int size) {
        return false;
    }
}
