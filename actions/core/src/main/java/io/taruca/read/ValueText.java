package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.time.Instant;
import java.time.LocalDateTime;

/** Spells the values of typed files on one thread, so that one converter checks all input. */
final class ValueText {
    private final CharsetDecoder utf8 = UTF_8.newDecoder();

    /** Takes UTF-8 in a ByteBuffer, a String, Number, Boolean, LocalDate, LocalDateTime or Instant. */
    String of(Object value) throws CharacterCodingException {
        if (value instanceof ByteBuffer) {
            return utf8.decode((ByteBuffer) value).toString();
        }
        if (value instanceof BigDecimal) {
            return ((BigDecimal) value).toPlainString();
        }
        if (value instanceof Instant) {
            return withSeconds(TypedRecords.wallClock((Instant) value)) + "Z";
        }
        return value instanceof LocalDateTime ? withSeconds((LocalDateTime) value) : value.toString();
    }

    /** A formatter would take several times as long. */
    private static String withSeconds(LocalDateTime time) {
        return time.toLocalTime().toNanoOfDay() % 60_000_000_000L == 0 ? time + ":00" : time.toString();
    }
}
