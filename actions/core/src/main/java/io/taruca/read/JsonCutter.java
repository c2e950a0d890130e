package io.taruca.read;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.data.Places;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/**
 * Cuts a stream of JSON at the ends of records, by its quotes and brackets alone. Whether it is JSON shows when the
 * pieces are parsed: up to the first fault, the cuts are right.
 */
final class JsonCutter {
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * ONES;

    private final InputFile file;
    private final InputStream in;
    private final int chunkBytes;
    /** How many brackets are around a record. */
    private final int outside;

    private byte[] carried = {};
    private boolean begun;
    private boolean done;
    private int depth;
    private boolean inString;
    /** The place of the byte that a backslash escapes, or of the line feed that ends a CRLF. */
    private int passed;

    private long line = 1;
    private long[] places = {};
    private int records;
    private long lastRecordLine;
    private long onLine;
    private int rankBits;

    /** {@code inArray} says that the records are the elements of one array. */
    JsonCutter(InputFile file, InputStream in, int chunkBytes, boolean inArray) {
        this.file = file;
        this.in = in;
        this.chunkBytes = chunkBytes;
        this.outside = inArray ? 1 : 0;
    }

    /** Null at the end. {@code spare} is filled if it is large enough. */
    @Nullable
    JsonPiece next(byte[] spare) throws IOException {
        if (done) {
            return null;
        }
        long firstLine = line;
        places = new long[records + records / 8 + 1];
        records = 0;
        passed = -1;
        int wanted = Math.max(carried.length, chunkBytes + chunkBytes / 16 + 1);
        byte[] buffer = spare.length >= wanted ? spare : new byte[wanted];
        System.arraycopy(carried, 0, buffer, 0, carried.length);
        int filled = carried.length;
        for (int scanned = 0; ; scanned = filled) {
            filled += IOUtils.read(in, buffer, filled, wanted - filled);
            int cut = scan(buffer, scanned, filled);
            boolean ended = filled < wanted;
            if (cut > 0 || ended || filled > TextChunker.MAX_RECORD_BYTES + chunkBytes) {
                done = cut < 0;
                int length = done ? filled : cut;
                carried = Arrays.copyOfRange(buffer, length, filled);
                JsonPiece.End end = !done ? JsonPiece.End.RECORD : ended ? JsonPiece.End.FILE : JsonPiece.End.LIMIT;
                JsonPiece piece = new JsonPiece(buffer, length, firstLine, places, outside == 1, !begun, end);
                begun = true;
                return piece;
            }
            wanted = Math.min(2 * wanted, TextChunker.MAX_RECORD_BYTES + chunkBytes + 1);
            buffer = buffer.length >= wanted ? buffer : Arrays.copyOf(buffer, wanted);
        }
    }

    /** The end of the first record that reaches the chunk size, or -1. */
    private int scan(byte[] bytes, int from, int to) {
        ByteBuffer words = Bytes.reader(bytes);
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = words.getLong(at);
            long quotes = zeros(word ^ ('"' * ONES));
            // Brackets, backslashes and line breaks, with a few bytes that look alike under these masks.
            long others = (zeros((word & 0xD8D8D8D8D8D8D8D8L) ^ (0x58 * ONES)) & ~zeros(word & (0x05 * ONES)))
                    | zeros(word & 0xF0F0F0F0F0F0F0F0L);
            if (others == 0 && passed != at) {
                inString ^= ((((quotes >>> 7) * ONES) >>> 56) & 1) != 0;
                continue;
            }
            for (long marks = quotes | others; marks != 0; marks &= marks - 1) {
                int mark = at + (Long.numberOfTrailingZeros(marks) >>> 3);
                if (endsRecord(bytes[mark], mark) && mark >= chunkBytes - 1) {
                    return mark + 1;
                }
            }
        }
        for (; at < to; at++) {
            if (endsRecord(bytes[at], at) && at >= chunkBytes - 1) {
                return at + 1;
            }
        }
        return -1;
    }

    /** The top bit of each byte that is zero. */
    private static long zeros(long word) {
        return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
    }

    private boolean endsRecord(byte letter, int at) {
        if (inString) {
            if (at != passed) {
                inString = letter != '"';
                passed = letter == '\\' ? at + 1 : passed;
            }
        } else if (letter == '"') {
            inString = true;
        } else if (letter == '\n') {
            line += at == passed ? 0 : 1;
        } else if (letter == '{' || letter == '[') {
            if (depth++ == outside) {
                beginRecord();
            }
        } else if (letter == '}' || letter == ']') {
            return --depth == outside;
        } else if (letter == '\r') {
            line++;
            passed = at + 1;
        }
        return false;
    }

    private void beginRecord() {
        onLine = line == lastRecordLine ? onLine + 1 : 0;
        lastRecordLine = line;
        rankBits = Math.max(rankBits, Long.SIZE - Long.numberOfLeadingZeros(onLine));
        if (!Places.exist(line, rankBits)) {
            throw file.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    line,
                    "its lines, times the most records on one of them, are too many to number.",
                    "Have it written with one record a line, or split it.");
        }
        places = records < places.length ? places : Arrays.copyOf(places, 2 * records);
        places[records++] = Places.of(line, onLine, rankBits);
    }
}
