package io.taruca.engine;

import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.fileformat.ValueRange;
import io.taruca.journal.Bounds;
import io.taruca.journal.ImmutableBounds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import javax.annotation.Nullable;

/** Spells what a writer has seen in one column of a file as its {@link Bounds}. */
final class ColumnBounds {
    private ColumnBounds() {}

    static Bounds of(Field field, ValueRange range) {
        boolean bounded = range.hasValues() && isOrdered(field.type(), range);
        return ImmutableBounds.of(
                field.name(),
                range.nulls(),
                bounded ? text(field.type(), range, false) : null,
                bounded ? text(field.type(), range, true) : null);
    }

    /** Readers disagree on the order of bytes and on where NaN sorts, and a char's bounds would depend on its padding. */
    private static boolean isOrdered(ColumnType type, ValueRange range) {
        return type.floating()
                ? !Double.isNaN(asDouble(range, false)) && !Double.isNaN(asDouble(range, true))
                : !type.equals(ColumnType.BINARY) && !type.padded();
    }

    private static double asDouble(ValueRange range, boolean upper) {
        return Double.longBitsToDouble(range.number(upper));
    }

    private static @Nullable String text(ColumnType type, ValueRange range, boolean upper) {
        if (type.textual()) {
            return upper ? StringBounds.above(range.bytes(true)) : StringBounds.below(range.bytes(false));
        }
        if (type.wideDecimal()) {
            return new BigDecimal(new BigInteger(range.bytes(upper)), type.scale()).toPlainString();
        }
        if (type.floating()) {
            return Double.toString(asDouble(range, upper));
        }
        if (type.kind() == ColumnType.Kind.TIMESTAMP) {
            return Row.instant(range.number(upper)).toString();
        }
        Row row = new Row(1);
        row.setNumber(0, range.number(upper));
        return row.text(0, type, ZoneOffset.UTC);
    }
}
