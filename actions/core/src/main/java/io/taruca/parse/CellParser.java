package io.taruca.parse;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.config.ColumnKey;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** One column of a sheet. Only its text cells are spelt as the supplier pleases; the others have one exact spelling. */
public final class CellParser implements ValueParser {
    private final Column column;
    private final Supplier<CellKind[]> kinds;
    private final ValueParser texts;
    private final ValueParser numbers;
    private final ValueParser times;

    /** Where the cells of one kind end, so that those after an unusual one are not searched again. */
    private int runEnd;

    /** {@code kinds} gives those of the batch that is being converted. */
    public CellParser(Column column, ZoneId zone, Conventions conventions, Supplier<CellKind[]> kinds) {
        this.column = column;
        this.kinds = kinds;
        texts = ValueParser.of(column, zone, conventions);
        numbers = ValueParser.of(column, zone, Conventions.standard());
        times = ValueParser.of(
                ImmutableColumn.copyOf(column).withFormat(Optional.empty()), zone, Conventions.standard());
    }

    /** Null for a cell that is no value of this column. */
    private @Nullable ValueParser parserOf(CellKind kind) {
        switch (kind) {
            case TEXT:
                return texts;
            case NUMBER:
                return numbers;
            case TIME:
                return times;
            case ROUNDED:
                return column.type().floating() ? numbers : null;
            default:
                return null;
        }
    }

    @Override
    public void parse(String text, Row row, int index) throws BadValue {
        CellKind kind = kinds.get()[row.index()];
        ValueParser parser = parserOf(kind);
        if (parser == null) {
            throw refusal(kind);
        }
        parser.parse(text, row, index);
    }

    @Override
    public int convertUsual(RawValues raw, int from, int size, Vector to) {
        CellKind[] cells = kinds.get();
        runEnd = from == 0 ? 0 : runEnd;
        for (int row = from; row < size; row = runEnd) {
            if (row >= runEnd) {
                runEnd = row + 1;
                while (runEnd < size && cells[runEnd] == cells[row]) {
                    runEnd++;
                }
            }
            ValueParser parser = parserOf(cells[row]);
            int unusual = parser == null ? row : parser.convertUsual(raw, row, runEnd, to);
            if (unusual < runEnd) {
                return unusual;
            }
        }
        return size;
    }

    private BadValue refusal(CellKind kind) {
        switch (kind) {
            case ROUNDED:
                return new BadValue(
                        ErrorCode.VALUE_AMBIGUOUS,
                        "is a number of over 15 digits, of which Excel keeps only the first 15",
                        "Have the column exported as text, or set "
                                + Advice.setting(ColumnKey.TYPE.of(column.name()), "double")
                                + " if the value is approximate.");
            case UNCALCULATED:
                return new BadValue(
                        ErrorCode.VALUE_INVALID,
                        "is a formula whose result is not stored",
                        "Have the workbook opened and saved in Excel, which calculates it.");
            case NO_DATE:
                return new BadValue(
                        ErrorCode.DATE_INVALID,
                        "is formatted as a date, but is outside Excel's calendar",
                        "Correct the cell or its format.");
            default:
                return new BadValue(ErrorCode.VALUE_INVALID, "is an error cell", "Correct the cell.");
        }
    }
}
