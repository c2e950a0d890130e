package io.taruca.fileformat;

import io.taruca.common.Bytes;
import java.util.Arrays;

/** The distinct values of one column chunk, numbered in order of arrival and kept in the PLAIN encoding. */
final class ParquetDictionary {
    private final Bytes values = new Bytes(256);
    private int[] starts = new int[64];

    /** Open addressing, at most half full. A number is its own key, and a string's is its hash. */
    private long[] keys = new long[128];

    private int[] idsPlusOne = new int[128];
    private int size;

    /** The value's encoding is at {@code start} in {@code plain}. */
    int idOfNumber(long number, Bytes plain, int start, int length) {
        int slot = slot(number);
        for (; idsPlusOne[slot] != 0; slot = after(slot)) {
            if (keys[slot] == number) {
                return idsPlusOne[slot] - 1;
            }
        }
        return add(slot, number, plain, start, length);
    }

    int idOfBytes(Bytes plain, int start, int length) {
        long hash = plain.hash(start, length);
        int slot = slot(hash);
        for (; idsPlusOne[slot] != 0; slot = after(slot)) {
            int id = idsPlusOne[slot] - 1;
            if (keys[slot] == hash
                    && starts[id + 1] - starts[id] == length
                    && values.matches(starts[id], plain, start, length)) {
                return id;
            }
        }
        return add(slot, hash, plain, start, length);
    }

    private int add(int slot, long key, Bytes plain, int start, int length) {
        values.room(length).put(plain.array(), start, length);
        starts[++size] = values.size();
        keys[slot] = key;
        idsPlusOne[slot] = size;
        if (size + 1 == starts.length) {
            grow();
        }
        return size - 1;
    }

    private int slot(long key) {
        return (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) & (keys.length - 1);
    }

    private int after(int slot) {
        return (slot + 1) & (keys.length - 1);
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldIds = idsPlusOne;
        starts = Arrays.copyOf(starts, starts.length * 4);
        keys = new long[starts.length * 2];
        idsPlusOne = new int[starts.length * 2];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldIds[i] != 0) {
                int slot = slot(oldKeys[i]);
                while (idsPlusOne[slot] != 0) {
                    slot = after(slot);
                }
                keys[slot] = oldKeys[i];
                idsPlusOne[slot] = oldIds[i];
            }
        }
    }

    int size() {
        return size;
    }

    Bytes values() {
        return values;
    }
}
