package io.taruca.storage;

import static java.util.stream.Collectors.groupingBy;

import io.taruca.common.Log;
import io.taruca.common.Parallel;
import io.taruca.fs.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Committer;
import io.taruca.journal.ImmutableStoredFile;
import io.taruca.journal.Journal;
import io.taruca.journal.StoredFile;
import io.taruca.table.Field;
import io.taruca.table.Part;
import io.taruca.table.Partitions;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Hive's folders are the table, so the renames are the whole commit. */
final class FolderCommitter implements Committer {
    private final Site site;

    FolderCommitter(Site site) {
        this.site = site;
    }

    @Override
    public Placement placement() {
        return Placement.FOLDERS;
    }

    @Override
    public Set<String> partitionsWithin(Set<String> paths, Shape shape) throws IOException {
        refuseDelta(shape);
        return new PartitionFolders(site.location(), shape.partitionFields()).within(paths);
    }

    private void refuseDelta(Shape shape) throws IOException {
        if (site.location().child("_delta_log").exists()) {
            throw Shape.incompatible("the format is stored as delta but defined as " + shape.format());
        }
    }

    /** Holds another tool's files to the definition: the first and the last of each partition. */
    @Override
    public Shape admit(Table table, Shape shape, Log log) throws IOException {
        refuseDelta(shape);
        if (new Journal(site.location()).head().unloaded()) {
            Set<Location> sample = new LinkedHashSet<>();
            files(Collections.singleton(""), shape).stream()
                    .filter(file -> file.size() > 0)
                    .collect(groupingBy(StoredFile::partition))
                    .values()
                    .forEach(files -> {
                        sample.add(files.get(0).location());
                        sample.add(files.get(files.size() - 1).location());
                    });
            Set<String> undefined = new ConcurrentSkipListSet<>();
            if (!sample.isEmpty()) {
                partitionsWithin(Collections.emptySet(), shape);
                Footers footers = new Footers(shape, site.disks());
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
        return shape;
    }

    @Override
    public List<StoredFile> files(Set<String> paths, Shape shape) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        for (String path : paths) {
            if (path.isEmpty()
                    || !Partitions.within(
                            Partitions.prefix(path, Partitions.folders(path).size() - 1), paths)) {
                collect(site.location().child(path), Part.MAIN.target(path), shape, files);
            }
        }
        return files;
    }

    @Override
    public List<StoredFile> replacedBy(Change change, Location kept) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        for (int i = 0; i < change.removals().size(); i++) {
            if (change.removals().get(i).startsWith("/")) {
                collect(kept.child(String.valueOf(i)), change.removals().get(i), change.shape(), files);
            }
        }
        return files;
    }

    /** {@code target} is where {@code found} is, or was, in the table. */
    private static void collect(Location found, String target, Shape shape, List<StoredFile> files) throws IOException {
        List<Field> fields = shape.partitionFields();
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
