package io.taruca.read;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import javax.annotation.Nullable;

/** A file that names and types its own fields. */
interface TypedRecords extends Closeable {
    List<String> names();

    /** Called once, before {@link #next}, with the places among {@link #names} that are wanted, in rising order. */
    void start(int[] fields) throws IOException;

    /**
     * The next record's wanted values, or null at the end. Each is null or of a class that {@link ValueText} spells, and
     * stays as it is while further records are read.
     */
    @Nullable
    Object[] next() throws IOException;

    /** About how much of the file has been read, from 0 to 1, after {@code records} records. */
    double shareRead(long records);

    /** Something in a sound file that cannot be read exactly. */
    final class Unsupported extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Unsupported(String problem) {
            super(problem);
        }
    }

    /** Where Spark notes its own type of a field that ORC or Avro stores as a plain number. */
    String SPARK_TYPE = "spark.sql.catalyst.type";

    static Unsupported unsupported(String field, Object type) {
        return new Unsupported(field + " is of the type " + type + ", which no column can hold");
    }

    static Instant instant(long count, long perSecond) {
        return Instant.ofEpochSecond(
                Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * (1_000_000_000 / perSecond));
    }

    /** These formats keep a time without a zone as if it were in UTC. */
    static LocalDateTime wallClock(Instant instant) {
        return LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
    }

    static String uuid(byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong()).toString();
    }

    /** As text, since no column has such a type. */
    static String timeOfDay(long count, long perSecond) {
        return count == perSecond * 86_400
                ? "24:00:00"
                : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(count * (1_000_000_000 / perSecond)));
    }
}
