package io.taruca.parse;

import io.taruca.parse.Conventions.Mark;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/** Numbers as people write them: with a sign on either side or in brackets, an exponent, thousands marks and either decimal mark. */
final class NumberText {
    private static final int MAX_LENGTH = 1100;
    private static final Pattern WITH_POINT = grammar("\\.", ",");
    private static final Pattern WITH_COMMA = grammar(",", "\\.");

    private NumberText() {}

    private static Pattern grammar(String mark, String thousands) {
        String grouped = "[1-9]\\d{0,2}([" + thousands + " '\u00A0\u202F])\\d{3}(?:\\1\\d{3})*";
        String number = "(?:(?:" + grouped + "|\\d+)(?:" + mark + "\\d*)?|" + mark + "\\d+)(?:[eE][+-]?\\d{1,8})?";
        String sign = "[+\\-\u2212]";
        return Pattern.compile("(?:" + sign + " *)?" + number + "|" + number.replace("\\1", "\\2") + " *" + sign
                + "|\\( *" + number.replace("\\1", "\\3") + " *\\)");
    }

    /** Of a text that {@link #read} takes. */
    static boolean negative(String text) {
        return "-\u2212(".indexOf(text.charAt(0)) >= 0 || "-\u2212".indexOf(text.charAt(text.length() - 1)) >= 0;
    }

    /** The value of {@code text} if {@code mark} is the decimal mark. */
    static Optional<BigDecimal> read(String text, Mark mark) {
        if (text.length() > MAX_LENGTH
                || !(mark == Mark.COMMA ? WITH_COMMA : WITH_POINT).matcher(text).matches()) {
            return Optional.empty();
        }
        char decimalMark = mark == Mark.COMMA ? ',' : '.';
        StringBuilder plain = new StringBuilder(negative(text) ? "-" : "");
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == decimalMark) {
                plain.append('.');
            } else if (letter == '-' && i > 0 && Character.isLetter(text.charAt(i - 1))) {
                plain.append('-');
            } else if (Character.isLetterOrDigit(letter)) {
                plain.append(letter);
            }
        }
        return Optional.of(new BigDecimal(plain.toString()));
    }

    static Optional<Mark> evidence(String text) {
        if (text.indexOf('.') < 0 && text.indexOf(',') < 0) {
            return Optional.empty();
        }
        boolean point = read(text.trim(), Mark.POINT).isPresent();
        boolean comma = read(text.trim(), Mark.COMMA).isPresent();
        return point == comma ? Optional.empty() : Optional.of(point ? Mark.POINT : Mark.COMMA);
    }
}
