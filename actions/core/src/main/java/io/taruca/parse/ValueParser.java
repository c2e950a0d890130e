package io.taruca.parse;

import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import java.time.ZoneId;
import java.util.Optional;

/** Turns one column's text into a typed value, exactly or not at all. */
public interface ValueParser {
    /** Sets the value at {@code index} of {@code row}, or throws rather than round, cut or guess. For one thread. */
    void parse(String text, Row row, int index) throws BadValue;

    /** For one file's values of {@code column}. A time without an offset is in {@code zone}. */
    static ValueParser of(Column column, ZoneId zone, Conventions conventions) {
        if (column.type().numeric()) {
            return new NumberParser(column, conventions);
        }
        if (column.type().temporal()) {
            return new TimeParser(column, zone, conventions);
        }
        if (column.type().kind() == ColumnType.Kind.STRING) {
            return (text, row, index) -> row.setString(index, text);
        }
        return (text, row, index) -> {
            String word = text.trim();
            if (isAny(word, "true", "1", "t", "yes", "y")) {
                row.setNumber(index, 1);
            } else if (isAny(word, "false", "0", "f", "no", "n")) {
                row.setNumber(index, 0);
            } else {
                throw BadValue.notA(column);
            }
        };
    }

    static boolean isAny(String word, String... spellings) {
        for (String spelling : spellings) {
            if (spelling.length() == word.length() && (spelling.equals(word) || spelling.equalsIgnoreCase(word))) {
                return true;
            }
        }
        return false;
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
