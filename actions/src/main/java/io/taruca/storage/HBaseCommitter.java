package io.taruca.storage;

import io.taruca.fs.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Committer;
import io.taruca.journal.DataFile;
import io.taruca.journal.Journal;
import io.taruca.journal.Pending;
import io.taruca.journal.Publisher;
import io.taruca.table.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Saves the rows' before-images, then writes with one fixed timestamp, so that a replay changes nothing twice. */
final class HBaseCommitter implements Committer {
    private static final String BEFORE = "before.cells";
    private static final String TIMESTAMP = "timestamp.json";

    private final Site site;

    HBaseCommitter(Site site) {
        this.site = site;
    }

    @Override
    public Placement placement() {
        return Placement.SERVER;
    }

    @Override
    public Set<String> partitionsWithin(Set<String> paths, Shape shape) {
        return Collections.emptySet();
    }

    @Override
    public void commit(Pending pending) throws IOException {
        List<Location> files = files(pending);
        try (HBaseTable table = new HBaseTable(site, pending.change().shape())) {
            table.createWhatIsMissing();
            if (!pending.kept().child(BEFORE).exists()) {
                saveBeforeImages(pending, files, table);
            }
            apply(files, timestamp(pending), table, pending);
        }
    }

    private static List<Location> files(Pending pending) throws IOException {
        List<Location> files = new ArrayList<>();
        if (pending.change().undoes() != null) {
            files.add(pending.payload().child(BEFORE));
        }
        for (DataFile file : pending.change().files()) {
            if (!Change.isWhole(pending.payload(), file)) {
                throw Publisher.damaged(file.name());
            }
            files.add(Change.staged(pending.payload(), file));
        }
        return files;
    }

    private static void saveBeforeImages(Pending pending, List<Location> files, HBaseTable table) throws IOException {
        Location draft = pending.draft();
        try (CellFile.Writer before = new CellFile.Writer(
                draft.create(), pending.change().shape().fields().size())) {
            for (Location file : files) {
                CellFile.readInBatches(file, batch -> table.get(batch, before::write));
            }
        }
        // A cell from a clock that runs ahead would otherwise hide the new one.
        pending.keep(TIMESTAMP, Math.max(pending.change().timeMillis(), table.newestTimestampSeen() + 1));
        draft.renameTo(pending.kept().child(BEFORE));
    }

    private static long timestamp(Pending pending) throws IOException {
        return Journal.read(pending.kept().child(TIMESTAMP), Long.class)
                .orElseThrow(() -> Publisher.damaged(TIMESTAMP));
    }

    private static void apply(List<Location> files, long timestamp, HBaseTable table, Pending pending)
            throws IOException {
        for (Location file : files) {
            CellFile.readInBatches(file, batch -> {
                pending.checkHeld();
                table.put(batch, timestamp);
            });
        }
    }

    @Override
    public void rollBack(Pending pending) throws IOException {
        Location before = pending.kept().child(BEFORE);
        if (before.exists()) {
            try (HBaseTable table = new HBaseTable(site, pending.change().shape())) {
                apply(Collections.singletonList(before), timestamp(pending) + 1, table, pending);
            }
        }
    }
}
