package io.taruca.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** A line of generated text, built as bytes: formatters would take longer than the loads that are timed. */
final class Line {
    private static final int FIRST_DAY = 19_000;
    private static final byte[][] DATES = IntStream.range(FIRST_DAY, FIRST_DAY + 4000)
            .mapToObj(day -> LocalDate.ofEpochDay(day).toString().getBytes(UTF_8))
            .toArray(byte[][]::new);

    private final byte[] bytes = new byte[1 << 16];
    private int length;

    Line clear() {
        length = 0;
        return this;
    }

    Line ascii(char character) {
        bytes[length++] = (byte) character;
        return this;
    }

    Line ascii(String text) {
        for (int i = 0; i < text.length(); i++) {
            ascii(text.charAt(i));
        }
        return this;
    }

    Line bytes(byte[] text) {
        System.arraycopy(text, 0, bytes, length, text.length);
        length += text.length;
        return this;
    }

    /** {@code value} is not negative. */
    Line number(long value) {
        int count = 1;
        for (long limit = 10; count < 19 && value >= limit; limit *= 10) {
            count++;
        }
        return digits(value, count);
    }

    /** The last {@code count} digits, with leading zeros. */
    Line digits(long value, int count) {
        long rest = value;
        for (int i = length + count - 1; i >= length; i--) {
            bytes[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        length += count;
        return this;
    }

    /** {@code unscaled} is not negative. */
    Line decimal(long unscaled, int scale) {
        long unit = 1;
        for (int i = 0; i < scale; i++) {
            unit *= 10;
        }
        return number(unscaled / unit).ascii('.').digits(unscaled, scale);
    }

    /** A day from 2022-01-08, in the ten years after it. */
    Line date(long epochDay) {
        return bytes(DATES[(int) epochDay - FIRST_DAY]);
    }

    Line time(long secondOfDay) {
        return digits(secondOfDay / 3600, 2)
                .ascii(':')
                .digits(secondOfDay / 60 % 60, 2)
                .ascii(':')
                .digits(secondOfDay % 60, 2);
    }

    /** As {@link java.time.Instant} prints it. */
    Line instant(long epochMilli) {
        date(epochMilli / 86_400_000).ascii('T').time(epochMilli / 1000 % 86_400);
        return (epochMilli % 1000 == 0 ? this : ascii('.').digits(epochMilli, 3)).ascii('Z');
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, length);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
