package io.taruca.parse;

import java.util.Optional;

/** COBOL's signed digits: the first or last digit of a number is a character that also holds the sign. */
final class Overpunch {
    /** Ten positive and ten negative digits as EBCDIC has them, then the negative ones of ASCII compilers. */
    private static final String PUNCHED = "{ABCDEFGHI}JKLMNOPQRpqrstuvwxy";

    private Overpunch() {}

    /** Negative if {@code letter} is no signed digit. */
    static int code(int letter) {
        return letter <= '9' ? -1 : PUNCHED.indexOf(letter);
    }

    static byte digit(int code) {
        return (byte) ('0' + code % 10);
    }

    static boolean negative(int code) {
        return code >= 10;
    }

    /** The same number with a sign of its own, if {@code text} is digits with a signed one at either end. */
    static Optional<String> decode(String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        int place = code(text.charAt(0)) >= 0 ? 0 : text.length() - 1;
        int code = code(text.charAt(place));
        if (code < 0) {
            return Optional.empty();
        }
        String digits = text.substring(0, place) + (char) digit(code) + text.substring(place + 1);
        return digits.chars().allMatch(letter -> letter >= '0' && letter <= '9')
                ? Optional.of((negative(code) ? "-" : "") + digits)
                : Optional.empty();
    }
}
