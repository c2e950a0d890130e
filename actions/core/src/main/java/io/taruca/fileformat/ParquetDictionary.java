package io.taruca.fileformat;

import io.taruca.common.Bytes;
import java.util.Arrays;

/** The distinct values of one column chunk, numbered in order of arrival and kept in the PLAIN encoding. */
final class ParquetDictionary {
    private static final int SLOTS_A_VALUE = 4;

    private final Bytes values = new Bytes(256);
    private int[] starts = new int[64];
    /** By a value's number: the value itself, or the hash of a string. */
    private long[] keys = new long[starts.length];
    /** Open addressing. A slot has a value's number plus one. */
    private int[] slots = new int[starts.length * SLOTS_A_VALUE];

    private int size;

    /** Numbers {@code count} values, of which {@code plain} has the encodings of {@code width} bytes each. */
    void number(long[] numbers, int count, Bytes plain, int width, int[] ids) {
        for (int i = 0; i < count; i++) {
            int slot = slot(numbers[i]);
            while (slots[slot] != 0 && keys[slots[slot] - 1] != numbers[i]) {
                slot = after(slot);
            }
            ids[i] = slots[slot] != 0 ? slots[slot] - 1 : add(slot, numbers[i], plain, i * width, width);
        }
    }

    /** Numbers the first {@code count} strings in {@code plain}. */
    void number(Bytes plain, int count, int[] ids) {
        for (int i = 0, start = 0; i < count; i++) {
            int length = plain.intAt(start);
            ids[i] = idOfString(plain, start + Integer.BYTES, length);
            start += Integer.BYTES + length;
        }
    }

    private int idOfString(Bytes plain, int start, int length) {
        long hash = plain.quickHash(start, length);
        int slot = slot(hash);
        for (; slots[slot] != 0; slot = after(slot)) {
            int id = slots[slot] - 1;
            if (keys[id] == hash
                    && values.intAt(starts[id]) == length
                    && values.matches(startOf(id), plain, start, length)) {
                return id;
            }
        }
        return add(slot, hash, plain, start - Integer.BYTES, Integer.BYTES + length);
    }

    /** Where a string's bytes begin in {@link #values}. */
    int startOf(int id) {
        return starts[id] + Integer.BYTES;
    }

    private int add(int slot, long key, Bytes plain, int start, int length) {
        starts[size] = values.size();
        keys[size] = key;
        values.room(length).put(plain.array(), start, length);
        slots[slot] = ++size;
        if (size == starts.length) {
            grow();
        }
        return size - 1;
    }

    private int slot(long key) {
        return (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) & (slots.length - 1);
    }

    private int after(int slot) {
        return (slot + 1) & (slots.length - 1);
    }

    private void grow() {
        starts = Arrays.copyOf(starts, size * 4);
        keys = Arrays.copyOf(keys, starts.length);
        slots = new int[starts.length * SLOTS_A_VALUE];
        for (int id = 0; id < size; id++) {
            int slot = slot(keys[id]);
            while (slots[slot] != 0) {
                slot = after(slot);
            }
            slots[slot] = id + 1;
        }
    }

    int size() {
        return size;
    }

    Bytes values() {
        return values;
    }
}
