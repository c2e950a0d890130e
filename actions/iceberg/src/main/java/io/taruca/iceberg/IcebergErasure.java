package io.taruca.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Partitions;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.OpenAttempts;
import io.taruca.table.ImmutableStoredFile;
import io.taruca.table.Remains;
import io.taruca.table.StoredFile;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/**
 * Erases the files that a table no longer has, and their bounds in its manifests. Any earlier snapshot may hold such
 * bounds, so all of them go but for those that a branch or a tag names.
 */
final class IcebergErasure {
    /** A file that has not been committed within this time is taken for abandoned. */
    private static final Duration LONGEST_WRITE = Duration.ofDays(7);

    private static final String ATTEMPT = "erasure";

    private final IcebergTable table;
    private final TableSchema schema;
    private final Journal journal;
    private final boolean preview;
    private final Log log;

    /** What earlier snapshots have, by path. Nobody is about to commit those. */
    private final Map<String, StoredFile> once = new HashMap<>();

    IcebergErasure(IcebergTable table, TableSchema schema, Journal journal, boolean preview, Log log) {
        this.table = table;
        this.schema = schema;
        this.journal = journal;
        this.preview = preview;
        this.log = log;
    }

    List<String> run(Remains.FileTest test) throws IOException {
        // In this order, a file that is committed in between counts as used or as under way.
        SortedMap<String, Long> onDisk = table.location().fileSizes();
        Set<String> underWay = new OpenAttempts(journal).ids();
        TableMetadata stored = table.refresh();
        List<String> details = new ArrayList<>();
        if (stored != null && stored.currentSnapshot() != null && historyMayHoldRows(stored, test)) {
            details.add("The earlier snapshots of " + table + ". Time travel no longer reaches them.");
            if (!preview) {
                forgetHistory();
            }
        }
        List<Location> files = new ArrayList<>();
        onDisk.keySet().stream()
                .filter(path -> underWay.stream().noneMatch(path::contains))
                .forEach(path -> files.add(table.location().plus(path)));
        int erased = 0;
        for (Location file : new References(table, table.refresh()).unusedAmong(files)) {
            long size = requireNonNull(
                    onDisk.get(file.path().substring(table.location().path().length())));
            if (mayHoldRows(file, size, test) && !mayBeUnderWay(file)) {
                erased++;
                if (!preview) {
                    Expiry.delete(file);
                }
            }
        }
        if (erased > 0) {
            details.add(Texts.count(erased, "file") + " that " + table + " no longer uses.");
        }
        return details;
    }

    private boolean historyMayHoldRows(TableMetadata stored, Remains.FileTest test) throws IOException {
        References references = new References(table, stored);
        List<ManifestFile> manifests = references.manifestsOf(stored.snapshots());
        references
                .descriptionsOf(stored.snapshots())
                .forEach(uri -> note(table.io().locate(uri), "", 0));
        manifests.forEach(manifest -> note(table.io().locate(manifest.path()), "", 0));
        Set<String> live = pathsIn(stored.currentSnapshot(), references);
        List<ContentFile<?>> former = new ArrayList<>(references.contentOf(manifests));
        stored.snapshots()
                .forEach(snapshot -> snapshot.removedDataFiles(table.io()).forEach(former::add));
        Set<String> doomed = new HashSet<>();
        for (ContentFile<?> file : former) {
            boolean searchable = file.content() == FileContent.DATA && file.specId() == stored.defaultSpecId();
            StoredFile found = note(
                    table.io().locate(file.path()),
                    searchable ? Values.pathOf(file.partition(), schema) : "",
                    file.fileSizeInBytes());
            if (!live.contains(found.location().path()) && (!searchable || test.mayHoldErasedRows(found))) {
                doomed.add(found.location().path());
            }
        }
        // What an expired snapshot removed is no longer known.
        boolean found = !doomed.isEmpty()
                || manifests.stream()
                        .anyMatch(manifest ->
                                manifest.hasDeletedFiles() && stored.snapshot(manifest.snapshotId()) == null);
        if (found) {
            checkMayErase(stored, references, doomed);
        }
        return found;
    }

