package io.taruca.input;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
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

    static IOException unsupported(String field, Object type) {
        return new IOException(field + " is of the type " + type + ", which no column can hold");
    }

    static Instant instant(long count, long perSecond) {
        return Instant.ofEpochSecond(
                Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * (1_000_000_000 / perSecond));
    }

    /** These formats keep a time without a zone as if it were in UTC. */
    static LocalDateTime wallClock(Instant instant) {
        return LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
    }
}
