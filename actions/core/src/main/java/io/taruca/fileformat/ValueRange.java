package io.taruca.fileformat;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import javax.annotation.Nullable;
import org.apache.parquet.io.api.Binary;

/** The nulls and the extremes of one column in one file, gathered from those of its pages. */
public final class ValueRange {
    private final long flipped;
    private final Comparator<Binary> order;
    private long nulls;
    private long least = Long.MAX_VALUE;
    private long most = Long.MIN_VALUE;
    private @Nullable Binary leastBytes;
    private @Nullable Binary mostBytes;

    ValueRange(ParquetColumn column) {
        flipped = column.type().floating() ? Long.MAX_VALUE : 0;
        order = column.schema().comparator();
    }

    /** Its own inverse. It turns a number into a long that sorts as it does, with -0.0 before 0.0. */
    long ordered(long number) {
        return number ^ (number >> (Long.SIZE - 1) & flipped);
    }

    void addNulls(int count) {
        nulls += count;
    }

    void widen(long number) {
        least = Math.min(least, ordered(number));
        most = Math.max(most, ordered(number));
    }

    void widen(Binary value) {
        leastBytes = leastBytes == null || order.compare(value, leastBytes) < 0 ? value : leastBytes;
        mostBytes = mostBytes == null || order.compare(value, mostBytes) > 0 ? value : mostBytes;
    }

    public long nulls() {
        return nulls;
    }

    public boolean hasValues() {
        return least <= most || leastBytes != null;
    }

    /** As a vector holds it. A NaN comes first or last, by its sign. */
    public long number(boolean greatest) {
        return ordered(greatest ? most : least);
    }

    /** Of a type that is held as bytes. */
    public byte[] bytes(boolean greatest) {
        return requireNonNull(greatest ? mostBytes : leastBytes).getBytesUnsafe();
    }
}
