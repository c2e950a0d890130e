package io.taruca.read;

import io.taruca.common.ValueStyle;
import java.util.List;
import org.immutables.value.Value;

/** The fields of a delimited file, as its header names them or as they are stated. */
@Value.Immutable
@ValueStyle
abstract class Header {
    abstract Dialect dialect();

    /** The header's line, or else the first row's. */
    abstract String line();

    /** What a repeat of the header would hold. */
    abstract List<String> names();

    abstract ColumnMatch match();

    /** How many lines the header takes up, which an escaped break in a name does not add to. */
    @Value.Default
    int lines() {
        return 0;
    }

    /** Control records, titles, the header and its rule. */
    abstract int linesBeforeData();

    /** The rule of dashes that a console prints under it, if any, with its fields joined by the separator. */
    @Value.Default
    String rule() {
        return "";
    }
}
