package io.taruca.table;

import io.taruca.common.Texts;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import java.io.IOException;

/** Tells a table's side tables from other tables that happen to lie where they would. */
public final class SideTables {
    private SideTables() {}

    /** Whether the folder is there, and holds nothing of another table's. */
    public static boolean exists(Location table, TableRole role) throws IOException {
        return table.plus(role.suffix()).exists() && !isTaken(table, role);
    }

    public static boolean isTaken(Location table, TableRole role) throws IOException {
        return table.plus(role.suffix()).list().stream()
                .anyMatch(entry -> TableMarks.isMark(entry.name())
                        || !(entry.hidden() || Texts.lower(entry.name()).startsWith(role.partitionColumn() + "=")));
    }
}
