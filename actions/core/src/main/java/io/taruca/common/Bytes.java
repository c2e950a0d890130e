package io.taruca.common;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import javax.annotation.Nullable;

/** A growing run of bytes. It can be a map key while nothing is added to it. */
public final class Bytes {
    public static final int SHORT_RUN = 32;

    private ByteBuffer buffer;

    public Bytes(int capacity) {
        this(new byte[capacity]);
    }

    private Bytes(byte[] array) {
        buffer = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Keeps {@code content}. */
    public static Bytes of(byte[] content) {
        Bytes bytes = new Bytes(content);
        bytes.buffer.position(content.length);
        return bytes;
    }

    public static ByteBuffer reader(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static ByteBuffer reader(byte[] array, int start, int length) {
        return ByteBuffer.wrap(array, start, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The buffer to put into, with room for {@code more} bytes. */
    public ByteBuffer room(int more) {
        if (buffer.remaining() < more) {
            int size = size();
            buffer = reader(Arrays.copyOf(buffer.array(), Math.max(size + more, size * 2)));
            buffer.position(size);
        }
        return buffer;
    }

    /** Appends what is written to it. */
    public OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                room(1).put((byte) value);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                room(length).put(bytes, start, length);
            }
        };
    }

    public byte[] array() {
        return buffer.array();
    }

    public int size() {
        return buffer.position();
    }

    public void clear() {
        buffer.clear();
    }

    public Bytes copy() {
        Bytes copy = new Bytes(size());
        copy.buffer.put(array(), 0, size());
        return copy;
    }

    /** The fewest bytes that hold {@code value} with its sign. */
    public static int signedWidth(long value) {
        return (Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) / Byte.SIZE + 1;
    }

    public long longAt(int start) {
        return buffer.getLong(start);
    }

    public int intAt(int start) {
        return buffer.getInt(start);
    }

    @Override
    public int hashCode() {
        return (int) hash(0, size());
    }

    public long hash(int start, int length) {
        long hash = length;
        for (int done = 0; done < length; done += Long.BYTES) {
            hash = mix(hash ^ wordAt(start + done, length - done));
        }
        return mix(hash);
    }

    /** The one of four words that between them cover a run of up to {@link #SHORT_RUN} bytes, overlapping if it is shorter. */
    public long coveringWord(int start, int length, int which) {
        return length < Long.BYTES
                ? wordAt(start, length)
                : buffer.getLong(start + Math.min(which * Long.BYTES, length - Long.BYTES));
    }

    /**
     * As {@link System#arraycopy}, but it may also overwrite the next {@link #SHORT_RUN} bytes of the target, which must have them. A
     * processor foresees copies of one length.
     */
    public static void copyLoosely(byte[] source, int start, byte[] target, int at, int length) {
        if (length <= SHORT_RUN && start <= source.length - SHORT_RUN) {
            System.arraycopy(source, start, target, at, SHORT_RUN);
        } else {
            System.arraycopy(source, start, target, at, length);
        }
    }

    /** A number that orders runs as their first eight bytes do. */
    public long prefix(int start, int length) {
        return Long.reverseBytes(wordAt(start, length)) + Long.MIN_VALUE;
    }

    /** Up to eight of the {@code left} bytes from {@code start} on, the first one lowest, and zeros for the rest. */
    public long wordAt(int start, int left) {
        if (left >= Long.BYTES) {
            return buffer.getLong(start);
        }
        if (start + Long.BYTES <= buffer.capacity()) {
            return buffer.getLong(start) & ((1L << (left * Byte.SIZE)) - 1);
        }
        return wordNearEnd(start, left);
    }

    private long wordNearEnd(int start, int left) {
        long word = 0;
        for (int i = left - 1; i >= 0; i--) {
            word = word << Byte.SIZE | (buffer.get(start + i) & 0xFF);
        }
        return word;
    }

    /** Spreads each bit of {@code value} over the higher ones, and those over the lower. */
    public static long mix(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes && size() == ((Bytes) other).size() && matches(0, (Bytes) other, 0, size());
    }

    /** Whether two runs of {@code length} bytes are the same. */
    public boolean matches(int start, Bytes other, int otherStart, int length) {
        if (length <= Long.BYTES) {
            return wordAt(start, length) == other.wordAt(otherStart, length);
        }
        int last = length - Long.BYTES;
        long difference = differ(start, other, otherStart, 0)
                | differ(start, other, otherStart, Math.min(8, last))
                | differ(start, other, otherStart, Math.min(16, last))
                | differ(start, other, otherStart, last);
        for (int done = 24; done < last && difference == 0; done += Long.BYTES) {
            difference = differ(start, other, otherStart, done);
        }
        return difference == 0;
    }

    private long differ(int start, Bytes other, int otherStart, int offset) {
        return buffer.getLong(start + offset) ^ other.buffer.getLong(otherStart + offset);
    }

    /** Orders two runs of bytes, taken as unsigned. For UTF-8 that is the order of code points. */
    public int compare(int start, int length, Bytes other, int otherStart, int otherLength) {
        int common = Math.min(length, otherLength);
        for (int done = 0; done < common; done += Long.BYTES) {
            long own = wordAt(start + done, common - done);
            long others = other.wordAt(otherStart + done, common - done);
            if (own != others) {
                return Long.compareUnsigned(Long.reverseBytes(own), Long.reverseBytes(others));
            }
        }
        return length - otherLength;
    }
}
