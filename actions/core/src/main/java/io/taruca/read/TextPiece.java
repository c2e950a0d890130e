package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.annotation.Nullable;

/**
 * Some lines of a text file, on their way to records. Threads scan their pieces side by side, each on the guess that
 * it begins with a record. Only then does a piece wait for the one before it, to learn its line numbers, and whether a
 * quoted line break was cut. If one was, it scans again, from the start of that record.
 */
final class TextPiece {
    /** What the pieces of one file share. */
    static final class Text {
        final InputFile file;
        final TextBytes bytes;
        /** Null if the pieces are not the file's own bytes, or not all of them. */
        final @Nullable MessageDigest digest;
        /** Null if the last piece is not the end of the file. */
        final @Nullable ControlRecords controlRecords;

        final long firstLine;

        Text(
                InputFile file,
                TextBytes bytes,
                @Nullable MessageDigest digest,
                @Nullable ControlRecords controlRecords,
                long firstLine) {
            this.file = file;
            this.bytes = bytes;
            this.digest = digest;
            this.controlRecords = controlRecords;
            this.firstLine = firstLine;
        }
    }

    private static final byte[] NOTHING = {};

    private final Text text;
    private final TextChunker.Cut cut;
    private final RecordScanner scanner;
    private @Nullable TextPiece previous;
    private boolean settled;
    private @Nullable TarucaException refusal;
    private long firstLine;
    private int trailerLines;
    /** The start of a record that the next piece ends. */
    private byte[] unfinished = NOTHING;

    private long nextLine;

    TextPiece(Text text, TextChunker.Cut cut, RecordScanner scanner, @Nullable TextPiece previous) {
        this.text = text;
        this.cut = cut;
        this.scanner = scanner;
        this.previous = previous;
    }

    /** Leaves its records in its scanner, or refuses the file for the first fault up to here. Any thread may call it. */
    synchronized void settle() {
        if (!settled) {
            try {
                scan();
            } catch (TarucaException e) {
                refusal = e;
            }
            settled = true;
            previous = null;
        }
        if (refusal != null) {
            throw refusal;
        }
    }

    private void scan() {
        TextBytes.Utf8 own = text.bytes.toUtf8(cut.bytes, cut.length);
        if (!cut.last) {
            scanner.scan(own.bytes, 0, own.to, false, Integer.MAX_VALUE);
        }
        byte[] begun = NOTHING;
        firstLine = text.firstLine;
        TextPiece before = previous;
        if (before != null) {
            before.settle();
            begun = before.unfinished;
            firstLine = before.nextLine;
        }
        if (cut.endless || begun.length > TextChunker.MAX_RECORD_BYTES) {
            throw tooLong(begun.length > 0);
        }
        own.check(firstLine + Lines.breaksIn(begun, 0, begun.length));
        if (text.digest != null) {
            text.digest.update(cut.bytes, 0, cut.length);
        }
        byte[] bytes = own.bytes;
        int end = begun.length + own.to;
        if (begun.length > 0) {
            bytes = Arrays.copyOf(begun, end);
            System.arraycopy(own.bytes, 0, bytes, begun.length, own.to);
        }
        if (cut.last && text.controlRecords != null) {
            end = text.controlRecords.takeFromEnd(bytes, end, firstLine);
            trailerLines = text.controlRecords.trailerLines();
        }
        if (cut.last || begun.length > 0) {
            scanner.scan(bytes, 0, end, cut.last, Integer.MAX_VALUE);
        }
        nextLine = firstLine + scanner.line(scanner.records());
        unfinished = Arrays.copyOfRange(bytes, scanner.start(scanner.records()), end);
        if (scanner.textAfterQuote() || (cut.last && unfinished.length > 0)) {
            throw badQuote();
        }
    }

    private TarucaException tooLong(boolean quoted) {
        return text.file.error(
                ErrorCode.LIMIT_EXCEEDED,
                firstLine,
                "a record runs past the limit of " + (TextChunker.MAX_RECORD_BYTES >> 20) + " MB"
                        + (quoted ? ", as it has an unclosed quote." : "."),
                "Check the quotes and line ends there.");
    }

    private TarucaException badQuote() {
        return text.file.error(
                ErrorCode.ROW_MALFORMED,
                nextLine,
                scanner.textAfterQuote()
                        ? "text follows a closing quote, so a quote is unclosed or not doubled."
                        : "a quote is opened and never closed.",
                (scanner.mayHaveMissedAnEscape()
                                ? "Set " + TextAdvice.ESCAPE
                                        + " if a backslash escapes its quotes, as Spark writes them. Otherwise correct"
                                : "Correct")
                        + " the file, or set " + Advice.setting(Key.INPUT_QUOTE, "none")
                        + " if its quotes are ordinary text.");
    }

    TextChunker.Cut cut() {
        return cut;
    }

    /** The line of its first record. This and what follows is known once it is settled. */
    long firstLine() {
        return firstLine;
    }

    long nextLine() {
        return nextLine;
    }

    /** How many of the file's bytes at its end belong to a record that the next piece ends. */
    int unfinishedBytes() {
        return new String(unfinished, UTF_8).getBytes(text.bytes.charset()).length;
    }

    int trailerLines() {
        return trailerLines;
    }
}
