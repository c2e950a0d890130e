package io.taruca.iceberg;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Parallel;
import io.taruca.common.TarucaException;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.InputRecord;
import io.taruca.journal.Journal;
import io.taruca.journal.Pending;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.table.Arbiter;
import io.taruca.table.ImmutableStoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.Nullable;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;

/** Makes one change's snapshot in one of its tables. The table's mark of its last change keeps that from happening twice. */
final class IcebergCommit {
    /** In the summary of each snapshot of Taruca's. */
    static final String STEP = "taruca.step";

    /** In that of each change. */
    static final String SEQUENCE = "taruca.sequence";

    private static final int MOST_HASHES = 100;
    private static final int COPIES_AT_ONCE = 8;

    private final Journal journal;
    private final TableRole role;
    private final IcebergTable table;
    private final Pending pending;
    private final Change change;
    private final Optional<Plan> plan;
    private final TableSchema schema;

    /** The fingerprint of the files that its first try took out, of which the inverse tells. */
    private @Nullable String firstRemoved;

    private Optional<String> conflict = Optional.empty();

    /** An undo has no {@code plan}. */
    IcebergCommit(Journal journal, TableRole role, IcebergTable table, Pending pending, Optional<Plan> plan) {
        this.journal = journal;
        this.role = role;
        this.table = table;
        this.pending = pending;
        this.change = pending.change();
        this.plan = plan;
        this.schema = change.schema().of(role);
    }

    private boolean isMain() {
        return role == TableRole.MAIN;
    }

    /** Returns the conflict, if there was one. {@code admission} is the main table's. */
    Optional<String> make(Admission admission) throws IOException {
        Optional<Inverse> undone = change.undoes() == null ? Optional.empty() : Inverse.in(pending.payload(), role);
        if (isMain() && !plan.isPresent() && !undone.isPresent()) {
            throw Plan.damaged("load " + change.loadId());
        }
        Set<String> replaced = undone.map(Inverse::added).orElseGet(this::replacedPaths);
        if (!isMain() && !undone.isPresent() && replaced.isEmpty() && written().isEmpty() && !altersSide()) {
            return Optional.empty();
        }
        table.createIfMissing(schema);
        table.update(pending.id(), draft -> {
            if (!isSettled(draft.current())) {
                if (isMain()) {
                    checkColumns(draft.current(), admission);
                }
                edit(draft, replaced, undone);
            }
        });
        return conflict;
    }

    private boolean altersSide() throws IOException {
        TableSchema previous = change.previousSchema();
        return previous != null
                && !previous.of(role).fields().equals(schema.fields())
                && table.metadataFolder().exists()
                && table.refresh() != null;
    }

    private List<DataFile> written() {
        return plan.map(Plan::files).orElse(Collections.emptyList()).stream()
                .filter(file -> file.role() == role)
                .collect(toList());
    }

    private Set<String> replacedPaths() {
        String folder = role.suffix() + "/";
        return isMain()
                ? change.replaced()
                : change.removals().stream()
                        .filter(target -> target.startsWith(folder))
                        .map(target -> target.substring(folder.length()))
                        .collect(toSet());
    }

    /** Whether the table has this change, or one that came in its place. Under a lock, a journal may have begun anew. */
    private boolean isSettled(TableMetadata stored) {
        Optional<Arbiter.Mark> last = IcebergTable.lastChange(stored)
                .filter(mark -> table.location().objectStore()
                        ? mark.sequence >= change.sequence()
                        : mark.timeMillis >= change.timeMillis());
        if (isMain() && last.isPresent() && !last.get().id.equals(pending.id())) {
            conflict = Optional.of("another run of Taruca changed " + table + " at the same time.");
        }
        return last.isPresent();
    }

    private void checkColumns(TableMetadata stored, Admission admission) throws IOException {
        TableSchema previous = change.previousSchema();
        admission.check(stored, previous == null ? schema : previous);
        if (change.undoes() == null || previous == null) {
            Admission.checkIds(stored, schema);
        }
    }

    private void edit(Draft draft, Set<String> replaced, Optional<Inverse> undone) throws IOException {
        TableMetadata base = draft.current();
        List<LiveFile> removed = LiveFile.within(replaced, schema, table, base, true);
        String fingerprint = LiveFile.snapshotOf(removed).fingerprint();
        if (isMain() && (!isAsItWasRead(base) || (firstRemoved != null && !firstRemoved.equals(fingerprint)))) {
            conflict = Optional.of("another writer changed " + table + " at the same time.");
            return;
        }
        if (isMain()
                && undone.isPresent()
                && removed.stream()
                                .filter(live -> live.stored.deletions().isEmpty())
                                .count()
                        < replaced.size()) {
            throw new TarucaException(
                    ErrorCode.UNDO_BLOCKED,
                    "another writer has rewritten the files of that load, or deleted rows in them.",
                    "Load the right file instead.");
        }
        IcebergSchema.follow(draft, schema);
        Table next = draft.table();
        List<FileEntry> added = undone.isPresent()
                ? restore(undone.get().removed())
                : written().stream()
                        .map(file -> FileEntry.of(file, placeOf(file), next))
                        .collect(toList());
        if (!fingerprint.equals(firstRemoved)) {
            firstRemoved = fingerprint;
            pending.keep(
                    Inverse.fileOf(role),
                    ImmutableInverse.builder()
                            .removed(removed.stream()
                                    .map(live -> FileEntry.of(live, base.spec()))
                                    .collect(toList()))
                            .added(added.stream()
                                    .map(file -> ImmutableStoredFile.of(
                                                    table.location(), file.partition(), 0, file.name())
                                            .path())
                                    .collect(toSet()))
                            .baseMillis(
                                    base.currentSnapshot() == null
                                            ? 0
                                            : base.currentSnapshot().timestampMillis())
                            .build());
        }
        SnapshotUpdate<?> update = update(
                next,
                removed.stream().map(live -> live.file).collect(toList()),
                added.stream().map(file -> file.toDataFile(next.spec())).collect(toList()));
        summary().forEach(update::set);
        update.commit();
        IcebergTable.mark(draft, pending);
        if (isMain()) {
            pending.checkHeld();
        }
    }

