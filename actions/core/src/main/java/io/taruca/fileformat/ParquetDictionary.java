package io.taruca.fileformat;

import io.taruca.common.Bytes;
import io.taruca.data.Vector;
import java.util.Arrays;

/** The distinct values of one column chunk, numbered in order of arrival and kept in the PLAIN encoding. */
final class ParquetDictionary {
    private static final int SLOTS_A_VALUE = 4;
    private static final int WORDS = 5;

    private final Bytes values = new Bytes(256);
    /** By a value's number: the value itself, or the hash of a string. */
    private long[] keys = new long[64];
    /** Open addressing. A slot has a value's number plus one. */
    private int[] slots = new int[keys.length * SLOTS_A_VALUE];
    /** Of each string: four words that cover a short one, and its slice of {@link #values}. */
    private long[] words = {};

    private int size;

    /** By its place in another dictionary's bytes, a string's number here plus one. */
    private int[] remembered = {};

    private byte[] rememberedBytes = {};

    /** Numbers some values, of which {@code plain} has the encodings of {@code width} bytes each. */
    void number(long[] numbers, int from, int to, Bytes plain, int width, int[] ids) {
        for (int i = from; i < to; i++) {
            int slot = slot(numbers[i]);
            while (slots[slot] != 0 && keys[slots[slot] - 1] != numbers[i]) {
                slot = after(slot);
            }
            if (slots[slot] != 0) {
                ids[i] = slots[slot] - 1;
            } else {
                values.room(width).put(plain.array(), i * width, width);
                ids[i] = add(slot, numbers[i]);
            }
        }
    }

    /** Of a string in a vector that {@link Vector#repeats}. */
    int idOfRepeating(Bytes text, long slice) {
        if (text.array() != rememberedBytes) {
            rememberedBytes = text.array();
            remembered = new int[rememberedBytes.length / Integer.BYTES + 1];
        }
        int at = Vector.start(slice) / Integer.BYTES;
        if (remembered[at] == 0) {
            remembered[at] = idOf(text, Vector.start(slice), Vector.length(slice)) + 1;
        }
        return remembered[at] - 1;
    }

    int idOf(Bytes text, int start, int length) {
        long first = text.coveringWord(start, length, 0);
        long second = text.coveringWord(start, length, 1);
        long third = text.coveringWord(start, length, 2);
        long fourth = text.coveringWord(start, length, 3);
        long key = length > Bytes.SHORT_RUN
                ? text.hash(start, length)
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
                    | (Vector.length(words[at + 4]) ^ length);
            if (difference == 0
                    && (length <= Bytes.SHORT_RUN
                            || values.matches(Vector.start(words[at + 4]), text, start, length))) {
                return id;
            }
        }
        return addString(slot, key, text, start, length);
    }

    private int addString(int slot, long key, Bytes text, int start, int length) {
        words = words.length > size * WORDS ? words : Arrays.copyOf(words, keys.length * WORDS);
        for (int which = 0; which < WORDS - 1; which++) {
            words[size * WORDS + which] = text.coveringWord(start, length, which);
        }
        words[size * WORDS + WORDS - 1] = Vector.slice(values.size() + Integer.BYTES, length);
        values.room(Integer.BYTES + length).putInt(length).put(text.array(), start, length);
        return add(slot, key);
    }

    /** Where a string is in {@link #values}. */
    long sliceOf(int id) {
        return words[id * WORDS + WORDS - 1];
    }

    private int add(int slot, long key) {
        keys[size] = key;
        slots[slot] = ++size;
        if (size == keys.length) {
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
        keys = Arrays.copyOf(keys, size * 4);
        slots = new int[keys.length * SLOTS_A_VALUE];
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

    /** Empties it for another chunk, and keeps its arrays. */
    void clear() {
        if (size > 0) {
            Arrays.fill(slots, 0);
        }
        values.clear();
        size = 0;
        rememberedBytes = new byte[0];
    }
}
