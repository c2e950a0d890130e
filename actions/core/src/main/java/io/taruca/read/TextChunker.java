package io.taruca.read;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/**
 * Cuts a stream of text into chunks of whole records, so that they can be parsed side by side. It follows quotes only
 * to know which line breaks end a record. The charset must keep ASCII bytes for ASCII characters.
 */
final class TextChunker {
    static final int MAX_RECORD_BYTES = 16 << 20;
    /** Held back at each cut, so that the last chunk has the file's last lines. */
    private static final int TAIL_BYTES = 32 << 10;

    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final byte CR = '\r';
    private static final byte LF = '\n';

    /** Whole lines, not yet decoded. */
    static final class Piece {
        final byte[] bytes;
        final int length;
        final long firstLine;
        final boolean last;
        final boolean quotedBreaks;

        Piece(byte[] bytes, int length, long firstLine, boolean last, boolean quotedBreaks) {
            this.bytes = bytes;
            this.length = length;
            this.firstLine = firstLine;
            this.last = last;
            this.quotedBreaks = quotedBreaks;
        }

        Piece notLast() {
            return new Piece(bytes, length, firstLine, false, quotedBreaks);
        }
    }

    private final InputFile file;
    private final InputStream in;
    private final int chunkBytes;
    private final byte quote;
    private final byte[] separator;
    private final boolean padded;
    private byte[] buffer = new byte[0];
    private ByteBuffer words = Bytes.reader(buffer);
    private int filled;
    private boolean ended;
    private boolean done;
    private long line;
    private int scannedLines;
    private int recordLine;
    private boolean quotedBreaks;

    TextChunker(InputFile file, InputStream in, TextLayout layout, Charset charset, int chunkBytes, long firstLine) {
        this.file = file;
        this.in = in;
        this.chunkBytes = chunkBytes;
        this.quote = (byte) layout.quote().orElse('\n').charValue();
        this.separator = layout.separator()
                .map(letter -> letter.toString().getBytes(charset))
                .orElse(new byte[0]);
        this.padded = layout.padded();
        this.line = firstLine;
    }

    @Nullable
    Piece next() throws IOException {
        if (done) {
            return null;
        }
        for (int wanted = chunkBytes + 2 * TAIL_BYTES; ; wanted *= 2) {
            fill(wanted);
            int cut = findCut(filled - TAIL_BYTES);
            if (cut > 0) {
                Piece piece = new Piece(buffer, cut, line, false, quotedBreaks);
                buffer = Arrays.copyOfRange(buffer, cut, filled);
                filled -= cut;
                line += scannedLines;
                return piece;
            }
            if (filled > MAX_RECORD_BYTES + chunkBytes + TAIL_BYTES) {
                throw file.error(
                        ErrorCode.LIMIT_EXCEEDED,
                        line + recordLine,
                        "a record runs past the limit of " + (MAX_RECORD_BYTES >> 20) + " MB"
                                + (scannedLines > recordLine ? ", as it has an unclosed quote." : "."),
                        "Check the quotes and line ends there.");
            }
            if (ended) {
                done = true;
                return new Piece(buffer, filled, line, true, true);
            }
        }
    }

    private void fill(int wanted) throws IOException {
        if (!ended && filled < wanted) {
            buffer = Arrays.copyOf(buffer, wanted);
            filled += IOUtils.read(in, buffer, filled, wanted - filled);
            ended = filled < wanted;
        }
    }

    /** The end of the first record that reaches the chunk size, or -1 if it is not before {@code limit}. */
    private int findCut(int limit) {
        byte[] bytes = buffer;
        words = Bytes.reader(bytes);
        scannedLines = 0;
        recordLine = 0;
        quotedBreaks = false;
        int at = nextOfInterest(0, limit);
        while (at < limit) {
            if (bytes[at] == LF || bytes[at] == CR) {
                if (endsLine(at)) {
                    recordLine = ++scannedLines;
                    if (at + 1 >= chunkBytes) {
                        return at + 1;
                    }
                }
            } else if (beginsField(at)) {
                at = closingQuote(at, limit);
            }
            at = nextOfInterest(at + 1, limit);
        }
        return -1;
    }

    private int nextOfInterest(int from, int limit) {
        byte[] bytes = buffer;
        byte mark = quote;
        int at = from;
        while (at + Long.BYTES <= limit && !mayHold(words.getLong(at))) {
            at += Long.BYTES;
        }
        for (; at < limit; at++) {
            byte found = bytes[at];
            if (found == LF || found == CR || found == mark) {
                return at;
            }
        }
        return limit;
    }

    /** Tests eight bytes at once for a quote, or for anything as low as a line break. */
    private boolean mayHold(long word) {
        long quotes = word ^ (EACH_BYTE * quote);
        return ((((quotes - EACH_BYTE) & ~quotes) | ((word - EACH_BYTE * (CR + 1)) & ~word)) & (EACH_BYTE << 7)) != 0;
    }

    private boolean endsLine(int at) {
        return buffer[at] == LF || buffer[at + 1] != LF;
    }

    private boolean beginsField(int quoteAt) {
        int at = quoteAt;
        while (!followsSeparator(at)) {
            if (!padded || buffer[at - 1] < 0 || buffer[at - 1] > ' ') {
                return false;
            }
            at--;
        }
        return true;
    }

    private boolean followsSeparator(int at) {
        if (at == 0 || buffer[at - 1] == LF || buffer[at - 1] == CR) {
            return true;
        }
        for (int i = 1; i <= separator.length; i++) {
            if (at < i || buffer[at - i] != separator[separator.length - i]) {
                return false;
            }
        }
        return true;
    }

    private int closingQuote(int opening, int limit) {
        int at = nextOfInterest(opening + 1, limit);
        while (at < limit) {
            if (buffer[at] != quote) {
                quotedBreaks = true;
                scannedLines += endsLine(at) ? 1 : 0;
            } else if (buffer[at + 1] == quote) {
                at++;
            } else {
                return at;
            }
            at = nextOfInterest(at + 1, limit);
        }
        return limit;
    }
}
