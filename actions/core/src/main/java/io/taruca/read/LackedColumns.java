package io.taruca.read;

import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** The columns that a file may lack and does. Each is null, or has the value of a folder that is named after it. */
final class LackedColumns {
    private final Map<Integer, Vector> values = new TreeMap<>();

    LackedColumns(InputFile file, TableDefinition table, int[] positions) {
        for (int i = 0; i < positions.length; i++) {
            if (positions[i] < 0 && table.columns().get(i).inFile()) {
                Vector value = new Vector();
                value.reserve(1);
                file.takeFolderValue(table.columns().get(i)).ifPresent(folder -> value.setString(0, folder.text()));
                values.put(i, value);
            }
        }
    }

    static boolean mayLack(InputFile file, Column column) {
        return column.optional() || file.folderValue(column).isPresent();
    }

    /** Gives one row those columns' text. */
    void fillRow(Vector[] columns, int row) {
        if (!values.isEmpty()) {
            values.forEach((column, value) -> columns[column].copy(row, value, 0, true));
        }
    }

    /** Gives the first {@code rows} rows of those columns their text. */
    void fill(IntFunction<Vector> columns, int rows) {
        values.forEach((column, value) -> {
            columns.apply(column).reserve(rows);
            columns.apply(column).fill(rows, value, 0);
        });
    }
}
