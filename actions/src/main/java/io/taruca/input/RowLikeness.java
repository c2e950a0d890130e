package io.taruca.input;

import io.taruca.common.ErrorCode;
import io.taruca.table.Column;
import io.taruca.table.ColumnType;
import io.taruca.table.Row;
import io.taruca.table.Table;
import io.taruca.value.BadValue;
import io.taruca.value.Conventions;
import io.taruca.value.ValueParser;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Judges whether a line that is not read as a row could be one. */
final class RowLikeness {
    private final Table table;
    private final Conventions open = new Conventions(null, Optional.empty(), Optional.empty());
    private final Map<Integer, ValueParser> parsers = new ConcurrentHashMap<>();

    RowLikeness(Table table) {
        this.table = table;
    }

    /** Whether each of {@code fields}, which follow the table's columns, is a value of its column. */
    boolean fits(String[] fields) {
        Row row = new Row(1);
        for (int i = 0; i < fields.length; i++) {
            Column column = table.columns().get(i);
            try {
                if (isFilled(fields[i])) {
                    parsers.computeIfAbsent(i, unused -> ValueParser.of(column, table.timestampZone(), open))
                            .parse(fields[i].trim(), row, 0);
                } else if (column.inFile() && !column.nullable()) {
                    return false;
                }
            } catch (BadValue e) {
                if (e.code() != ErrorCode.VALUE_AMBIGUOUS) {
                    return false;
                }
            }
        }
        return true;
    }

    /** As {@link #fits}, but a title padded with empty fields is no row: it needs a typed value, or most fields filled. */
    boolean looksLikeARow(String[] fields) {
        int[] filled = IntStream.range(0, fields.length)
                .filter(i -> isFilled(fields[i]))
                .toArray();
        boolean typed = Arrays.stream(filled)
                .anyMatch(i -> !table.columns().get(i).type().equals(ColumnType.STRING));
        return (typed
                        || filled.length * 2L
                                > table.columns().stream()
                                        .filter(Column::inFile)
                                        .count())
                && fits(fields);
    }

    private boolean isFilled(@Nullable String field) {
        return field != null
                && !Lines.blank(field)
                && !field.trim().equals(table.input().nullValue());
    }
}
