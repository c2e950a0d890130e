package io.taruca.fileformat;

import io.taruca.common.ErrorCode;
import io.taruca.data.Row;
import io.taruca.parse.BadValue;
import io.taruca.parse.ValueCheck;
import java.time.Instant;
import java.util.function.LongPredicate;

/** Values that a format cannot bring to both Spark and Hive unchanged. */
public final class Limits {
    /** Earlier times depend on the reader's calendar and on local mean times. */
    private static final long FIRST_SAFE_MICROS = Row.micros(Instant.parse("1900-01-02T00:00:00Z"));

    private Limits() {}

    public static ValueCheck refusing(LongPredicate unstorable, String reason) {
        return (text, row, index) -> {
            if (unstorable.test(row.number(index))) {
                throw new BadValue(
                        ErrorCode.VALUE_UNSTORABLE,
                        reason,
                        "Correct the value, or store the column as a string or in another format.");
            }
        };
    }

    public static ValueCheck oldTimestamps() {
        return refusing(
                micros -> micros < FIRST_SAFE_MICROS,
                "is before 1900-01-02, where Spark and Hive read timestamps differently");
    }
}
