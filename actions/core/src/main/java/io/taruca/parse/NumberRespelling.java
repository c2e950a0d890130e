package io.taruca.parse;

import io.taruca.common.Bytes;
import io.taruca.parse.Conventions.Mark;

/**
 * Writes a number again as {@link PlainNumbers} takes it: its sign in front, from wherever it was, and without thousands
 * marks. It makes no object, and leaves what is rare to {@link NumberText}.
 */
final class NumberRespelling {
    static final int UNUSUAL = -1;

    private static final int LONGEST = 48;
    /** The three bytes of U+2212, the first lowest. */
    private static final long UNICODE_MINUS = 0x9288E2;

    private static final int GROUP = 3;

    private final Bytes plain = Bytes.of(new byte[LONGEST + 2 * Long.BYTES]);
    private final Conventions conventions;
    private final boolean overpunch;
    private final boolean mayBeGrouped;

    NumberRespelling(Conventions conventions, boolean overpunch, boolean mayBeGrouped) {
        this.conventions = conventions;
        this.overpunch = overpunch;
        this.mayBeGrouped = mayBeGrouped;
    }

    Bytes plain() {
        return plain;
    }

    /** Returns the length of the new spelling in {@link #plain}, or {@link #UNUSUAL}. */
    int respell(Bytes view, int start, int end) {
        byte[] text = view.array();
        if (start == end || end - start > LONGEST || text[start] == ' ' || text[end - 1] == ' ') {
            return UNUSUAL;
        }
        byte first = text[start];
        byte last = text[end - 1];
        if (overpunch && (Overpunch.code(last) >= 0 || Overpunch.code(first) >= 0)) {
            return unpunch(text, start, end, Overpunch.code(first) >= 0 ? start : end - 1);
        }
        if (last == '-' || last == '+') {
            return copy(text, start, end - 1, last == '-');
        }
        if (first == '(' && last == ')') {
            return copy(text, start + 1, end - 1, true);
        }
        if (first == '-' || first == '+') {
            return copy(text, start + 1, end, first == '-');
        }
        boolean minus = end - start > 3 && view.wordAt(start, 3) == UNICODE_MINUS;
        return copy(text, minus ? start + 3 : start, end, minus);
    }

    private int unpunch(byte[] text, int start, int end, int place) {
        int code = Overpunch.code(text[place]);
        byte[] to = plain.array();
        to[0] = '-';
        int length = Overpunch.negative(code) ? 1 : 0;
        for (int at = start; at < end; at++) {
            if (at != place && !isDigit(text[at])) {
                return UNUSUAL;
            }
            to[length++] = at == place ? Overpunch.digit(code) : text[at];
        }
        return length;
    }

    private int copy(byte[] text, int from, int until, boolean negative) {
        int at = from;
        int end = until;
        while (at < end && text[at] == ' ') {
            at++;
        }
        while (at < end && text[end - 1] == ' ') {
            end--;
        }
        byte[] to = plain.array();
        to[0] = '-';
        int length = negative ? 1 : 0;
        int start = at;
        while (at < end && isDigit(text[at])) {
            to[length++] = text[at++];
        }
        if (at == start) {
            return UNUSUAL;
        }
        if (at < end && at - start <= GROUP && text[start] != '0' && isThousandsMark(text[at])) {
            for (byte mark = text[at]; at < end && text[at] == mark; at += GROUP + 1) {
                for (int i = at + 1; i <= at + GROUP; i++) {
                    if (i >= end || !isDigit(text[i])) {
                        return UNUSUAL;
                    }
                    to[length++] = text[i];
                }
            }
            if (at < end && isDigit(text[at])) {
                return UNUSUAL;
            }
        }
        System.arraycopy(text, at, to, length, end - at);
        return length + end - at;
    }

    private boolean isThousandsMark(byte letter) {
        return letter == ' '
                || letter == '\''
                || (mayBeGrouped
                        && (letter == ',' || letter == '.')
                        && conventions.mark() == (letter == ',' ? Mark.POINT : Mark.COMMA));
    }

    private static boolean isDigit(byte letter) {
        return letter >= '0' && letter <= '9';
    }
}
