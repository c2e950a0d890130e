package io.taruca.read;

import io.taruca.common.Bytes;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** A stored number, and its spelling to the 15 significant digits that Excel shows. It is filled again and again. */
final class CellNumber {
    private static final int SHOWN_DIGITS = 15;
    private static final int READ_DIGITS = 18;
    private static final int MOST_PLAIN_DECIMALS = 40;
    private static final int MOST_EXPONENT = 9999;
    private static final long[] TENS =
            LongStream.iterate(1, ten -> ten * 10).limit(READ_DIGITS + 1).toArray();

    private boolean negative;

    /** The value is this times ten to the {@link #exponent}. */
    private long digits;

    private int exponent;

    /** False if the text is no number. */
    boolean read(CellText text) {
        int at = 0;
        int end = text.length();
        while (at < end && text.at(at) <= ' ') {
            at++;
        }
        while (end > at && text.at(end - 1) <= ' ') {
            end--;
        }
        negative = at < end && text.at(at) == '-';
        at += negative || (at < end && text.at(at) == '+') ? 1 : 0;
        long value = 0;
        int power = 0;
        boolean any = false;
        boolean fraction = false;
        for (; at < end; at++) {
            int digit = text.at(at) - '0';
            if (digit >= 0 && digit <= 9) {
                any = true;
                if (value < TENS[READ_DIGITS - 1]) {
                    value = value * 10 + digit;
                    power -= fraction ? 1 : 0;
                } else {
                    power += fraction ? 0 : 1;
                }
            } else if (text.at(at) == '.' && !fraction) {
                fraction = true;
            } else {
                break;
            }
        }
        digits = value;
        exponent = power;
        return any && (at == end || ((text.at(at) | ' ') == 'e' && readExponent(text, at + 1, end)));
    }

    private boolean readExponent(CellText text, int start, int end) {
        boolean down = start < end && text.at(start) == '-';
        int first = down || (start < end && text.at(start) == '+') ? start + 1 : start;
        int power = 0;
        for (int at = first; at < end; at++) {
            int digit = text.at(at) - '0';
            power = power * 10 + digit;
            if (digit < 0 || digit > 9 || power > MOST_EXPONENT) {
                return false;
            }
        }
        exponent += down ? -power : power;
        return first < end;
    }

    boolean isZero() {
        return digits == 0;
    }

    double value() {
        double size = exponent <= 0 && exponent >= -READ_DIGITS
                ? (double) digits / TENS[-exponent]
                : digits * Math.pow(10, exponent);
        return digits == 0 ? 0 : negative ? -size : size;
    }

    /**
     * Appends it, with at least {@code leastDigits} before the point. Returns false if it has digits before its point
     * that Excel does not keep.
     */
    boolean write(int leastDigits, Bytes to) {
        long shown = digits;
        int power = shown == 0 ? 0 : exponent;
        if (shown >= TENS[SHOWN_DIGITS]) {
            int excess = lengthOf(shown) - SHOWN_DIGITS;
            shown = (shown + TENS[excess] / 2) / TENS[excess];
            power += excess;
        }
        while (shown != 0 && shown % 10 == 0) {
            shown /= 10;
            power++;
        }
        ByteBuffer out = to.room(leastDigits + MOST_PLAIN_DECIMALS + 2 * SHOWN_DIGITS);
        if (negative && shown != 0) {
            out.put((byte) '-');
        }
        int length = lengthOf(shown);
        boolean kept = length + power <= SHOWN_DIGITS;
        if (kept && power >= -MOST_PLAIN_DECIMALS) {
            putDecimal(power > 0 ? shown * TENS[power] : shown, Math.max(0, -power), leastDigits, out);
        } else {
            putDecimal(shown, length - 1, 1, out);
            out.put((byte) 'E').put((byte) (kept ? '-' : '+'));
            putDigits(Math.abs(length - 1 + power), 2, out);
        }
        return kept;
    }

    private static void putDecimal(long unscaled, int scale, int leastDigits, ByteBuffer out) {
        long unit = TENS[Math.min(scale, READ_DIGITS)];
        putDigits(unscaled / unit, leastDigits, out);
        if (scale > 0) {
            putDigits(unscaled % unit, scale, out.put((byte) '.'));
        }
    }

    /** Puts a number that is not negative, with leading zeros up to {@code leastDigits}. */
    static void putDigits(long number, int leastDigits, ByteBuffer out) {
        int start = out.arrayOffset() + out.position();
        int end = start + Math.max(leastDigits, lengthOf(number));
        byte[] bytes = out.array();
        long rest = number;
        for (int at = end - 1; at >= start; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        out.position(end - out.arrayOffset());
    }

    private static int lengthOf(long number) {
        int length = 1;
        while (length < TENS.length && number >= TENS[length]) {
            length++;
        }
        return length;
    }
}
