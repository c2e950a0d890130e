package io.taruca.storage;

import io.taruca.common.Bytes;
import io.taruca.table.Row;
import java.util.Arrays;

/** The distinct values of one column chunk, numbered in order of arrival and kept in the PLAIN encoding. */
final class ParquetDictionary {
    private final ParquetColumn column;
    private final boolean strings;
    private final Bytes values = new Bytes(256);
    private int[] ends = new int[64];
    /** Open addressing, at most half full. A number is its own key, and a string's is its hash. */
    private long[] keys = new long[128];

    private int[] idsPlusOne = new int[128];
    private int size;

    ParquetDictionary(ParquetColumn column) {
        this.column = column;
        this.strings = column.type().heldAsBytes();
    }

    int idOf(Row row, int index) {
        long key = strings ? hash(row, index) : row.number(index);
        int slot = slot(key);
        for (; idsPlusOne[slot] != 0; slot = (slot + 1) & (keys.length - 1)) {
            if (keys[slot] == key && (!strings || holds(idsPlusOne[slot] - 1, row, index))) {
                return idsPlusOne[slot] - 1;
            }
        }
        column.encode(row, index, values);
        ends[size++] = values.size();
        keys[slot] = key;
        idsPlusOne[slot] = size;
        if (size == ends.length) {
            grow();
        }
        return size - 1;
    }

    private int slot(long key) {
        return (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) & (keys.length - 1);
    }

    private static long hash(Row row, int index) {
        byte[] text = row.array(index);
        long hash = 1;
        for (int i = row.offset(index), end = i + row.length(index); i < end; i++) {
            hash = hash * 257 + text[i];
        }
        return hash;
    }

    private boolean holds(int id, Row row, int index) {
        int start = start(id) + Integer.BYTES;
        return Bytes.compare(
                        values.array(), start, ends[id] - start, row.array(index), row.offset(index), row.length(index))
                == 0;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldIds = idsPlusOne;
        ends = Arrays.copyOf(ends, size * 4);
        keys = new long[size * 8];
        idsPlusOne = new int[size * 8];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldIds[i] != 0) {
                int slot = slot(oldKeys[i]);
                while (idsPlusOne[slot] != 0) {
                    slot = (slot + 1) & (keys.length - 1);
                }
                keys[slot] = oldKeys[i];
                idsPlusOne[slot] = oldIds[i];
            }
        }
    }

    private int start(int id) {
        return id == 0 ? 0 : ends[id - 1];
    }

    int length(int id) {
        return ends[id] - start(id);
    }

    void copyValue(int id, Bytes to) {
        to.room(length(id)).put(values.array(), start(id), length(id));
    }

    int size() {
        return size;
    }

    Bytes values() {
        return values;
    }
}
