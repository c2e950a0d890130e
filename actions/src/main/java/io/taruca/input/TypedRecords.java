package io.taruca.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import javax.annotation.Nullable;

/** A file that names and types its own fields. Values are given as text, so that one converter checks all input. */
interface TypedRecords extends Closeable {
    List<String> names();

    /** Moves to the next record; false at the end. */
    boolean advance() throws IOException;

    @Nullable
    String text(int field) throws IOException;

    /** About how much of the file has been read, from 0 to 1, after {@code records} records. */
    double shareRead(long records);

    static IOException unsupported(String field, Object type) {
        return new IOException(field + " is of the type " + type + ", which no column can hold");
    }

    static String utf8(ByteBuffer bytes) throws CharacterCodingException {
        return UTF_8.newDecoder().decode(bytes).toString();
    }

    static String timestamp(long count, long perSecond, ZoneKind kind) {
        Instant instant = Instant.ofEpochSecond(
                Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * (1_000_000_000 / perSecond));
        return timestamp(instant, kind);
    }

    static String timestamp(Instant instant, ZoneKind kind) {
        return kind == ZoneKind.INSTANT
                ? instant.toString()
                : LocalDateTime.ofInstant(instant, ZoneOffset.UTC).toString();
    }

    enum ZoneKind {
        INSTANT,
        WALL_CLOCK
    }
}
