package io.taruca.mode;

import static java.util.stream.Collectors.toList;

import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.publish.EarlierAttempts;
import io.taruca.table.ImmutableTableScan;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The rows that a merge starts from: the table's, as they would be without the same load's earlier attempts. */
public final class StoredRows {
    private final TableHandle handle;
    private final TableSchema schema;
    private final EarlierAttempts earlier;
    private final TableOperations operations;
    private final Snapshot snapshot;
    private final Set<String> rewound = new TreeSet<>();
    private final Set<String> addedByAttempts = new HashSet<>();
    private final List<StoredFile> replacedByAttempts = new ArrayList<>();
    private final List<Location> kept = new ArrayList<>();

    public StoredRows(
            TableHandle handle, TableSchema schema, TableOperations operations, EarlierAttempts earlier, Head head)
            throws IOException {
        this.handle = handle;
        this.schema = schema;
        this.earlier = earlier;
        this.operations = operations;
        this.snapshot = operations.snapshot(schema);
        earlier.checkUndoable(head);
        for (Change attempt : earlier.changes()) {
            Location folder = new Journal(handle.location()).kept(attempt.sequence());
            kept.add(folder);
            replacedByAttempts.addAll(operations.replacedBy(attempt, folder));
            attempt.files().forEach(file -> addedByAttempts.add(file.name()));
            attempt.partitions().forEach(effect -> rewound.add(effect.path()));
        }
    }

    public String fingerprint() {
        return snapshot.fingerprint();
    }

    /** Whether it is known without reading that there are none. */
    public boolean none() {
        return snapshot.knownEmpty() && rewound.isEmpty();
    }

    public long bytes() {
        return snapshot.files().stream().mapToLong(StoredFile::size).sum();
    }

    Location location() {
        return handle.location();
    }

    /** The partitions that must be written anew to take the earlier attempts back. */
    Set<String> rewound() {
        return rewound;
    }

    /** Refuses a load that does not reach each of the {@link #rewound} partitions. */
    void checkReached(Set<String> reached) {
        for (String path : rewound) {
            if (!reached.contains(path)) {
                throw earlier.wouldAlter(path);
            }
        }
    }

    TableScan scan(Location scratch) throws IOException {
        TableScan now = operations.scan(schema, snapshot, scratch, kept);
        return ImmutableTableScan.copyOf(now)
                .withFiles(Stream.concat(now.files().stream(), replacedByAttempts.stream())
                        .filter(file -> !addedByAttempts.contains(file.name()))
                        .collect(toList()));
    }
}
