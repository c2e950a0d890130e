package io.taruca.cli;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Texts;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** Rows in aligned columns. */
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final Map<Integer, Integer> widths = new HashMap<>();

    void add(List<?> cells) {
        List<String> row = cells.stream()
                .map(cell -> cell == null ? "NULL" : Texts.oneLine(cell.toString()))
                .collect(toList());
        for (int i = 0; i < row.size(); i++) {
            widths.merge(i, row.get(i).length(), Math::max);
        }
        rows.add(row);
    }

    int size() {
        return rows.size();
    }

    /** Prints the rows added since the last call. */
    void print(PrintWriter out) {
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int i = 0; i < row.size(); i++) {
                line.add(
                        i == row.size() - 1 ? row.get(i) : StringUtils.rightPad(row.get(i), widths.getOrDefault(i, 0)));
            }
            out.println(line);
        }
        rows.clear();
    }
}
