package io.taruca.journal;

import io.taruca.common.Texts;
import io.taruca.fs.Location;
import io.taruca.table.Part;
import java.io.IOException;

/** Tells a table's side tables from other tables that happen to lie where they would. */
public final class SideTables {
    private SideTables() {}

    /** Whether the folder is there, and holds nothing of another table's. */
    public static boolean exists(Location table, Part part) throws IOException {
        return table.plus(part.suffix()).exists() && !isTaken(table, part);
    }

    public static boolean isTaken(Location table, Part part) throws IOException {
        return table.plus(part.suffix()).list().stream()
                .anyMatch(entry -> entry.name().equals(Journal.FOLDER)
                        || entry.name().equals("_delta_log")
                        || !(entry.hidden() || Texts.lower(entry.name()).startsWith(part.partitionColumn() + "=")));
    }
}
