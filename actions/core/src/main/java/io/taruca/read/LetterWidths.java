package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import io.taruca.definition.InputOptions.WidthUnit;
import io.taruca.parse.BadValue;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How much of a fixed-width record each letter takes, in one unit. */
final class LetterWidths {
    private final Charset charset;
    private final boolean alwaysOne;
    private final boolean asciiIsOne;
    private final Map<Integer, Integer> known = new ConcurrentHashMap<>();

    LetterWidths(Charset charset, WidthUnit unit) {
        this.charset = charset;
        alwaysOne = unit == WidthUnit.CHARACTERS
                || !charset.canEncode()
                || charset.newEncoder().maxBytesPerChar() == 1;
        asciiIsOne = alwaysOne || bytesOf('a') == 1;
    }

    /** Whether no unit is stated although the charset has letters of different lengths. */
    static boolean unitIsOpen(InputOptions options) {
        LetterWidths bytes = new LetterWidths(options.charset(), WidthUnit.BYTES);
        return !options.widthUnit().isPresent() && !bytes.alwaysOne && bytes.asciiIsOne;
    }

    static BadValue ambiguity() {
        return new BadValue(
                ErrorCode.VALUE_AMBIGUOUS,
                "has other fields if its widths count bytes than if they count characters",
                "Set " + Advice.setting(Key.INPUT_WIDTH_UNIT, WidthUnit.BYTES) + " or "
                        + Advice.setting(Key.INPUT_WIDTH_UNIT, WidthUnit.CHARACTERS) + ", as the supplier counts.");
    }

    boolean asciiIsOne() {
        return asciiIsOne;
    }

    /** How many bytes of UTF-8 the letter has that begins with {@code first}. */
    static int utf8Length(byte first) {
        return Math.max(1, Integer.numberOfLeadingZeros(~first << 24));
    }

    /** Of the letter that begins at {@code at} in UTF-8 text. */
    int of(byte[] text, int at) {
        if (alwaysOne || (asciiIsOne && text[at] >= 0)) {
            return 1;
        }
        int length = utf8Length(text[at]);
        return charset.equals(UTF_8)
                ? length
                : known.computeIfAbsent(new String(text, at, length, UTF_8).codePointAt(0), this::bytesOf);
    }

    /** Two letters less one, since a charset may put a byte-order mark first. */
    private int bytesOf(int letter) {
        String one = new String(Character.toChars(letter));
        return (one + one).getBytes(charset).length - one.getBytes(charset).length;
    }
}
