package io.taruca.read;

import io.taruca.common.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Finds bytes that are not valid in a charset which keeps ASCII. Only what is not ASCII goes to its decoder. For one thread. */
final class CharsetCheck {
    static final int VALID = -1;

    private static final long TOP_BITS = 0x8080808080808080L;

    private final CharsetDecoder decoder;
    private final CharBuffer decoded = CharBuffer.allocate(1024);
    private ByteBuffer words = ByteBuffer.allocate(0);
    private ByteBuffer run = words;
    private boolean ascii;

    CharsetCheck(Charset charset) {
        decoder = charset.newDecoder();
    }

    /** The place of the first bad byte, or {@link #VALID}. */
    int firstInvalid(byte[] bytes, int from, int to) {
        view(bytes);
        ascii = true;
        int at = skipAscii(from, to);
        while (at < to) {
            ascii = false;
            int end = at + 1;
            while (end + Long.BYTES <= to && (words.getLong(end) & TOP_BITS) != 0) {
                end += Long.BYTES;
            }
            end = end + Long.BYTES > to ? to : end;
            if (!decodes(at, end)) {
                return run.position();
            }
            at = skipAscii(end, to);
        }
        return VALID;
    }

    boolean isAscii(byte[] bytes, int from, int to) {
        view(bytes);
        return skipAscii(from, to) >= to;
    }

    private void view(byte[] bytes) {
        if (words.array() != bytes) {
            words = Bytes.reader(bytes);
            run = ByteBuffer.wrap(bytes);
        }
    }

    /** Whether the last bytes checked were all ASCII. */
    boolean wasAscii() {
        return ascii;
    }

    private int skipAscii(int from, int to) {
        int at = from;
        for (; at < to && at + Long.BYTES <= words.capacity(); at += Long.BYTES) {
            long high = words.getLong(at) & TOP_BITS;
            if (high != 0) {
                return at + Long.numberOfTrailingZeros(high) / Byte.SIZE;
            }
        }
        while (at < to && words.get(at) >= 0) {
            at++;
        }
        return at;
    }

    private boolean decodes(int from, int to) {
        run.limit(to).position(from);
        decoder.reset();
        CoderResult result;
        do {
            decoded.clear();
            result = decoder.decode(run, decoded, true);
        } while (result.isOverflow());
        return !result.isError();
    }
}
