package io.taruca.engine;

import java.util.Arrays;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.annotation.Nullable;

/** A growing run of bytes. It can be a map key while nothing is added to it. */
final class Bytes {
    private ByteBuffer buffer;

    Bytes(int capacity) {
        buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }

    static ByteBuffer reader(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The buffer to put into, with room for {@code more} bytes. */
    ByteBuffer room(int more) {
        if (buffer.remaining() < more) {
            int size = size();
            buffer = reader(Arrays.copyOf(buffer.array(), Math.max(size + more, size * 2)));
            buffer.position(size);
        }
        return buffer;
    }

    byte[] array() {
        return buffer.array();
    }

    int size() {
        return buffer.position();
    }

    void clear() {
        buffer.clear();
    }

    Bytes copy() {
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
        if (!(other instanceof Bytes) || ((Bytes) other).size() != size()) {
            return false;
        }
        byte[] mine = array();
        byte[] theirs = ((Bytes) other).array();
        for (int i = size() - 1; i >= 0; i--) {
            if (mine[i] != theirs[i]) {
                return false;
            }
        }
        return true;
    }
}
