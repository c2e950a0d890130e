package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** Physical lines of UTF-8 text, each decoded when it is reached. CR, LF and CRLF each end one. */
final class Lines {
    private final byte[] text;
    private int next;
    private int start;
    private int count;

    Lines(byte[] text) {
        this.text = text;
    }

    Lines(String text) {
        this(text.getBytes(UTF_8));
    }

    /** Null at the end. */
    @Nullable
    String next() {
        if (next >= text.length) {
            return null;
        }
        start = next;
        int end = start;
        while (end < text.length && !isBreak(text[end])) {
            end++;
        }
        boolean crlf = end + 1 < text.length && text[end] == '\r' && text[end + 1] == '\n';
        next = Math.min(text.length, end + (crlf ? 2 : 1));
        count++;
        return new String(text, start, end - start, UTF_8);
    }

    /** The line of this number, from 1, which is not before the one last returned. */
    String skipTo(long number) {
        String line = "";
        while (line != null && count < number) {
            line = next();
        }
        return line == null ? "" : line;
    }

    /** Where the line last returned begins. */
    int start() {
        return start;
    }

    /** Where the line after it begins. */
    int end() {
        return next;
    }

    int count() {
        return count;
    }

    /** Whether it is the rule of dashes that database consoles print under a header. */
    static boolean isRule(String line, String separator) {
        return (line.contains("---") || line.contains("===")) && StringUtils.containsOnly(line, "-=+ " + separator);
    }

    static boolean drawsRules(int letter) {
        return letter == '-' || letter == '=' || letter == '+';
    }

    static boolean isBreak(int letter) {
        return letter == '\n' || letter == '\r';
    }

    static int breaksIn(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return breaksIn(bytes, 0, bytes.length);
    }

    static int breaksIn(byte[] text, int from, int to) {
        int breaks = 0;
        for (int i = from; i < to; i++) {
            if (text[i] == '\r' || (text[i] == '\n' && (i == from || text[i - 1] != '\r'))) {
                breaks++;
            }
        }
        return breaks;
    }

    static boolean blank(byte[] text, int from, int to) {
        for (int i = from; i < to; i++) {
            if ((text[i] & 0xFF) > ' ') {
                return false;
            }
        }
        return true;
    }

    static boolean blank(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > ' ') {
                return false;
            }
        }
        return true;
    }

    /** The offset at which line {@code lines + 1} begins. */
    static int offsetAfter(byte[] text, int lines) {
        Lines walker = new Lines(text);
        walker.skipTo(lines);
        return walker.end();
    }
}
