package io.taruca.hbase;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.hbase.CellFile.Cells;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.Journal;
import io.taruca.journal.JournalJson;
import io.taruca.journal.Pending;
import io.taruca.journal.Plan;
import io.taruca.table.CommitResult;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.hbase.client.Mutation;

/** Saves the rows' before-images, then puts whole rows, so that a replay does no harm. */
final class HBaseOperations implements TableOperations {
    static final String BEFORE = "before.cells";

    /** The sum of the {@link Cells#hash} of the rows as the change left them. */
    private static final String AFTER = "after.json";

    /** The columns in which every row has a cell. */
    private static final String FILLED = "hbase-columns.json";

    private static final String TIMESTAMP = "timestamp.json";

    private final TableHandle handle;

    HBaseOperations(TableHandle handle) {
        this.handle = handle;
    }

    @Override
    public Snapshot snapshot(TableSchema schema, Set<String> paths) {
        return Snapshot.withoutFiles();
    }

    @Override
    public TableScan scan(TableSchema schema, Snapshot snapshot, Location scratch, List<Location> undone)
            throws IOException {
        return ParquetCopy.of(handle, schema, scratch, undone);
    }

    /** Nothing moves. Any later load may touch the same rows, so it claims them all. */
    @Override
    public void resolve(Plan plan, List<DataFile> superseded, ImmutableChange.Builder change) {
        change.addClaims(TableRole.MAIN.target(""));
    }

    @Override
    public List<StoredFile> replacedBy(Change change, Location kept) {
        return Collections.emptyList();
    }

    @Override
    public CommitResult commit(Pending pending) throws IOException {
        TableSchema schema = pending.change().schema();
        List<Location> files = sources(pending);
        try (HBaseTable table = new HBaseTable(handle, schema)) {
            table.createWhatIsMissing();
            if (!pending.kept().child(BEFORE).exists()) {
                checkNoOtherWriter(pending, table);
                saveBeforeImages(pending, files, table);
            }
            Location filled = handle.location().child(Journal.FOLDER).child(FILLED);
            if (!JournalJson.read(filled, String.class)
                    .equals(Optional.of(schema.fields().toString()))) {
                table.fillNulls();
                pending.save(filled, schema.fields().toString());
            }
            long hash = apply(files, table, pending);
            // It overwrites some of the earlier attempts' rows that it puts back, and then the sum counts those twice.
            pending.keep(AFTER, pending.change().supersedes().isEmpty() ? hash : hashOfRowsIn(pending.kept(), table));
        }
        return CommitResult.committed();
    }

    /** The files of rows to put, in their order. */
    private List<Location> sources(Pending pending) throws IOException {
        List<Location> files = new ArrayList<>();
        if (pending.change().undoes() != null) {
            files.add(pending.payload().child(BEFORE));
        }
        pending.change()
                .supersedes()
                .forEach(sequence -> files.add(
                        0, new Journal(handle.location()).kept(sequence).child(BEFORE)));
        for (DataFile file : pending.change().files()) {
            if (!Change.isWhole(pending.payload(), file)) {
                throw Plan.damaged(file.name());
            }
            files.add(Change.staged(pending.payload(), file));
        }
        return files;
    }

    /** Putting before-images back must not overwrite what another writer has put since. */
    private void checkNoOtherWriter(Pending pending, HBaseTable table) throws IOException {
        List<Long> superseded = pending.change().supersedes();
        Location kept = superseded.isEmpty()
                ? pending.payload()
                : new Journal(handle.location()).kept(superseded.get(superseded.size() - 1));
        Optional<Long> left = JournalJson.read(kept.child(AFTER), Long.class);
        if (left.isPresent() && left.get() != hashOfRowsIn(kept, table)) {
            throw new TarucaException(
                    ErrorCode.UNDO_BLOCKED,
                    "another writer has changed rows of " + HBaseTable.nameOf(handle) + " that would be taken back.",
                    "Load the right file instead, under a new id.");
        }
    }

    private static long hashOfRowsIn(Location kept, HBaseTable table) throws IOException {
        AtomicLong sum = new AtomicLong();
        CellFile.readInBatches(kept.child(BEFORE), batch -> table.get(batch, row -> sum.addAndGet(row.hash())));
        return sum.get();
    }

    private static void saveBeforeImages(Pending pending, List<Location> files, HBaseTable table) throws IOException {
        Location draft = pending.draft();
        try (CellFile.Writer before = new CellFile.Writer(
                draft.create(), pending.change().schema().fields().size())) {
            // Only with earlier attempts among the files can a key come twice.
            Set<ByteBuffer> seen = ConcurrentHashMap.newKeySet();
            boolean keysRepeat = !pending.change().supersedes().isEmpty();
            for (Location file : files) {
                CellFile.readInBatches(
                        file,
                        batch -> table.get(batch, row -> {
                            if (!keysRepeat || seen.add(ByteBuffer.wrap(row.key))) {
                                before.write(row);
                            }
                        }));
            }
        }
        draft.parent().sync(Collections.singleton(draft.name()));
        pending.keep(TIMESTAMP, Math.max(pending.change().timeMillis(), System.currentTimeMillis()));
        draft.renameTo(pending.kept().child(BEFORE));
        pending.kept().sync(Collections.singleton(""));
    }

    /** Returns the sum of the rows' hashes. */
    private static long apply(List<Location> files, HBaseTable table, Pending pending) throws IOException {
        long earliest = JournalJson.read(pending.kept().child(TIMESTAMP), Long.class)
                .orElseThrow(() -> Plan.damaged(TIMESTAMP));
        AtomicLong sum = new AtomicLong();
        for (Location file : files) {
            CellFile.readInBatches(file, batch -> {
                List<Mutation> mutations = table.mutationsFor(batch, earliest);
                // After they are dated, so that those of a holder that stalls here lose to the next holder's.
                pending.checkHeld();
                table.send(mutations);
                sum.addAndGet(batch.stream().mapToLong(Cells::hash).sum());
            });
        }
        return sum.get();
    }

    @Override
    public void rollBack(Pending pending) throws IOException {
        Location before = pending.kept().child(BEFORE);
        if (before.exists()) {
            try (HBaseTable table = new HBaseTable(handle, pending.change().schema())) {
                apply(Collections.singletonList(before), table, pending);
            }
        }
    }
}
