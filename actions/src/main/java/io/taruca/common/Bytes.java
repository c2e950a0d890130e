package io.taruca.common;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import javax.annotation.Nullable;

/** A growing run of bytes. It can be a map key while nothing is added to it. */
public final class Bytes {
    private ByteBuffer buffer;

    public Bytes(int capacity) {
        this(reader(new byte[capacity]));
    }

    private Bytes(ByteBuffer buffer) {
        this.buffer = buffer;
    }

    /** Keeps {@code content}. */
    public static Bytes of(byte[] content) {
        Bytes bytes = new Bytes(reader(content));
        bytes.buffer.position(content.length);
        return bytes;
    }

    public static ByteBuffer reader(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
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

    @Override
    public int hashCode() {
        long hash = 0;
        int size = size();
        int at = 0;
        for (; at + Long.BYTES <= size; at += Long.BYTES) {
            hash = mix(hash ^ buffer.getLong(at));
        }
        for (; at < size; at++) {
            hash = hash * 257 + buffer.get(at);
        }
        return (int) mix(hash);
    }

    private static long mix(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes
                && compare(array(), 0, size(), ((Bytes) other).array(), 0, ((Bytes) other).size()) == 0;
    }

    /** Orders two runs of bytes, taken as unsigned. For UTF-8 that is the order of code points. */
    public static int compare(
            byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
        for (int i = 0, common = Math.min(leftLength, rightLength); i < common; i++) {
            if (left[leftStart + i] != right[rightStart + i]) {
                return (left[leftStart + i] & 0xFF) - (right[rightStart + i] & 0xFF);
            }
        }
        return leftLength - rightLength;
    }
}
