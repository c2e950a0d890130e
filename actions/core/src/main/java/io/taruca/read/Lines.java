package io.taruca.read;

import io.taruca.definition.InputOptions;
import java.io.IOException;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** Physical lines of decoded text. CR, LF and CRLF each end one. */
final class Lines {
    private final CharSequence text;
    private int next;
    private int start;
    private int count;

    Lines(CharSequence text) {
        this.text = text;
    }

    /** Null at the end. */
    @Nullable
    String next() {
        if (next >= text.length()) {
            return null;
        }
        start = next;
        int end = start;
        while (end < text.length() && !isBreak(text.charAt(end))) {
            end++;
        }
        boolean crlf = end + 1 < text.length() && text.charAt(end) == '\r' && text.charAt(end + 1) == '\n';
        next = Math.min(text.length(), end + (crlf ? 2 : 1));
        count++;
        return text.subSequence(start, end).toString();
    }

    interface Sink {
        void accept(String line, long number) throws IOException;
    }

    /** Gives {@code sink} each line that is a record. {@code records} is told of the others. */
    static void forEachRecord(
            CharSequence text, long firstNumber, InputOptions options, Source.Records records, Sink sink)
            throws IOException {
        Lines lines = new Lines(text.toString());
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (blank(line) || options.skips(line)) {
                records.leftOut(1);
            } else {
                sink.accept(line, firstNumber + lines.count() - 1);
            }
        }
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
    static boolean isRule(String line, char separator) {
        return (line.contains("---") || line.contains("===")) && StringUtils.containsOnly(line, "-=+ " + separator);
    }

    static boolean isBreak(int letter) {
        return letter == '\n' || letter == '\r';
    }

    static int breaksIn(CharSequence text) {
        int breaks = 0;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == '\r' || (letter == '\n' && (i == 0 || text.charAt(i - 1) != '\r'))) {
                breaks++;
            }
        }
        return breaks;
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
    static int offsetAfter(CharSequence text, int lines) {
        Lines walker = new Lines(text);
        boolean more = true;
        while (more && walker.count() < lines) {
            more = walker.next() != null;
        }
        return walker.end();
    }
}
