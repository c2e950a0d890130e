package io.taruca.table;

import io.taruca.config.Format;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** The hidden folders by which a table's own folder is known. Another tool's table is respected whether or not its format is installed. */
public final class TableMarks {
    private static final Map<String, Format> LOGS = Collections.singletonMap("_delta_log", Format.of("delta"));

    private TableMarks() {}

    /** Whether an entry of this name makes its folder a table. */
    public static boolean isMark(String name) {
        return name.equals(Journal.FOLDER) || LOGS.containsKey(name);
    }

    public static boolean isTable(Location folder) throws IOException {
        return folder.child(Journal.FOLDER).exists() || formatOfLogIn(folder).isPresent();
    }

    /** As {@link #formatOfLogIn}, and also Iceberg, whose folder has too plain a name to be sought anywhere else. */
    static Optional<Format> formatOf(Location table) throws IOException {
        return table.child("metadata").list().stream()
                        .anyMatch(entry -> entry.name().endsWith(".metadata.json"))
                ? Optional.of(Format.of("iceberg"))
                : formatOfLogIn(table);
    }

    /** The format whose log says which of the folder's files count, if there is one. */
    private static Optional<Format> formatOfLogIn(Location folder) throws IOException {
        for (Map.Entry<String, Format> log : LOGS.entrySet()) {
            if (folder.child(log.getKey()).exists()) {
                return Optional.of(log.getValue());
            }
        }
        return Optional.empty();
    }
}
