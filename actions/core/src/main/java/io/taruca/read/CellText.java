package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The letters of one value in a workbook. It is filled again and again. */
final class CellText {
    private static final int ESCAPE_LENGTH = "_x000D_".length();

    private char[] letters = new char[64];
    private int length;

    int length() {
        return length;
    }

    char at(int index) {
        return letters[index];
    }

    void clear() {
        length = 0;
    }

    void append(char[] more, int start, int count) {
        if (length + count > letters.length) {
            letters = Arrays.copyOf(letters, Math.max(length + count, 2 * length));
        }
        System.arraycopy(more, start, letters, length, count);
        length += count;
    }

    /** Decodes each {@code _x000D_}, which is how a workbook spells the letters that XML cannot hold. */
    void unescapeFrom(int start) {
        int to = start;
        for (int from = start; from < length; to++) {
            int code = letters[from] == '_' ? escapeAt(from) : -1;
            // Half a surrogate pair is no letter, so it stays as it is spelt.
            boolean whole = code >= 0
                    && (!Character.isSurrogate((char) code)
                            || Character.isSurrogatePair((char) code, (char) escapeAt(from + ESCAPE_LENGTH))
                            || (to > start && Character.isSurrogatePair(letters[to - 1], (char) code)));
            letters[to] = whole ? (char) code : letters[from];
            from += whole ? ESCAPE_LENGTH : 1;
        }
        length = to;
    }

    private int escapeAt(int at) {
        int last = at + ESCAPE_LENGTH - 1;
        if (last >= length || letters[at] != '_' || letters[at + 1] != 'x' || letters[last] != '_') {
            return -1;
        }
        int code = 0;
        for (int i = at + 2; i < last; i++) {
            int digit = letters[i] < 0x80 ? Character.digit(letters[i], 16) : -1;
            if (digit < 0) {
                return -1;
            }
            code = code * 16 + digit;
        }
        return code;
    }

    /** Its value as digits, or -1. */
    int index() {
        long value = 0;
        for (int i = 0; i < length; i++) {
            if (letters[i] > ' ') {
                if (letters[i] < '0' || letters[i] > '9') {
                    return -1;
                }
                value = Math.min(Integer.MAX_VALUE, value * 10 + letters[i] - '0');
            }
        }
        return (int) value;
    }

    /** Appends it as UTF-8. */
    void writeTo(Bytes to) {
        ByteBuffer room = to.room(3 * length);
        byte[] bytes = to.array();
        int start = room.position();
        int all = 0;
        for (int i = 0; i < length; i++) {
            bytes[start + i] = (byte) letters[i];
            all |= letters[i];
        }
        if (all < 0x80) {
            room.position(start + length);
        } else {
            room.put(toString().getBytes(UTF_8));
        }
    }

    @Override
    public String toString() {
        return new String(letters, 0, length);
    }
}
