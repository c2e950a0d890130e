package io.taruca.data;

import java.util.Arrays;

/** Numbers distinct keys from 0 in order of arrival, and keeps a long for each. */
public final class KeyTable {
    public static final int ABSENT = -1;

    private final Batch keys;
    private long[] values = new long[16];
    /** A key's hash if that is exact, so that the key need not be compared; otherwise 0. */
    private long[] exactHashes = new long[16];
    /** Open addressing, at most half full. A slot has the lower half of a hash, then the key's number plus one. */
    private long[] slots = new long[32];

    public KeyTable(Keys like) {
        keys = new Batch(like.width());
    }

    public int size() {
        return keys.size();
    }

    /** The number of a row's key, or {@link #ABSENT}. */
    public int find(Keys from, int row) {
        return (int) slots[slotOf(from, row)] - 1;
    }

    /** The number of a row's key. A new one gets the value {@code initial}. */
    public int add(Keys from, int row, long initial) {
        int slot = slotOf(from, row);
        return slots[slot] == 0 ? insert(slot, from, row, initial) : (int) slots[slot] - 1;
    }

    public long value(int number) {
        return values[number];
    }

    public void setValue(int number, long value) {
        values[number] = value;
    }

    private int slotOf(Keys from, int row) {
        int hash = (int) from.hash(row);
        int slot = hash & (slots.length - 1);
        while (slots[slot] != 0
                && !((int) (slots[slot] >>> Integer.SIZE) == hash && matches(from, row, (int) slots[slot] - 1))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean matches(Keys from, int row, int number) {
        return (exactHashes[number] == from.hash(row) && exactHashes[number] != 0 && from.hashIsExact(row))
                || from.matches(row, keys, number);
    }

    private int insert(int slot, Keys from, int row, long initial) {
        int number = size();
        from.appendTo(keys, row);
        values[number] = initial;
        exactHashes[number] = from.hashIsExact(row) ? from.hash(row) : 0;
        slots[slot] = from.hash(row) << Integer.SIZE | size();
        if (size() == values.length) {
            grow();
        }
        return number;
    }

    private void grow() {
        long[] old = slots;
        values = Arrays.copyOf(values, values.length * 2);
        exactHashes = Arrays.copyOf(exactHashes, values.length);
        slots = new long[old.length * 2];
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }
}
