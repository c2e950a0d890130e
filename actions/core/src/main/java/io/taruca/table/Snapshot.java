package io.taruca.table;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Hashes;
import io.taruca.journal.DataFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A table's data files at one moment, or those of some of its partitions. */
public final class Snapshot {
    private final List<StoredFile> files;
    private final boolean hasAllRows;
    private final Set<String> names = new HashSet<>();
    private final Set<String> withForeignFiles = new HashSet<>();

    private Snapshot(List<StoredFile> files, boolean hasAllRows) {
        this.files = Collections.unmodifiableList(new ArrayList<>(files));
        this.hasAllRows = hasAllRows;
        for (StoredFile file : files) {
            if (file.deletions().isEmpty()) {
                names.add(file.location().name());
            }
            if (file.foreign()) {
                withForeignFiles.add(file.partition());
            }
        }
    }

    public static Snapshot of(List<StoredFile> files) {
        return new Snapshot(files, true);
    }

    /** Of a table whose rows a server keeps. It may have any, and what a load wrote counts as there. */
    public static Snapshot withoutFiles() {
        return new Snapshot(Collections.emptyList(), false);
    }

    public List<StoredFile> files() {
        return files;
    }

    /** Whether it is known without reading that there are no rows. */
    public boolean knownEmpty() {
        return hasAllRows && files.isEmpty();
    }

    /** Changes when a file comes, goes or grows. */
    public String fingerprint() {
        return Hashes.of(files.stream()
                .map(file -> file.location().path() + " " + file.size() + file.deletions())
                .sorted()
                .collect(joining("\n")));
    }

    /** {@code file} must belong to a partition that this covers. */
    public boolean has(DataFile file) {
        return !hasAllRows || names.contains(file.name());
    }

    public Presence presenceOf(Collection<DataFile> written) {
        List<DataFile> missing = written.stream().filter(file -> !has(file)).collect(toList());
        if (missing.isEmpty()) {
            return Presence.THERE;
        }
        if (missing.stream().anyMatch(file -> withForeignFiles.contains(file.partition()))) {
            return Presence.REWRITTEN;
        }
        return missing.size() == written.size() ? Presence.GONE : Presence.PARTLY;
    }
}
