package io.taruca.fileformat;

import io.taruca.common.Bytes;
import io.taruca.data.Vector;
import java.util.Arrays;

/** The least and the greatest of some runs within one {@link Bytes}. The first eight bytes settle most comparisons. */
final class Extremes {
    private final Bytes bytes;
    private final long signBit;
    private long leastPrefix = Long.MAX_VALUE;
    private long mostPrefix = Long.MIN_VALUE;
    private long least = -1;
    private long most = -1;

    /** {@code signed} runs are two's complements of one length, and the others are text. */
    Extremes(Bytes bytes, boolean signed) {
        this.bytes = bytes;
        this.signBit = signed ? Long.MIN_VALUE : 0;
    }

    void offer(int start, int length) {
        long prefix = bytes.prefix(start, length) ^ signBit;
        if (prefix <= leastPrefix || prefix >= mostPrefix) {
            widen(prefix, start, length);
        }
    }

    private void widen(long prefix, int start, int length) {
        if (least < 0 || prefix < leastPrefix || (prefix == leastPrefix && compare(start, length, least) < 0)) {
            leastPrefix = prefix;
            least = Vector.slice(start, length);
        }
        if (most < 0 || prefix > mostPrefix || (prefix == mostPrefix && compare(start, length, most) > 0)) {
            mostPrefix = prefix;
            most = Vector.slice(start, length);
        }
    }

    private int compare(int start, int length, long slice) {
        return bytes.compare(start, length, bytes, Vector.start(slice), Vector.length(slice));
    }

    byte[] least() {
        return copyOf(least);
    }

    byte[] most() {
        return copyOf(most);
    }

    private byte[] copyOf(long slice) {
        return Arrays.copyOfRange(bytes.array(), Vector.start(slice), Vector.start(slice) + Vector.length(slice));
    }
}
