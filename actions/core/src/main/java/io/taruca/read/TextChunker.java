package io.taruca.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/** Cuts a stream of text at line breaks, without looking at what lies between. The charset must keep ASCII bytes for ASCII. */
final class TextChunker {
    static final int MAX_RECORD_BYTES = 16 << 20;
    /** Held back at each cut, so that the last chunk has the file's last lines. */
    private static final int TAIL_BYTES = 32 << 10;

    private final InputStream in;
    private final int chunkBytes;
    private final int mostBytes;
    private byte[] carried = {};
    private boolean ended;
    private boolean done;

    /** Whole lines at the start of an array, unless {@code endless}: then no line ends within the limit. */
    static final class Cut {
        final byte[] bytes;
        final int length;
        final boolean last;
        final boolean endless;

        private Cut(byte[] bytes, int length, boolean last, boolean endless) {
            this.bytes = bytes;
            this.length = length;
            this.last = last;
            this.endless = endless;
        }
    }

    /** {@code mostBytes} is a guess above the stream's length, which spares a small file a large buffer. */
    TextChunker(InputStream in, int chunkBytes, int mostBytes) {
        this.in = in;
        this.chunkBytes = chunkBytes;
        this.mostBytes = mostBytes;
    }

    /** Null at the end. {@code spare} is filled if it is large enough. */
    @Nullable
    Cut next(byte[] spare) throws IOException {
        if (done) {
            return null;
        }
        int wanted = Math.max(carried.length, Math.min(mostBytes, chunkBytes + 2 * TAIL_BYTES));
        // Somewhat more, so that it can serve the next file too.
        byte[] buffer = spare.length >= wanted ? spare : new byte[wanted + wanted / 8];
        int filled = carried.length;
        System.arraycopy(carried, 0, buffer, 0, filled);
        while (true) {
            if (!ended) {
                filled += IOUtils.read(in, buffer, filled, wanted - filled);
                ended = filled < wanted;
            }
            int cut = findCut(buffer, filled - TAIL_BYTES);
            if (cut > 0) {
                carried = Arrays.copyOfRange(buffer, cut, filled);
                return new Cut(buffer, cut, false, false);
            }
            boolean endless = filled > MAX_RECORD_BYTES + chunkBytes + TAIL_BYTES;
            if (ended || endless) {
                done = true;
                return new Cut(buffer, endless ? 0 : filled, true, endless);
            }
            wanted *= 2;
            buffer = buffer.length >= wanted ? buffer : Arrays.copyOf(buffer, wanted);
        }
    }

    /** The end of the first line that reaches the chunk size, or -1 if it is not before {@code limit}. */
    private int findCut(byte[] bytes, int limit) {
        for (int at = chunkBytes - 1; at < limit; at++) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
                return at + 1;
            }
        }
        return -1;
    }
}
