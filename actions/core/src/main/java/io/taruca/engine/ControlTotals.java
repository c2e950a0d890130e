package io.taruca.engine;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import io.taruca.read.InputFile;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The sums of the columns that have a {@code totalPattern}: as each file declares them, and as its rows add up. */
final class ControlTotals implements Serializable {
    private static final long serialVersionUID = 1L;

    /** By the places of a file and of a column. */
    private final Map<List<Integer>, BigDecimal> declared = new ConcurrentHashMap<>();

    private final Map<List<Integer>, BigDecimal> found = new ConcurrentHashMap<>();

    void declare(int file, Map<Integer, BigDecimal> totals) {
        totals.forEach((column, total) -> declared.put(Arrays.asList(file, column), total));
    }

    /** Counts the rows from {@code from} to {@code to}, which are of one file. */
    void add(TableDefinition table, int file, Batch rows, int from, int to) {
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            if (column.totalPattern().isPresent()) {
                found.merge(
                        Arrays.asList(file, i),
                        new BigDecimal(
                                sum(rows, i, column.type(), from, to),
                                column.type().scale()),
                        BigDecimal::add);
            }
        }
    }

    private static BigInteger sum(Batch rows, int column, ColumnType type, int from, int to) {
        if (type.heldAsBytes()) {
            Row row = new Row(rows);
            return IntStream.range(from, to)
                    .filter(at -> !row.at(at).isNull(column))
                    .mapToObj(at -> row.at(at).unscaled(column, type))
                    .reduce(BigInteger.ZERO, BigInteger::add);
        }
        // The halves of a batch's longs cannot overflow.
        long high = 0;
        long low = 0;
        Vector values = rows.column(column);
        for (int at = from; at < to; at++) {
            long value = values.nulls()[at] ? 0 : values.numbers()[at];
            high += value >> Integer.SIZE;
            low += value & 0xFFFFFFFFL;
        }
        return BigInteger.valueOf(high).shiftLeft(Integer.SIZE).add(BigInteger.valueOf(low));
    }

    void add(ControlTotals other) {
        declared.putAll(other.declared);
        other.found.forEach((place, sum) -> found.merge(place, sum, BigDecimal::add));
    }

    void check(List<InputFile> files, TableDefinition table) {
        declared.forEach((place, total) -> {
            BigDecimal sum = found.getOrDefault(place, BigDecimal.ZERO);
            if (sum.compareTo(total) != 0) {
                throw new TarucaException(
                        ErrorCode.TOTAL_MISMATCH,
                        files.get(place.get(0)).name() + " declares " + Texts.value(total.toPlainString())
                                + " as the sum of "
                                + table.columns().get(place.get(1)).name() + ", but its rows add up to "
                                + Texts.value(sum.toPlainString()) + ".",
                        "Rows may be missing or changed. Have it sent again.");
            }
        });
    }
}
