package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import java.nio.ByteBuffer;

/**
 * A cursor over UTF-8 that holds it to JSON's grammar (RFC 8259). A value stays where it is, as bytes: a general parser
 * would make characters of it, which a vector does not want. For one thread.
 */
final class JsonText {
    static final int END = -1;
    static final int MAX_DEPTH = 1000;

    static final long ONES = 0x0101010101010101L;
    static final long TOP_BITS = 0x8080808080808080L;
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    /** The text is not JSON where the cursor is. */
    static final class Broken extends Exception {
        private static final long serialVersionUID = 1L;

        /** Whether more text could have mended it. */
        final boolean cutOff;

        final String reason;

        Broken(String reason, boolean cutOff) {
            super(reason, null, false, false);
            this.reason = reason;
            this.cutOff = cutOff;
        }
    }

    final byte[] bytes;
    final ByteBuffer words;
    private int at;
    private int end;
    private long line;
    private boolean escapes;

    JsonText(byte[] bytes) {
        this.bytes = bytes;
        this.words = Bytes.reader(bytes);
    }

    /** Goes to {@code from}, which is in {@code firstLine}, and takes the text to end at {@code to}. */
    JsonText over(int from, int to, long firstLine) {
        at = from;
        end = to;
        line = firstLine;
        return this;
    }

    int offset() {
        return at;
    }

    int end() {
        return end;
    }

    void moveTo(int offset, int linesPassed) {
        at = offset;
        line += linesPassed;
    }

    long line() {
        return line;
    }

    /** Passes white space, and returns the byte after it or {@link #END}. */
    int peek() {
        return at < end && bytes[at] > ' ' ? bytes[at] : passSpace();
    }

    private int passSpace() {
        for (int i = at; i < end; i++) {
            byte letter = bytes[i];
            if (letter == '\r' || letter == '\n') {
                line += letter == '\n' && i > at && bytes[i - 1] == '\r' ? 0 : 1;
            } else if (letter != ' ' && letter != '\t') {
                at = i;
                return letter & 0xFF;
            }
        }
        at = end;
        return END;
    }

    /** Passes {@code letter} if it comes next. */
    boolean take(char letter) {
        boolean next = peek() == letter;
        at += next ? 1 : 0;
        return next;
    }

    /** Passes these very bytes if they are at the cursor. */
    boolean take(byte[] spelling) {
        if (spelling.length > end - at) {
            return false;
        }
        for (int i = 0; i < spelling.length; i++) {
            if (bytes[at + i] != spelling[i]) {
                return false;
            }
        }
        at += spelling.length;
        return true;
    }

    void expect(char letter) throws Broken {
        if (!take(letter)) {
            throw expected("'" + letter + "'");
        }
    }

    /** Passes the comma after a member or an element, or else the bracket that must then follow. */
    boolean more(char closing) throws Broken {
        if (take(',')) {
            return true;
        }
        if (!take(closing)) {
            throw expected("',' or '" + closing + "'");
        }
        return false;
    }

    Broken expected(String what) {
        if (at >= end) {
            return new Broken("it ends where " + what + " should follow", true);
        }
        String found = new String(bytes, at, Math.min(4, end - at), UTF_8);
        return new Broken(
                "'" + found.substring(0, found.offsetByCodePoints(0, 1)) + "' stands where " + what + " should", false);
    }

    /** Passes a value, which is inside so many objects and arrays. */
    void passValue(int depth) throws Broken {
        switch (peek()) {
            case '"':
                passString();
                break;
            case '{':
                if (enter(depth, '}')) {
                    do {
                        passString();
                        expect(':');
                        passValue(depth + 1);
                    } while (more('}'));
                }
                break;
            case '[':
                if (enter(depth, ']')) {
                    do {
                        passValue(depth + 1);
                    } while (more(']'));
                }
                break;
            case 't':
                passWord("true");
                break;
            case 'f':
                passWord("false");
                break;
            case 'n':
                passWord("null");
                break;
            default:
                passNumber();
        }
    }

    /** Passes the bracket that {@link #peek} gave, and says whether anything is inside. If not, it passes both. */
    boolean enter(int depth, char closing) throws Broken {
        if (depth >= MAX_DEPTH) {
            throw new Broken("it is nested more than " + MAX_DEPTH + " deep", false);
        }
        at++;
        return !take(closing);
    }

    private void passWord(String word) throws Broken {
        for (int i = 0; i < word.length(); i++) {
            if (!passIf(word.charAt(i))) {
                throw expected("the rest of " + word);
            }
        }
    }

