package io.taruca.table;

import static java.util.stream.Collectors.groupingBy;

import io.taruca.common.Log;
import io.taruca.common.Parallel;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.Footers;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Journal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Hive's folders are the table, so the renames are the whole commit. */
final class FolderOperations implements TableOperations {
    private final TableHandle handle;

    FolderOperations(TableHandle handle) {
        this.handle = handle;
    }

    @Override
    public Placement placement() {
        return Placement.FOLDERS;
    }

    @Override
    public Set<String> partitionsWithin(Set<String> paths, TableSchema schema) throws IOException {
        refuseDelta(schema);
        return new PartitionFolders(handle.location(), schema.partitionFields()).within(paths);
    }

    private void refuseDelta(TableSchema schema) throws IOException {
        if (handle.location().child("_delta_log").exists()) {
            throw TableSchema.incompatible("the format is stored as delta but defined as " + schema.format());
        }
    }

    /** Holds another tool's files to the definition: the first and the last of each partition. */
    @Override
    public TableSchema admit(TableDefinition table, TableSchema schema, Log log) throws IOException {
        refuseDelta(schema);
        if (new Journal(handle.location()).head().unloaded()) {
            Set<Location> sample = new LinkedHashSet<>();
            files(Collections.singleton(""), schema).stream()
                    .filter(file -> file.size() > 0)
                    .collect(groupingBy(StoredFile::partition))
                    .values()
                    .forEach(files -> {
                        sample.add(files.get(0).location());
                        sample.add(files.get(files.size() - 1).location());
                    });
            Set<String> undefined = new ConcurrentSkipListSet<>();
            if (!sample.isEmpty()) {
                partitionsWithin(Collections.emptySet(), schema);
                Footers footers = new Footers(schema, handle.fileSystems());
                Parallel.forEach(
                        new ArrayList<>(sample),
                        Footers.READS_AT_ONCE,
                        file -> footers.checkColumns(file, undefined::add));
            }
            if (!undefined.isEmpty()) {
                log.warn("The table's files have the columns " + undefined
                        + ", which the definition lacks, and new files will too.");
            }
        }
        return schema;
    }

    @Override
    public List<StoredFile> files(Set<String> paths, TableSchema schema) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        for (String path : paths) {
            if (path.isEmpty()
                    || !Partitions.within(
                            Partitions.prefix(path, Partitions.folders(path).size() - 1), paths)) {
                collect(handle.location().child(path), TableRole.MAIN.target(path), schema, files);
            }
        }
        return files;
    }

    @Override
    public List<StoredFile> replacedBy(Change change, Location kept) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        for (int i = 0; i < change.removals().size(); i++) {
            if (change.removals().get(i).startsWith("/")) {
                collect(kept.child(String.valueOf(i)), change.removals().get(i), change.schema(), files);
            }
        }
        return files;
    }

    /** {@code target} is where {@code found} is, or was, in the table. */
    private static void collect(Location found, String target, TableSchema schema, List<StoredFile> files)
            throws IOException {
        List<Field> fields = schema.partitionFields();
        found.fileSizes().forEach((suffix, size) -> {
            List<String> folders = Partitions.folders((target + suffix).replaceFirst("^/", ""));
            String partition =
                    String.join("/", folders.subList(0, Math.max(0, Math.min(fields.size(), folders.size() - 1))));
            files.add(ImmutableStoredFile.of(
                    found.plus(suffix),
                    Partitions.canonicalPath(fields, partition).orElse(partition),
                    size));
        });
    }
}
