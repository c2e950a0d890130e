package io.taruca.iceberg;

import static java.util.stream.Collectors.toList;

import io.taruca.data.TableRole;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.annotation.Nullable;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.SnapshotUtil;

/** Expires the snapshots that only an undo would have needed, as far as the table's own retention, branches and tags allow. */
final class Expiry {
    private final IcebergTable table;
    private final TableRole role;
    private final Journal journal;
    private final Set<String> doomedFiles = new HashSet<>();

    Expiry(IcebergTable table, TableRole role, Journal journal) {
        this.table = table;
        this.role = role;
        this.journal = journal;
    }

    static Duration retention(@Nullable TableMetadata stored, Duration stated) {
        if (stored == null) {
            return stated;
        }
        SnapshotRef main = stored.ref(SnapshotRef.MAIN_BRANCH);
        long own = main != null && main.maxSnapshotAgeMs() != null
                ? main.maxSnapshotAgeMs()
                : stored.propertyAsLong(TableProperties.MAX_SNAPSHOT_AGE_MS, 0);
        return ObjectUtils.max(stated, Duration.ofMillis(own));
    }

    /** Other tables may share its files if it does not. */
    static boolean mayDeleteFiles(TableMetadata stored) {
        return stored.propertyAsBoolean(TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT);
    }

    /** For the commit of which this is the inverse. */
    void after(Inverse inverse) throws IOException {
        TableMetadata before = table.refresh();
        if (before == null || !mayDeleteFiles(before)) {
            return;
        }
        inverse.removed().forEach(file -> doomedFiles.add(file.uri()));
        table.update("expiry", draft -> expire(draft, inverse.baseMillis()));
        spareForOtherUndos(before, inverse.baseMillis());
        List<Location> files = doomedFiles.stream().map(table.io()::locate).collect(toList());
        // What lies outside the table's folder may be another table's too.
        files.removeIf(file -> !file.path().startsWith(table.location().path() + "/"));
        for (Location file : new References(table, table.refresh()).unusedAmong(files)) {
            delete(file);
        }
    }

    /** An erasure rules out the undo of some changes, and leaves that of earlier ones. */
    private void spareForOtherUndos(TableMetadata stored, long throughMillis) throws IOException {
        for (Snapshot snapshot : stored.snapshots()) {
            String sequence =
                    snapshot.summary() == null ? null : snapshot.summary().get(IcebergCommit.SEQUENCE);
            if (sequence != null && snapshot.timestampMillis() <= throughMillis) {
                Inverse.in(journal.kept(Long.parseLong(sequence)), role)
                        .ifPresent(other -> other.removed().forEach(file -> doomedFiles.remove(file.uri())));
            }
        }
    }

    static void delete(Location file) throws IOException {
        if (file.local()) {
            file.parent().child("." + file.name() + ".crc").delete();
        }
        file.delete();
        file.parent().deleteIfEmpty();
    }

    private void expire(Draft draft, long throughMillis) throws IOException {
        TableMetadata stored = draft.current();
        long ownLimit =
                System.currentTimeMillis() - retention(stored, Duration.ZERO).toMillis();
        List<Snapshot> expired = new ArrayList<>(draft.table()
                .expireSnapshots()
                .expireOlderThan(Math.min(throughMillis + 1, ownLimit))
                .apply());
        Set<Long> ofMain = ancestors(stored, SnapshotRef.MAIN_BRANCH::equals);
        Set<Long> ofOthers = ancestors(stored, name -> !name.equals(SnapshotRef.MAIN_BRANCH));
        // Another writer's staged snapshots, and the history of its branches, are not Taruca's to expire.
        expired.removeIf(snapshot -> ofOthers.contains(snapshot.snapshotId())
                || !(ofMain.contains(snapshot.snapshotId())
                        || (snapshot.summary() != null && snapshot.summary().containsKey(IcebergCommit.STEP))));
        if (expired.isEmpty()) {
            return;
        }
        References references = new References(table, stored);
        List<ManifestFile> manifests = references.manifestsOf(expired);
        manifests.removeAll(stored.currentSnapshot().allManifests(table.io()));
        doomedFiles.addAll(references.descriptionsOf(expired));
        manifests.forEach(manifest -> doomedFiles.add(manifest.path()));
        references
                .contentOf(manifests)
                .forEach(file -> doomedFiles.add(file.path().toString()));
        draft.edit(metadata -> metadata.removeSnapshots(expired));
    }

    /** A tag holds only its own snapshot. */
    private static Set<Long> ancestors(TableMetadata stored, Predicate<String> wanted) {
        Set<Long> ids = new HashSet<>();
        stored.refs().forEach((name, ref) -> {
            if (wanted.test(name)) {
                ids.addAll(
                        ref.isTag()
                                ? Collections.singleton(ref.snapshotId())
                                : SnapshotUtil.ancestorIds(stored.snapshot(ref.snapshotId()), stored::snapshot));
            }
        });
        return ids;
    }
}
