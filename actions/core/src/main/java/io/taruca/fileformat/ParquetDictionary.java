package io.taruca.fileformat;

import io.taruca.common.Bytes;
import java.util.Arrays;

/** The distinct values of one column chunk, numbered in order of arrival and kept in the PLAIN encoding. */
final class ParquetDictionary {
    private static final int SLOTS_A_VALUE = 4;
    private static final int WORDS = 5;

    private final Bytes values = new Bytes(256);
    private int[] starts = new int[64];
    /** By a value's number: the value itself, or the hash of a string. */
    private long[] keys = new long[starts.length];
    /** Open addressing. A slot has a value's number plus one. */
    private int[] slots = new int[starts.length * SLOTS_A_VALUE];

    private long[] words = {};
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

    /** A short string is told by its length and four words, which lie together in {@link #words}. */
    private int idOfString(Bytes plain, int start, int length) {
        long first = plain.coveringWord(start, length, 0);
        long second = plain.coveringWord(start, length, 1);
        long third = plain.coveringWord(start, length, 2);
        long fourth = plain.coveringWord(start, length, 3);
        long key = length > Bytes.SHORT_RUN
                ? plain.hash(start, length)
                : first * 0xC2B2AE3D27D4EB4FL
                        + Long.rotateLeft(second * 0x165667B19E3779F9L, 21)
                        + Long.rotateLeft(third * 0xD6E8FEB86659FD93L, 42)
                        + fourth
                        + length;
        int slot = slot(key);
        for (; slots[slot] != 0; slot = after(slot)) {
            int id = slots[slot] - 1;
            int at = id * WORDS;
            long difference = (words[at] ^ first)
                    | (words[at + 1] ^ second)
                    | (words[at + 2] ^ third)
                    | (words[at + 3] ^ fourth)
                    | (words[at + 4] ^ length);
            if (difference == 0 && (length <= Bytes.SHORT_RUN || values.matches(startOf(id), plain, start, length))) {
                return id;
            }
        }
        words = words.length > size * WORDS ? words : Arrays.copyOf(words, starts.length * WORDS);
        System.arraycopy(new long[] {first, second, third, fourth, length}, 0, words, size * WORDS, WORDS);
        return add(slot, key, plain, start - Integer.BYTES, Integer.BYTES + length);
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