    /** A merge's files are right only on top of the rows that it read, and an append's only if its keys are still new. */
    private boolean isAsItWasRead(TableMetadata base) throws IOException {
        String read =
                change.base() != null ? change.base() : plan.map(Plan::base).orElse(null);
        Set<String> paths = change.base() != null
                ? Collections.singleton("")
                : plan.map(Plan::reached).orElse(Collections.emptySet());
        return read == null
                || read.equals(LiveFile.snapshotOf(LiveFile.within(paths, schema, table, base, false))
                        .fingerprint());
    }

    private Location placeOf(DataFile file) {
        return table.location().objectStore()
                ? Change.staged(journal.root().child(change.source()), file)
                : table.location().child(file.path());
    }

    /** Refuses an undo from the folder {@code kept} that would bring back rows which another writer had deleted. */
    static void checkRestorable(Location kept) throws IOException {
        if (Inverse.in(kept, TableRole.MAIN)
                .filter(inverse -> inverse.removed().stream().anyMatch(FileEntry::hadDeletions))
                .isPresent()) {
            throw new TarucaException(
                    ErrorCode.UNDO_BLOCKED,
                    "that load replaced files in which another writer had deleted rows, and an undo would bring those back.",
                    "Load the right file instead, or roll the table back to the snapshot before that load.");
        }
    }

    /**
     * Copies the files, since one that came back under its old path would be lost: when Iceberg expires the snapshot that
     * removed a file, it deletes that file without looking whether a later one has it.
     */
    private List<FileEntry> restore(List<FileEntry> files) throws IOException {
        Location folder = Plan.filesOf(pending.id(), table.location());
        Set<String> taken = new HashSet<>();
        Map<FileEntry, Location> copies = new LinkedHashMap<>();
        for (FileEntry file : files) {
            Location copy = folder.child(file.partition()).child(file.name());
            copies.put(
                    file,
                    taken.add(copy.path())
                            ? copy
                            : folder.child(String.valueOf(copies.size())).child(file.name()));
        }
        Parallel.forEach(
                new ArrayList<>(copies.entrySet()), COPIES_AT_ONCE, copy -> copy(copy.getKey(), copy.getValue()));
        table.location()
                .sync(copies.values().stream()
                        .map(copy ->
                                copy.path().substring(table.location().path().length() + 1))
                        .collect(toList()));
        return copies.entrySet().stream()
                .map(copy -> ImmutableFileEntry.copyOf(copy.getKey())
                        .withUri(copy.getValue().uri()))
                .collect(toList());
    }

    private void copy(FileEntry file, Location copy) throws IOException {
        if (copy.info().filter(info -> info.size() == file.size()).isPresent()) {
            return;
        }
        Location original = table.io().locate(file.uri());
        if (!original.exists()) {
            throw new TarucaException(
                    ErrorCode.UNDO_EXPIRED,
                    original + " is gone, perhaps through expire_snapshots.",
                    "Load the earlier files again.");
        }
        copy.delete();
        copy.parent().makeFoldersLike(table.location());
        original.copyTo(copy);
        copy.takeAccessOf(table.location());
    }

    /** The kind of snapshot tells streaming readers whether it has new rows. */
    private SnapshotUpdate<?> update(
            Table next, List<org.apache.iceberg.DataFile> removed, List<org.apache.iceberg.DataFile> added) {
        if (removed.isEmpty()) {
            AppendFiles append = next.newAppend();
            added.forEach(append::appendFile);
            return append;
        }
        if (change.isOf(StepName.COMPACT)) {
            RewriteFiles rewrite = next.newRewrite()
                    .validateFromSnapshot(next.currentSnapshot().snapshotId());
            removed.forEach(rewrite::deleteFile);
            added.forEach(rewrite::addFile);
            return rewrite;
        }
        OverwriteFiles overwrite = next.newOverwrite();
        removed.forEach(overwrite::deleteFile);
        added.forEach(overwrite::addFile);
        return overwrite;
    }

    private Map<String, String> summary() {
        Map<String, String> summary = new TreeMap<>();
        summary.put(
                STEP,
                change.undoes() != null
                        ? StepName.UNDO.toString()
                        : Objects.toString(change.command(), StepName.LOAD.toString()));
        summary.put(SEQUENCE, String.valueOf(change.sequence()));
        summary.put("taruca.load-id", change.loadId());
        List<String> hashes = plan.map(Plan::loadedInputs).orElse(Collections.emptyList()).stream()
                .map(InputRecord::sha256)
                .collect(toList());
        if (!hashes.isEmpty()) {
            // Every reader of the table reads every summary.
            summary.put(
                    "taruca.input-sha256", hashes.stream().limit(MOST_HASHES).collect(joining(",")));
            summary.put("taruca.input-files", String.valueOf(hashes.size()));
        }
        return summary;
    }
}
