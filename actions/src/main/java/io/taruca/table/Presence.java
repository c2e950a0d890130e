package io.taruca.table;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.data.TableSchema;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells whether the files that loads wrote are still in the table. */
public final class Presence {
    public enum State {
        THERE,
        GONE,
        /** Some are gone. */
        PARTLY,
        /** Some are gone from a partition that has another tool's files, which may hold their rows. */
        REWRITTEN
    }

    private final Set<String> names = new HashSet<>();
    private final Set<String> withForeignFiles = new HashSet<>();

    /** Can answer for any of {@code files}. */
    public Presence(TableOperations operations, TableSchema schema, Collection<DataFile> files) throws IOException {
        this(operations.files(files.stream().map(DataFile::partition).collect(toSet()), schema));
    }

    public Presence(List<StoredFile> stored) {
        for (StoredFile file : stored) {
            names.add(file.location().name());
            if (file.foreign()) {
                withForeignFiles.add(file.partition());
            }
        }
    }

    public boolean has(DataFile file) {
        return names.contains(file.name());
    }

    public State of(Collection<DataFile> files) {
        List<DataFile> missing = files.stream().filter(file -> !has(file)).collect(toList());
        if (missing.isEmpty()) {
            return State.THERE;
        }
        if (missing.stream().anyMatch(file -> withForeignFiles.contains(file.partition()))) {
            return State.REWRITTEN;
        }
        return missing.size() == files.size() ? State.GONE : State.PARTLY;
    }

    /** Of all of a change's files. Rows that a server keeps count as there. */
    public static State of(Change change, TableOperations operations) throws IOException {
        return operations.placement() == TableOperations.Placement.SERVER
                ? State.THERE
                : new Presence(operations, change.schema(), change.files()).of(change.files());
    }
}
