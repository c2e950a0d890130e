package io.taruca.read;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The text around the values of one sound record. A record with the same text around its values has the same keys and
 * nesting, so only its values need reading. For one thread.
 */
final class JsonTemplate {
    private final List<Gap> learnt = new ArrayList<>();
    private Gap[] gaps = {};
    private int taken;
    private int lines;
    private final BitSet escaped = new BitSet();

    /** Where each value of the last match begins and ends. */
    private int[] bounds = {};

    /** The text before a value, or after the last. */
    private static final class Gap {
        final int length;

        /** Each eight of its bytes, and then the mask of those that count. */
        final long[] words;

        /** Those that take the value after it. */
        final int[] columns;

        Gap(byte[] text, int from, int to, int[] columns) {
            this.columns = columns;
            length = to - from;
            words = new long[(length + Long.BYTES - 1) / Long.BYTES * 2];
            for (int i = 0; i < length; i++) {
                words[i / Long.BYTES * 2] |= (text[from + i] & 0xFFL) << (i % Long.BYTES * Byte.SIZE);
                words[i / Long.BYTES * 2 + 1] |= 0xFFL << (i % Long.BYTES * Byte.SIZE);
            }
        }
    }

    /** Of the record that begins at {@code start}, to which its values are then added. */
    JsonTemplate(int start) {
        taken = start;
    }

    void addValue(byte[] text, int start, int end, int[] columns) {
        learnt.add(new Gap(text, taken, start, columns));
        lines += Lines.breaksIn(text, taken, start);
        taken = end;
    }

    JsonTemplate finish(byte[] text, int end) {
        addValue(text, end, end, new int[0]);
        gaps = learnt.toArray(gaps);
        bounds = new int[2 * values()];
        return this;
    }

    int values() {
        return gaps.length - 1;
    }

    int[] columns(int value) {
        return gaps[value].columns;
    }

    int start(int value) {
        return bounds[2 * value];
    }

    int end(int value) {
        return bounds[2 * value + 1];
    }

    boolean hasEscapes(int value) {
        return escaped.get(value);
    }

    /** Passes the record at the cursor if it fits, and has no object or array for a value. Otherwise the cursor stays. */
    boolean match(JsonText text) {
        int start = text.offset();
        escaped.clear();
        int end;
        try {
            end = endOfMatch(text, start);
        } catch (JsonText.Broken foundAgain) {
            end = -1;
        }
        text.moveTo(end < 0 ? start : end, end < 0 ? 0 : lines);
        return end >= 0;
    }

    /** Negative if there is none. */
    private int endOfMatch(JsonText text, int start) throws JsonText.Broken {
        byte[] bytes = text.bytes;
        ByteBuffer words = text.words;
        int last = Math.min(text.end(), bytes.length - Long.BYTES);
        int at = start;
        for (int value = 0; ; value++) {
            long[] wanted = gaps[value].words;
            int next = at + gaps[value].length;
            if (next > last) {
                return -1;
            }
            long difference = 0;
            for (int i = 0; i < wanted.length; i += 2, at += Long.BYTES) {
                difference |= (words.getLong(at) ^ wanted[i]) & wanted[i + 1];
            }
            if (difference != 0 || value == values()) {
                return difference == 0 ? next : -1;
            }
            at = bytes[next] == '"' ? endOfPlainString(text, next + 1, last) : endOfShortNumber(text, next, last);
            if (at < 0) {
                if (bytes[next] <= ' ' || bytes[next] == '{' || bytes[next] == '[') {
                    return -1;
                }
                text.moveTo(next, 0);
                text.passValue(0);
                escaped.set(value, bytes[next] == '"' && text.hasEscapes());
                at = text.offset();
            }
            bounds[2 * value] = next;
            bounds[2 * value + 1] = at;
        }
    }

    /** Negative for one that {@link JsonText} must judge, as with {@link #endOfShortNumber}. */
    private static int endOfPlainString(JsonText text, int from, int last) {
        for (int at = from; at < last; at += Long.BYTES) {
            long stops = JsonText.stopsIn(text.words.getLong(at));
            if (stops != 0) {
                int stop = at + (Long.numberOfTrailingZeros(stops) >>> 3);
                return text.bytes[stop] == '"' ? stop + 1 : -1;
            }
        }
        return -1;
    }

    private static int endOfShortNumber(JsonText text, int from, int last) {
        int first = text.bytes[from] == '-' ? from + 1 : from;
        int end = endOfDigits(text, first, last);
        if (end < 0 || (text.bytes[first] == '0' && end > first + 1)) {
            return -1;
        }
        end = text.bytes[end] == '.' ? endOfDigits(text, end + 1, last) : end;
        return end < 0 || (text.bytes[end] | ' ') == 'e' ? -1 : end;
    }

    /** Of one to seven. */
    private static int endOfDigits(JsonText text, int from, int last) {
        if (from > last) {
            return -1;
        }
        long digits = text.words.getLong(from) ^ ('0' * JsonText.ONES);
        int count = Long.numberOfTrailingZeros(((digits + 0x76 * JsonText.ONES) | digits) & JsonText.TOP_BITS) >>> 3;
        return count % Long.BYTES == 0 ? -1 : from + count;
    }
}
