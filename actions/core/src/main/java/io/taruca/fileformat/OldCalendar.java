package io.taruca.fileformat;

import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.parse.RawValues;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * Spark 2 and older Hive count the days before 1582-10-15 in the Julian calendar, and the times before 1900 with other
 * offsets than today's libraries. Their files say so only in their metadata.
 */
final class OldCalendar {
    private static final String SPARK_VERSION = "org.apache.spark.version";
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final Instant FIRST_SAFE_TIME = Instant.parse("1900-01-01T00:00:00Z");

    private static final long FIRST_SAFE_MICROS = Row.micros(FIRST_SAFE_TIME);

    private final boolean old;
    private final boolean oldInt96;
    private final @Nullable String zone;

    /** {@code metadata} gives a file's entry of a name, or null. */
    OldCalendar(Function<String, String> metadata) {
        // Spark began to note its version in 2.4.6.
        String spark = metadata.apply(SPARK_VERSION) == null
                        && metadata.apply("org.apache.spark.sql.parquet.row.metadata") != null
                ? "2"
                : metadata.apply(SPARK_VERSION);
        boolean oldHive = "false".equals(metadata.apply("writer.date.proleptic"))
                || "false".equals(metadata.apply("writer.proleptic"));
        boolean oldSpark = spark != null && spark.matches("[12](\\..*)?");
        old = oldHive || oldSpark || metadata.apply("org.apache.spark.legacyDateTime") != null;
        oldInt96 = oldHive
                || oldSpark
                || (spark != null && spark.startsWith("3.0."))
                || metadata.apply("org.apache.spark.legacyINT96") != null;
        zone = metadata.apply("org.apache.spark.timeZone");
    }

    /** Makes each count of days that of the date which the writer showed for it. */
    void correctDates(Vector days, int size, String field) {
        for (int row = 0; old && row < size; row++) {
            if (days.numbers()[row] < FIRST_GREGORIAN_DAY) {
                days.set(
                        row,
                        clock(TimeUnit.DAYS.toMillis(days.numbers()[row]), ZoneOffset.UTC, field)
                                .toLocalDate()
                                .toEpochDay());
            }
        }
    }

    void correctTimes(RawValues times, int size, boolean int96, String field) {
        for (int row = 0; (int96 ? oldInt96 : old) && row < size; row++) {
            if (times.vector().numbers()[row] < FIRST_SAFE_MICROS) {
                Instant shown = time(times.time(row), field);
                times.setTime(row, shown.getEpochSecond(), shown.getNano());
            }
        }
    }

    private Instant time(Instant stored, String field) {
        if (!stored.isBefore(FIRST_SAFE_TIME)) {
            return stored;
        }
        if (zone == null) {
            throw new Unsupported(
                    field
                            + " has a time before 1900 in an old calendar, and the file does not name the zone that would settle it");
        }
        ZoneId writer = ZoneId.of(zone, ZoneId.SHORT_IDS);
        return clock(stored.toEpochMilli(), writer, field)
                .withNano(stored.get(ChronoField.NANO_OF_SECOND))
                .atZone(writer)
                .toInstant();
    }

    private static LocalDateTime clock(long millis, ZoneId zone, String field) {
        Calendar julian = new GregorianCalendar(TimeZone.getTimeZone(zone.normalized()), Locale.ROOT);
        julian.setTimeInMillis(millis);
        int year = julian.get(Calendar.ERA) == GregorianCalendar.AD
                ? julian.get(Calendar.YEAR)
                : 1 - julian.get(Calendar.YEAR);
        try {
            return LocalDateTime.of(
                    year,
                    julian.get(Calendar.MONTH) + 1,
                    julian.get(Calendar.DAY_OF_MONTH),
                    julian.get(Calendar.HOUR_OF_DAY),
                    julian.get(Calendar.MINUTE),
                    julian.get(Calendar.SECOND));
        } catch (DateTimeException e) {
            throw new Unsupported(field + " has a 29 February that only the Julian calendar has");
        }
    }
}
