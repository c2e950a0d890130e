package io.taruca.spark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Parallel;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.TableSchema;
import io.taruca.fileformat.Footers;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.publish.EarlierAttempts;
import io.taruca.table.ImmutableTableHandle;
import io.taruca.table.StoredFile;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** The rows that a merge starts from: the table's, as they would be without the same load's earlier attempts. */
public final class StoredRows {
    private final TableHandle handle;
    private final TableSchema schema;
    private final EarlierAttempts earlier;
    private final List<StoredFile> files;

    /** The partitions that those attempts changed, each with the files that it had before them. */
    private final Map<String, List<StoredFile>> rewound = new TreeMap<>();

    private final List<Location> kept = new ArrayList<>();

    public StoredRows(
            TableHandle handle, TableSchema schema, TableOperations operations, EarlierAttempts earlier, Head head)
            throws IOException {
        this.handle = handle;
        this.schema = schema;
        this.earlier = earlier;
        this.files = operations.files(Collections.singleton(""), schema);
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
        return StoredFile.fingerprint(files);
    }

    /** Whether it is known without reading that there are none. */
    public boolean none() {
        return files.isEmpty() && rewound.isEmpty() && !schema.format().keyed();
    }

    Location location() {
        return handle.location();
    }

    /** The partitions that must be written anew to take the earlier attempts back. Each must be among {@code reached}. */
    Set<String> rewound(Set<String> reached) {
        rewound.keySet().stream()
                .filter(path -> !reached.contains(path))
                .findFirst()
                .ifPresent(path -> {
                    throw earlier.wouldAlter(path);
                });
        return rewound.keySet();
    }

    Dataset<Row> read(SparkSession session, Location scratch) throws IOException {
        Dataset<Row> rows = Frames.stored(
                session, TableFormat.of(schema.format()).sparkSource(handle, schema, scratch, kept), schema);
        if (schema.format().ofSideTables() == schema.format()) {
            checkEveryFileIsRead(rows);
        }
        if (rewound.isEmpty()) {
            return rows;
        }
        // Spark takes a partition's values from its folder, so the old files are copied into such folders.
        TableFormat plain = TableFormat.of(schema.format().ofSideTables());
        Location before = scratch.child("before").makeFolders();
        int count = 0;
        for (Map.Entry<String, List<StoredFile>> partition : rewound.entrySet()) {
            for (StoredFile file : partition.getValue()) {
                file.location()
                        .copyTo(before.child(partition.getKey()).makeFolders().child(count++ + plain.extension()));
            }
        }
        return rows.where(functions.not(Frames.isIn(schema, rewound.keySet())))
                .union(Frames.stored(
                        session,
                        plain.sparkSource(
                                ImmutableTableHandle.copyOf(handle).withLocation(before),
                                schema,
                                scratch,
                                Collections.emptyList()),
                        schema));
    }

    /** Spark passes over some names and subfolders without a word, and a key in there would be doubled or lost. */
    private void checkEveryFileIsRead(Dataset<Row> rows) {
        Set<String> read = Arrays.stream(rows.inputFiles())
                .map(uri -> URI.create(uri).getPath())
                .collect(toSet());
        for (StoredFile file : files) {
            if (file.size() > 0 && !read.contains(file.location().path())) {
                throw new TarucaException(
                        ErrorCode.TABLE_LAYOUT,
                        "Spark does not read " + file.location() + ", so a merge would miss its rows.",
                        "Move it directly into a partition's folder under a plain name, or out of the table.");
            }
        }
    }

    /** Refuses unless {@code carried} is the number of rows that the files in {@code partitions} hold, in no further column. */
    void checkCarriedOver(Set<String> partitions, long carried) throws IOException {
        List<StoredFile> replaced = files.stream()
                .filter(file -> partitions.contains(file.partition()) && !rewound.containsKey(file.partition()))
                .collect(Collectors.toCollection(ArrayList::new));
        rewound.values().forEach(replaced::addAll);
        replaced.removeIf(file -> file.size() == 0);
        Footers footers = new Footers(schema, handle.fileSystems());
        AtomicLong stored = new AtomicLong();
        Parallel.forEach(replaced, Footers.READS_AT_ONCE, file -> {
            if (file.foreign() && schema.format().ofSideTables() == schema.format()) {
                footers.checkColumns(file.location(), unused -> {});
            }
            stored.addAndGet(footers.rows(file.location()));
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