    private StoredFile note(Location file, String partition, long size) {
        return once.computeIfAbsent(file.path(), unused -> ImmutableStoredFile.of(file, partition, size, file.name()));
    }

    private Set<String> pathsIn(Snapshot snapshot, References references) throws IOException {
        return references.contentOf(snapshot.allManifests(table.io())).stream()
                .map(file -> table.io().locate(file.path()).path())
                .collect(toSet());
    }

    private void checkMayErase(TableMetadata stored, References references, Set<String> doomed) throws IOException {
        if (!Expiry.mayDeleteFiles(stored)
                || doomed.stream()
                        .anyMatch(path -> !path.startsWith(table.location().path() + "/"))) {
            throw new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    table + " has gc.enabled = false or files outside its folder, so other tables may share them.",
                    "Have the table's owner expire its snapshots and remove those files, and run this again.");
        }
        for (Map.Entry<String, SnapshotRef> ref : stored.refs().entrySet()) {
            Snapshot snapshot = stored.snapshot(ref.getValue().snapshotId());
            Set<String> paths = pathsIn(snapshot, references);
            snapshot.removedDataFiles(table.io())
                    .forEach(file -> paths.add(table.io().locate(file.path()).path()));
            if (!ref.getKey().equals(SnapshotRef.MAIN_BRANCH) && !Collections.disjoint(doomed, paths)) {
                throw new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        "the branch or tag " + ref.getKey() + " of " + table + " still has such rows, or their bounds.",
                        "Have its owner drop it, and run this again.");
            }
        }
    }

    /** A manifest keeps the bounds of the files that it has lost, until it is written anew. */
    private void forgetHistory() throws IOException {
        table.update(ATTEMPT, draft -> {
            if (draft.current().currentSnapshot().dataManifests(table.io()).stream()
                    .anyMatch(ManifestFile::hasDeletedFiles)) {
                draft.table()
                        .rewriteManifests()
                        .clusterBy(file -> 0)
                        .set(IcebergCommit.STEP, "erase")
                        .commit();
            }
            Set<Long> named = draft.current().refs().values().stream()
                    .map(SnapshotRef::snapshotId)
                    .collect(toSet());
            List<Snapshot> earlier = new ArrayList<>(draft.current().snapshots());
            earlier.removeIf(snapshot -> named.contains(snapshot.snapshotId()));
            draft.edit(metadata -> metadata.removeSnapshots(earlier));
        });
    }

    private boolean mayHoldRows(Location file, long size, Remains.FileTest test) throws IOException {
        if (file.path().startsWith(table.metadataFolder().path() + "/")) {
            return !file.name().contains(".metadata.json") && !file.name().contains("version-hint");
        }
        List<String> folders = Partitions.folders(file.parent().path());
        String named = String.join(
                "/",
                folders.subList(
                        Math.max(0, folders.size() - schema.partitionedBy().size()), folders.size()));
        String partition =
                Partitions.canonicalPath(schema.partitionFields(), named).orElse("");
        return test.mayHoldErasedRows(
                once.getOrDefault(file.path(), ImmutableStoredFile.of(file, partition, size, file.name())));
    }

    private boolean mayBeUnderWay(Location file) throws IOException {
        boolean own = file.name().startsWith(IcebergTable.OWN_FILE)
                || !ImmutableStoredFile.of(file, "", 0, file.name()).foreign();
        long abandoned = System.currentTimeMillis() - LONGEST_WRITE.toMillis();
        if (own
                || once.containsKey(file.path())
                || !file.info()
                        .filter(info -> info.modifiedMillis() > abandoned)
                        .isPresent()) {
            return false;
        }
        log.warn(
                file
                        + " may hold erased rows, but another writer may be about to commit it. Run this again once that has ended, or delete the file if it has failed.");
        return true;
    }
}
