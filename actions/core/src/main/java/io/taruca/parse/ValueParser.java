package io.taruca.parse;

import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Turns one column's text into a typed value, exactly or not at all. */
public interface ValueParser {
    /** Sets the value at {@code index} of {@code row}, or throws rather than round, cut or guess. For one thread. */
    void parse(String text, Row row, int index) throws BadValue;

    /**
     * Sets the values of {@code to} from row {@code from} on, for as long as they are null there already or have a usual
     * form, and makes no object for them. Returns the first row that it leaves to {@link #parse}, or {@code size}.
     */
    int convertUsual(RawValues raw, int from, int size, Vector to);

    /** As {@link #convertUsual}, for all rows. {@code unusual} is given each of the others. */
    default void convert(RawValues raw, int size, Vector to, IntConsumer unusual) {
        for (int row = convertUsual(raw, 0, size, to); row < size; row = convertUsual(raw, row + 1, size, to)) {
            unusual.accept(row);
        }
    }

    /** For one file's values of {@code column}. A time without an offset is in {@code zone}. */
    static ValueParser of(Column column, ZoneId zone, Conventions conventions) {
        if (column.type().numeric()) {
            return new NumberParser(column, conventions);
        }
        if (column.type().temporal()) {
            return new TimeParser(column, zone, conventions);
        }
        return column.type().kind() == ColumnType.Kind.STRING ? new StringParser() : new BooleanParser(column);
    }

    /** A value from a definition, at index 0. */
    static Row parseStated(Column column, ZoneId zone, String text) throws BadValue {
        Row row = new Row(1);
        ofStated(column, zone, text).parse(text, row, 0);
        return row;
    }

    /** For text from a definition, where an ISO date is right whatever the column's format. */
    static ValueParser ofStated(Column column, ZoneId zone, String text) {
        boolean iso = text.matches("\\d{4}-\\d\\d-\\d\\d.*");
        return of(
                iso ? ImmutableColumn.copyOf(column).withFormat(Optional.empty()) : column,
                zone,
                Conventions.standard());
    }
}
