package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Takes the escapes and doubled quotes out of a field. */
final class FieldDecoder {
    private static final String DUMP_LETTERS = "tnrbfv0Z";
    private static final String DUMP_CONTROLS = "\t\n\r\b\f\u000B\0\u001A";
    private static final int NONE = -1000;

    private final int quote;
    private final int escape;

    /** What each byte means after the escape. */
    private final int[] meanings = new int[256];

    FieldDecoder(Dialect dialect) {
        quote = dialect.quote().map(letter -> (int) letter).orElse(NONE);
        escape = dialect.escape().map(letter -> (int) letter).orElse(NONE);
        Arrays.fill(meanings, NONE);
        for (int i = 0; dialect.dump() && i < DUMP_LETTERS.length(); i++) {
            meanings[DUMP_LETTERS.charAt(i)] = DUMP_CONTROLS.charAt(i);
        }
        String special = "\r\n" + dialect.separator() + dialect.quote().orElse('\n')
                + dialect.escape().orElse('\n');
        for (byte letter : special.getBytes(UTF_8)) {
            meanings[letter & 0xFF] = letter;
        }
    }

    /** Writes the value of the field from {@code start} to {@code end} at the same start of {@code values}, and returns its end. */
    int decode(byte[] text, int start, int end, boolean quoted, byte[] values) {
        int to = start;
        for (int at = start; at < end; at++) {
            int letter = text[at];
            if (letter == escape && at + 1 < end && meanings[text[at + 1] & 0xFF] != NONE) {
                letter = meanings[text[++at] & 0xFF];
            } else if (letter == escape && !quoted && quote != NONE) {
                // A writer that escapes would have doubled this one, so the field is as it stands.
                System.arraycopy(text, start, values, start, end - start);
                return end;
            } else if (letter == quote && quoted) {
                at++;
            }
            values[to++] = (byte) letter;
        }
        return to;
    }
}
