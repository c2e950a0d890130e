package io.taruca.fileformat;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.config.ColumnKey;
import io.taruca.config.Format;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.data.Vector;
import io.taruca.parse.BadValue;
import io.taruca.parse.ValueCheck;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** Values that a format cannot bring to both Spark and Hive unchanged. */
final class Limits {
    /** Earlier times depend on the reader's calendar and on local mean times. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 1, 1);

    /** Until then {@link TimeZone} knows no local mean time, and gives each zone today's standard offset. */
    private static final long FIRST_KNOWN_OFFSET = FIRST_DAY.toEpochDay() * 86_400_000_000L;

    private Limits() {}

    static ValueCheck refusing(LongPredicate unstorable, String reason, Supplier<String> advice) {
        return new ValueCheck() {
            @Override
            public void check(Supplier<String> text, Row row, int index) throws BadValue {
                if (unstorable.test(row.number(index))) {
                    throw new BadValue(ErrorCode.VALUE_UNSTORABLE, reason, advice);
                }
            }

            @Override
            public boolean surelyPasses(Vector values, int size) {
                long[] numbers = values.numbers();
                int row = 0;
                while (row < size && !unstorable.test(numbers[row])) {
                    row++;
                }
                return row == size;
            }
        };
    }

    static ValueCheck onlyInParquet(LongPredicate unstorable, String reason) {
        return refusing(unstorable, reason, () -> BadValue.orNewTable(Key.FORMAT, Format.PARQUET));
    }

    /** For instants that Spark reads through {@code java.sql.Timestamp}, in the zone of its own JVM. */
    static ValueCheck from1900InUtc() {
        return onlyInParquet(
                micros -> micros < FIRST_KNOWN_OFFSET,
                "is before 1900 in UTC, where Spark and Hive read it differently");
    }

    /** For clock times that Spark reads through {@code java.sql.Timestamp}. */
    static ValueCheck withKnownOffset(ZoneId zone) {
        return onlyInParquet(
                micros -> micros < FIRST_KNOWN_OFFSET && !offsetsAgree(zone, Row.instant(micros)),
                "is before 1900 in UTC, where Spark and Hive give " + zone + " different offsets");
    }

    private static boolean offsetsAgree(ZoneId zone, Instant instant) {
        return TimeZone.getTimeZone(zone.normalized()).getOffset(instant.toEpochMilli())
                == zone.getRules().getOffset(instant).getTotalSeconds() * 1000;
    }

    /** Those of {@code field}, given a format's own for timestamps and dates. A partition's date is only a folder's name. */
    static List<ValueCheck> of(Field field, TableSchema schema, List<ValueCheck> timestamps, List<ValueCheck> dates) {
        List<ValueCheck> limits = new ArrayList<>();
        if (field.type().equals(ColumnType.TIMESTAMP)) {
            long first = Row.micros(FIRST_DAY.atStartOfDay(schema.zone()).toInstant());
            limits.add(refusing(
                    micros -> micros < first,
                    "is before 1900, where Spark and Hive read timestamps differently",
                    () -> "Correct the file, or load it into a new table with "
                            + Advice.setting(ColumnKey.TYPE.of(field.name()), ColumnType.STRING)
                            + " and no format or round for that column."));
            limits.addAll(timestamps);
        } else if (field.type().temporal() && !schema.partitionedBy().contains(field.name())) {
            limits.addAll(dates);
        }
        return limits;
    }
}
