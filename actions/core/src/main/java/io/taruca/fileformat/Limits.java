package io.taruca.fileformat;

import io.taruca.common.ErrorCode;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.data.Vector;
import io.taruca.parse.BadValue;
import io.taruca.parse.ValueCheck;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** Values that a format cannot bring to both Spark and Hive unchanged. */
final class Limits {
    /** Earlier times depend on the reader's calendar and on local mean times. */
    private static final long FIRST_SAFE_MICROS = Row.micros(Instant.parse("1900-01-02T00:00:00Z"));

    private Limits() {}

    static ValueCheck refusing(LongPredicate unstorable, String reason) {
        return (text, row, index) -> {
            if (unstorable.test(row.number(index))) {
                throw new BadValue(
                        ErrorCode.VALUE_UNSTORABLE,
                        reason,
                        "Correct the value, or store the column as a string or in another format.");
            }
        };
    }

    private static ValueCheck notBefore(long first, String reason) {
        ValueCheck each = refusing(number -> number < first, reason);
        return new ValueCheck() {
            @Override
            public void check(Supplier<String> text, Row row, int index) throws BadValue {
                each.check(text, row, index);
            }

            @Override
            public boolean surelyPasses(Vector values, int size) {
                long[] numbers = values.numbers();
                int row = 0;
                while (row < size && numbers[row] >= first) {
                    row++;
                }
                return row == size;
            }
        };
    }

    /** Those of {@code field}, given a format's own for timestamps and dates. A partition's date is only a folder's name. */
    static List<ValueCheck> of(Field field, TableSchema schema, List<ValueCheck> timestamps, List<ValueCheck> dates) {
        List<ValueCheck> limits = new ArrayList<>();
        if (field.type().equals(ColumnType.TIMESTAMP)) {
            limits.add(notBefore(
                    FIRST_SAFE_MICROS, "is before 1900-01-02, where Spark and Hive read timestamps differently"));
            limits.addAll(timestamps);
        } else if (field.type().temporal() && !schema.partitionedBy().contains(field.name())) {
            limits.addAll(dates);
        }
        return limits;
    }
}
