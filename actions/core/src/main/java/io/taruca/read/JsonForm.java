package io.taruca.read;

import io.taruca.definition.InputOptions;
import java.io.IOException;
import java.io.InputStream;

/** How a JSON file lays out its records, as its first megabyte shows. */
enum JsonForm {
    /** An object a line, so that a broken line is one bad row. */
    LINES,
    ARRAY,
    /** Objects that span lines or share them. */
    SEQUENCE;

    static JsonForm of(InputFile file, InputOptions options) {
        // Only lines can be left out.
        if (options.skipLines() + options.trailerLines().orElse(0) > 0
                || options.skipPattern().isPresent()) {
            return LINES;
        }
        TextBytes bytes = new TextBytes(file, options.charset());
        try (InputStream raw = file.location().open();
                InputStream in = bytes.from(raw)) {
            byte[] head = TextBytes.readHead(in, bytes.mostBytes());
            return of(head, bytes.markLength(head), head.length < TextBytes.HEAD_BYTES);
        } catch (IOException e) {
            throw bytes.unreadable(e);
        }
    }

    private static JsonForm of(byte[] head, int start, boolean wholeFile) {
        JsonText text = new JsonText(head).over(start, head.length, 1);
        if (text.peek() == '[') {
            return precedesLines(text) ? LINES : ARRAY;
        }
        long firstLine = text.line();
        boolean opensAlone = text.take('{') && text.peek() == '"' && text.line() > firstLine;
        return opensAlone
                        || (!looksLikeLines(head, wholeFile) && isSequence(text.over(start, head.length, 1), wholeFile))
                ? SEQUENCE
                : LINES;
    }

    /** Whether the array at the cursor is only the bad first line of JSON Lines. */
    private static boolean precedesLines(JsonText text) {
        long line = text.line();
        try {
            text.passValue(0);
            return text.line() == line && text.peek() == '{' && text.line() > line;
        } catch (JsonText.Broken e) {
            return false;
        }
    }

    /** A quick look, which spares JSON Lines a parse: each line is in braces, and no object directly follows another. */
    private static boolean looksLikeLines(byte[] head, boolean wholeFile) {
        byte last = '\n';
        int lineStart = 0;
        for (int at = 0; at < head.length; at++) {
            byte letter = head[at];
            if (letter == '{' ? last == '}' : Lines.isBreak(letter) && last != '}' && last != '\n') {
                return false;
            } else if (Lines.isBreak(letter)) {
                last = '\n';
                lineStart = at;
            } else if (letter != ' ' && letter != '\t') {
                if (last == '\n' && letter != '{') {
                    return false;
                }
                last = letter;
            }
        }
        return wholeFile || lineStart > head.length / 2;
    }

    /** Whether the records ignore the lines: the first does, or a later one does and none is broken. */
    private static boolean isSequence(JsonText text, boolean wholeFile) {
        boolean unaligned = false;
        for (int record = 0; text.peek() == '{'; record++) {
            long line = text.line();
            try {
                text.passValue(0);
            } catch (JsonText.Broken e) {
                return e.cutOff && (unaligned || (record == 0 && (!wholeFile || text.line() > line + 1)));
            }
            unaligned |= text.line() > line || (text.peek() == '{' && text.line() == line);
            if (unaligned && record == 0) {
                return true;
            }
        }
        return unaligned && text.peek() == JsonText.END;
    }
}
