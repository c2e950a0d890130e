package io.taruca.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import javax.annotation.Nullable;

/** Short strings that enclose a long one, in the order of code points. There are none for bytes that are not UTF-8. */
final class StringBounds {
    private static final int MOST_CHARACTERS = 32;

    /** A string's bounds are those of so many of its first bytes. */
    private static final int DECIDING_BYTES = 4 * MOST_CHARACTERS + 1;

    private StringBounds() {}

    /** The string itself, or its beginning. */
    static @Nullable String below(byte[] utf8) {
        int[] characters = new String(utf8, 0, Math.min(utf8.length, DECIDING_BYTES), UTF_8)
                .codePoints()
                .limit(MOST_CHARACTERS)
                .toArray();
        String prefix = new String(characters, 0, characters.length);
        byte[] encoded = prefix.getBytes(UTF_8);
        return Arrays.equals(encoded, Arrays.copyOf(utf8, encoded.length)) ? prefix : null;
    }

    /** The string itself, or its beginning with the last character raised. */
    static @Nullable String above(byte[] utf8) {
        String prefix = below(utf8);
        if (prefix == null || prefix.getBytes(UTF_8).length == utf8.length) {
            return prefix;
        }
        int[] characters = prefix.codePoints().toArray();
        for (int i = characters.length - 1; i >= 0; i--) {
            if (characters[i] < Character.MAX_CODE_POINT) {
                int next = characters[i] + 1;
                characters[i] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                return new String(characters, 0, i + 1);
            }
        }
        return null;
    }
}
