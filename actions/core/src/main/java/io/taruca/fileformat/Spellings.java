package io.taruca.fileformat;

import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.UUID;

/** The text of the values that files have a type for, and tables do not. */
final class Spellings {
    /** Where Spark notes its own type of a field that ORC or Avro stores as a plain number. */
    static final String SPARK_TYPE = "spark.sql.catalyst.type";

    private Spellings() {}

    static String uuid(byte[] bytes, int start) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(start), halves.getLong(start + Long.BYTES)).toString();
    }

    static String timeOfDay(long count, long perSecond) {
        return count == perSecond * 86_400
                ? "24:00:00"
                : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(count * (1_000_000_000 / perSecond)));
    }
}
