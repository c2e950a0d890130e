package io.taruca.mode;

import static java.util.stream.Collectors.groupingBy;

import io.taruca.common.ErrorCode;
import io.taruca.common.Parallel;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.TableSchema;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.Footers;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.publish.EarlierAttempts;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** The rows that a merge starts from: the table's, as they would be without the same load's earlier attempts. */
public final class StoredRows {
    private final TableHandle handle;
    private final TableSchema schema;
    private final EarlierAttempts earlier;
    private final TableOperations operations;
    private final FileFormat format;
    private final Snapshot snapshot;

    /** The partitions that those attempts changed, each with the files that it had before them. */
    private final Map<String, List<StoredFile>> rewound = new TreeMap<>();

    private final List<Location> kept = new ArrayList<>();
    private boolean plainFiles = true;

    public StoredRows(
            TableHandle handle, TableSchema schema, TableOperations operations, EarlierAttempts earlier, Head head)
            throws IOException {
        this.handle = handle;
        this.schema = schema;
        this.earlier = earlier;
        this.operations = operations;
        this.format = TableFormat.of(schema.format()).files();
        this.snapshot = operations.snapshot(schema);
        earlier.checkUndoable(head);
        for (Change attempt : earlier.changes()) {
            Location folder = new Journal(handle.location()).kept(attempt.sequence());
            kept.add(folder);
            Map<String, List<StoredFile>> replaced =
                    operations.replacedBy(attempt, folder).stream().collect(groupingBy(StoredFile::partition));
            attempt.replaced()
                    .forEach(path -> rewound.putIfAbsent(path, replaced.getOrDefault(path, Collections.emptyList())));
        }
    }

    public String fingerprint() {
        return snapshot.fingerprint();
    }

    /** Whether it is known without reading that there are none. */
    public boolean none() {
        return snapshot.knownEmpty() && rewound.isEmpty();
    }

    public Location location() {
        return handle.location();
    }

    public List<StoredFile> files() {
        return snapshot.files();
    }

    /** The partitions that must be written anew to take the earlier attempts back. */
    public Set<String> rewound() {
        return rewound.keySet();
    }

    /** Refuses a load that does not reach each of the {@link #rewound} partitions. */
    public void checkReached(Set<String> reached) {
        for (String path : rewound.keySet()) {
            if (!reached.contains(path)) {
                throw earlier.wouldAlter(path);
            }
        }
    }

    /** The table's rows. Those in the {@link #rewound} partitions do not count. */
    public Optional<TableScan> scan(Location scratch) throws IOException {
        Optional<TableScan> scan = operations.scan(schema, scratch, kept);
        plainFiles = scan.map(TableScan::plainFiles).orElse(true);
        return scan;
    }

    /** The rows that the {@link #rewound} partitions had. A reader takes values from folders, so the files are copied into such. */
    public Optional<TableScan> scanRewound(Location scratch) throws IOException {
        Location before = scratch.child("before").makeFolders();
        int count = 0;
        for (Map.Entry<String, List<StoredFile>> partition : rewound.entrySet()) {
            for (StoredFile file : partition.getValue()) {
                if (file.size() > 0) {
                    file.location()
                            .copyTo(before.child(partition.getKey())
                                    .makeFolders()
                                    .child(count++ + format.extension()));
                }
            }
        }
        return count == 0 ? Optional.empty() : Optional.of(TableScan.ofFiles(format, before));
    }

    /** Refuses unless {@code carried} is the number of rows that the files in {@code partitions} hold, in no further column. */
    public void checkCarriedOver(Set<String> partitions, long carried) throws IOException {
        List<StoredFile> replaced = files().stream()
                .filter(file -> partitions.contains(file.partition()) && !rewound.containsKey(file.partition()))
                .collect(Collectors.toCollection(ArrayList::new));
        rewound.values().forEach(replaced::addAll);
        replaced.removeIf(file -> file.size() == 0);
        Footers footers = new Footers(format, schema, handle.fileSystems());
        AtomicLong stored = new AtomicLong();
        Parallel.forEach(replaced, Footers.READS_AT_ONCE, file -> {
            if (file.foreign() && plainFiles) {
                footers.checkColumns(file.location(), unused -> {});
            }
            stored.addAndGet(format.rows(file.location(), handle.fileSystems()));
        });
        if (stored.get() != carried) {
            throw new TarucaException(
                    ErrorCode.TABLE_LAYOUT,
                    "the files that the merge would replace in " + handle.location() + " hold "
                            + Texts.count(stored.get(), "row") + ", but it accounts for " + carried + ".",
                    "Look for repeated keys, and for files there that Spark reads in part or not at all.");
        }
    }
}
