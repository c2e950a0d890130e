package io.taruca.read;

import static java.util.Objects.requireNonNull;

import io.taruca.parse.CellKind;
import io.taruca.parse.RawBatch;
import java.util.Arrays;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Carries the kinds of a sheet's cells past its text, from the thread that reads the rows to those that type them. */
final class CellKinds {
    /** By the first of some rows that agree. An empty cell agrees with any. */
    private final ConcurrentNavigableMap<Long, CellKind[]> runs = new ConcurrentSkipListMap<>();

    private CellKind[] latest = {};

    void add(SheetRow row) {
        CellKind[] kinds = latest;
        boolean shared = row.width() <= latest.length;
        if (!shared) {
            kinds = Arrays.copyOf(latest, row.width());
            Arrays.fill(kinds, latest.length, kinds.length, CellKind.TEXT);
        }
        for (int column = 0; column < row.width(); column++) {
            if (row.end(column) > row.start(column) && kinds[column] != row.kind(column)) {
                kinds = shared ? kinds.clone() : kinds;
                shared = false;
                kinds[column] = row.kind(column);
            }
        }
        if (!shared) {
            latest = kinds;
            runs.put((long) row.number(), kinds);
        }
    }

    /** Gives a batch the kinds of its cells, and forgets them. {@code positions} has each column's place in the sheet. */
    void moveTo(RawBatch batch, int[] positions) {
        for (int column = 0; column < positions.length; column++) {
            batch.column(column).reserveCellKinds(batch.size());
        }
        for (int start = 0; start < batch.size(); ) {
            CellKind[] run = requireNonNull(runs.floorEntry(batch.line(start))).getValue();
            Long next = runs.higherKey(batch.line(start));
            int end = start + 1;
            while (end < batch.size() && (next == null || batch.line(end) < next)) {
                end++;
            }
            for (int column = 0; column < positions.length; column++) {
                int at = positions[column];
                CellKind kind = at >= 0 && at < run.length ? run[at] : CellKind.TEXT;
                Arrays.fill(batch.column(column).cellKinds(), start, end, kind);
            }
            start = end;
        }
        // The first and the last run may reach into other batches.
        long last = requireNonNull(runs.floorKey(batch.line(batch.size() - 1)));
        runs.subMap(batch.line(0), false, Math.max(batch.line(0), last), false).clear();
    }
}
