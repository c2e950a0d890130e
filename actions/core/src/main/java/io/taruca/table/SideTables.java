package io.taruca.table;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Format;
import io.taruca.config.Key;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Set;

/** Tells a table's side tables from other tables that happen to lie where they would, and whether they can be filled. */
public final class SideTables {
    private SideTables() {}

    /** Whether the folder is there, and holds nothing of another table's. */
    public static boolean exists(Location table, TableRole role, Format format) throws IOException {
        return table.plus(role.suffix()).exists() && !isTaken(table, role, format);
    }

    /** Refuses a side table into which the staged rows, which lie in the table's folder, could not be renamed. */
    public static void checkReach(Location table, TableRole role) throws IOException {
        if (table.objectStore()) {
            return;
        }
        String own = table.volume();
        String other = table.plus(role.suffix()).volume();
        if (!own.equals(other)) {
            throw outOfReach(table, role, "the one is in " + own + ", and the other in " + other + ".");
        }
    }

    /** A copy is no way round: it would take rows out of their encryption zone, and is not atomic. */
    public static TarucaException outOfReach(Location table, TableRole role, String reason) {
        return new TarucaException(
                ErrorCode.LOCATION_UNSUPPORTED,
                "files cannot be renamed from " + table + " into its side table " + table.name() + role.suffix() + ": "
                        + reason,
                "Set " + Advice.setting(Key.LOCATION, table.child(table.name()))
                        + ", which puts the side tables inside that folder too, and move there whatever the table has. Or do without "
                        + (role == TableRole.QUALITY
                                ? "that side table: set every onViolation to error."
                                : "that side table: turn traceOldValue off."));
    }

    public static boolean isTaken(Location table, TableRole role, Format format) throws IOException {
        Set<String> ownFolders = TableFormat.of(format).ownFolders();
        return table.plus(role.suffix()).list().stream()
                .anyMatch(entry -> TableMarks.isMark(entry.name())
                        || !(entry.hidden()
                                || ownFolders.contains(entry.name())
                                || Texts.lower(entry.name()).startsWith(role.partitionColumn() + "=")));
    }
}
