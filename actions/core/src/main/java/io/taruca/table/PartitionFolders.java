package io.taruca.table;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The partition folders of a table on disk, some of which other tools may have written. */
public final class PartitionFolders {
    private final Location table;
    private final List<Field> fields;

    public PartitionFolders(Location table, List<Field> fields) {
        this.table = table;
        this.fields = fields;
    }

    /** Every partition folder as it is spelt on disk, by its canonical path. Empty folders are among them. */
    public Map<String, String> all() throws IOException {
        Map<String, String> found = new TreeMap<>();
        collect("", "", 0, found);
        return found;
    }

    private void collect(String actual, String canonical, int depth, Map<String, String> found) throws IOException {
        if (depth == fields.size()) {
            String twin = found.put(canonical, actual);
            if (twin != null) {
                throw layout(
                        twin + " and " + actual + " are one partition", "Move their files into " + canonical + ".");
            }
            return;
        }
        for (FileInfo entry : table.child(actual).listVisible()) {
            Optional<String> folder = Partitions.canonicalFolder(fields.get(depth), entry.name());
            if (entry.folder() && folder.isPresent()) {
                collect(join(actual, entry.name()), join(canonical, folder.get()), depth + 1, found);
            }
        }
    }

    public boolean hasData(String path) throws IOException {
        return table.child(path).listVisible().stream().anyMatch(entry -> !entry.folder());
    }

    /** The partitions with data at or beneath {@code paths}. Only the folders on the way to them are listed. */
    Set<String> within(Set<String> paths) throws IOException {
        Set<String> onTheWay = new HashSet<>();
        for (String path : paths) {
            for (int depth = 0; depth <= Partitions.folders(path).size(); depth++) {
                onTheWay.add(Partitions.prefix(path, depth));
            }
        }
        Set<String> found = new TreeSet<>();
        visit("", paths, onTheWay, found);
        return found;
    }

    private void visit(String path, Set<String> paths, Set<String> onTheWay, Set<String> found) throws IOException {
        int depth = Partitions.folders(path).size();
        for (FileInfo entry : table.child(path).list()) {
            String child = join(path, entry.name());
            if (entry.hidden()) {
                if (depth > 0 && entry.name().equals(Journal.FOLDER)) {
                    throw nested(path);
                }
                continue;
            }
            if (depth == fields.size() && entry.folder() && TableMarks.isTable(table.child(child))) {
                throw nested(child);
            }
            if (depth == fields.size()) {
                if (entry.folder() && entry.name().contains("=")) {
                    throw layout(
                            child + " lies beneath the last partition column",
                            "Define every partition column that the table has.");
                }
                if (Partitions.within(path, paths)) {
                    found.add(path);
                }
                continue;
            }
            Field field = fields.get(depth);
            if (!entry.folder() || !Texts.lower(entry.name()).startsWith(field.name() + "=")) {
                throw layout(
                        child + " lies where folders named " + field.name() + "=... belong",
                        "Define the partition columns that the table has, or move that out of the table.");
            }
            String canonical =
                    join(path, Partitions.canonicalFolder(field, entry.name()).orElse(entry.name()));
            if (!canonical.equals(child) && onTheWay.contains(canonical)) {
                throw layout(
                        child + " is another spelling of " + canonical + ", so a load would double its rows",
                        "Rename that folder to " + canonical + ".");
            }
            if (onTheWay.contains(child) || Partitions.within(child, paths)) {
                visit(child, paths, onTheWay, found);
            }
        }
    }

    private static String join(String path, String name) {
        return path.isEmpty() ? name : path + "/" + name;
    }

    private TarucaException nested(String path) {
        return new TarucaException(
                ErrorCode.LOCATION_TAKEN,
                table.child(path) + " is another table, inside this one's folder.",
                "Give one of the two tables another location.");
    }

    private TarucaException layout(String problem, String advice) {
        return new TarucaException(ErrorCode.TABLE_LAYOUT, "in " + table + ", " + problem + ".", advice);
    }
}
