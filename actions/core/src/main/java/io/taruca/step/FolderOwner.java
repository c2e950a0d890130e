package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.TableRole;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.table.SideTables;
import io.taruca.table.TableMarks;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A folder belongs to one table, with all that is beneath it and its two side tables. */
final class FolderOwner {
    private FolderOwner() {}

    /** Refuses a folder in which another table has published. */
    static void checkName(Journal journal, TableDefinition table) throws IOException {
        Optional<String> owner = journal.read(journal.nameFile(), String.class);
        if (owner.isPresent() && !owner.get().equals(table.qualifiedName())) {
            throw new TarucaException(
                    ErrorCode.LOCATION_TAKEN,
                    journal.table() + " is the folder of " + owner.get() + ".",
                    "Give " + table.qualifiedName()
                            + " a location of its own. If it is that table under a new name, delete "
                            + journal.nameFile() + ".");
        }
    }

    /** As {@link #checkName}, and refuses a folder that lies in another table's, or has one where a side table would be. */
    static void check(Journal journal, TableDefinition table) throws IOException {
        checkName(journal, table);
        Location own = journal.table();
        // Readers and writers of a table pass over what is hidden in it.
        // A bucket may let a user see nothing above the table.
        for (Location folder = own;
                !own.objectStore() && !folder.name().matches("([_.].*)?");
                folder = folder.parent()) {
            if (TableMarks.isTable(folder.parent())) {
                throw taken(own + " lies inside the table at " + folder.parent() + ".");
            }
            for (TableRole role : TableRole.SIDE_TABLES) {
                Location main = folder.parent().child(StringUtils.removeEnd(folder.name(), role.suffix()));
                if (folder.name().endsWith(role.suffix())
                        && TableMarks.isTable(main)
                        && SideTables.exists(main, role, table.format())
                        && !folder.listVisible().isEmpty()) {
                    throw taken(folder + " is a side table of the table at " + main + ".");
                }
            }
        }
        for (TableRole role : TableRole.SIDE_TABLES) {
            if (table.fills(role) && SideTables.isTaken(own, role, table.format())) {
                throw taken(own.plus(role.suffix()) + " holds another table, where this one's side table belongs.");
            }
        }
    }

    private static TarucaException taken(String problem) {
        return new TarucaException(ErrorCode.LOCATION_TAKEN, problem, "Give one of the two tables another location.");
    }
}