    private boolean passIf(char letter) {
        boolean next = at < end && bytes[at] == letter;
        at += next ? 1 : 0;
        return next;
    }

    private void passNumber() throws Broken {
        boolean signed = passIf('-');
        if (!passIf('0')) {
            passDigits(signed ? "a digit" : "a value");
        }
        if (passIf('.')) {
            passDigits("a digit");
        }
        if (at < end && (bytes[at] | ' ') == 'e') {
            at++;
            at += at < end && (bytes[at] == '+' || bytes[at] == '-') ? 1 : 0;
            passDigits("a digit");
        }
    }

    private void passDigits(String what) throws Broken {
        int i = at;
        while (i < end && bytes[i] >= '0' && bytes[i] <= '9') {
            i++;
        }
        if (i == at) {
            throw expected(what);
        }
        at = i;
    }

    /** Passes a string with its quotes. */
    void passString() throws Broken {
        expect('"');
        escapes = false;
        for (passPlain(); !passIf('"'); passPlain()) {
            if (!passIf('\\')) {
                throw at < end
                        ? new Broken("a string holds a line break or a control code, or is not closed", false)
                        : expected("'\"'");
            }
            escapes = true;
            passEscape();
        }
    }

    /** Stops at a quote, a backslash or a control code. */
    private void passPlain() {
        int i = at;
        for (; i <= end - Long.BYTES; i += Long.BYTES) {
            long stops = stopsIn(words.getLong(i));
            if (stops != 0) {
                at = i + (Long.numberOfTrailingZeros(stops) >>> 3);
                return;
            }
        }
        while (i < end && bytes[i] != '"' && bytes[i] != '\\' && (bytes[i] & 0xFF) >= ' ') {
            i++;
        }
        at = i;
    }

    /** Sets the top bit of the first of eight bytes at which {@link #passPlain} stops. */
    static long stopsIn(long word) {
        return (((word ^ ('"' * ONES)) - ONES) | ((word ^ ('\\' * ONES)) - ONES) | (word - ' ' * ONES))
                & ~word
                & TOP_BITS;
    }

    private void passEscape() throws Broken {
        boolean coded = passIf('u');
        for (int i = 0; i < (coded ? 4 : 1); i++) {
            if (at == end || (coded ? Character.digit(bytes[at], 16) : ESCAPES.indexOf(bytes[at])) < 0) {
                throw expected("the rest of an escape");
            }
            at++;
        }
    }

    /** Whether the string just passed has any. */
    boolean hasEscapes() {
        return escapes;
    }

    /** The text of the string just passed, whose opening quote is at {@code start}. */
    String string(int start) {
        byte[] text = new byte[at - start];
        int length = unescape(start, at, text, 0);
        return length < 0 ? new String(bytes, start + 1, at - start - 2, UTF_8) : new String(text, 0, length, UTF_8);
    }

    /**
     * As {@link #string}, into an array with room for its spelling. Returns its length, or -1 if it holds half a
     * surrogate pair, which UTF-8 cannot.
     */
    int unescape(int start, int stop, byte[] to, int offset) {
        int next = offset;
        int i = start + 1;
        while (i < stop - 1) {
            if (bytes[i] != '\\') {
                to[next++] = bytes[i++];
            } else if (bytes[i + 1] != 'u') {
                to[next++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(bytes[i + 1]));
                i += 2;
            } else {
                char unit = unitAt(i);
                i += 6;
                if (!Character.isSurrogate(unit)) {
                    next = encode(unit, to, next);
                } else if (bytes[i] == '\\' && bytes[i + 1] == 'u' && Character.isSurrogatePair(unit, unitAt(i))) {
                    next = encode(Character.toCodePoint(unit, unitAt(i)), to, next);
                    i += 6;
                } else {
                    return -1;
                }
            }
        }
        return next - offset;
    }

    private char unitAt(int escape) {
        int unit = 0;
        for (int i = escape + 2; i < escape + 6; i++) {
            unit = unit << 4 | Character.digit(bytes[i], 16);
        }
        return (char) unit;
    }

    private static int encode(int code, byte[] to, int start) {
        int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        to[start] = (byte) (following == 0 ? code : (0xFF80 >> following) | (code >> (6 * following)));
        for (int i = 1; i <= following; i++) {
            to[start + i] = (byte) (0x80 | ((code >> (6 * (following - i))) & 0x3F));
        }
        return start + following + 1;
    }
}
