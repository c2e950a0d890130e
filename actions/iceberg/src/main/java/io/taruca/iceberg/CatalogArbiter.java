package io.taruca.iceberg;

import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.journal.Plan;
import io.taruca.table.Arbiter;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.TableMetadata;

/** Lets the commits of a table's catalog order its changes. */
final class CatalogArbiter implements Arbiter {
    private final IcebergTable main;
    private final Collection<IcebergTable> tables;

    /** {@code tables} are the main one and its side tables. */
    CatalogArbiter(IcebergTable main, Collection<IcebergTable> tables) {
        this.main = main;
        this.tables = tables;
    }

    @Override
    public Optional<Mark> lastChange() {
        return IcebergTable.lastChange(main.refresh());
    }

    /** A REST catalog compares only the branch's snapshot, so nothing less than a new one will do. */
    @Override
    public void fence() throws IOException {
        TableMetadata before = main.refresh();
        if (before != null) {
            main.update("fence", draft -> {
                if (IcebergTable.snapshotId(draft.current()) == IcebergTable.snapshotId(before)) {
                    draft.table()
                            .newFastAppend()
                            .set(IcebergCommit.STEP, "sweep")
                            .commit();
                }
            });
        }
    }

    /** It lists the files before it reads the table, so that one which is committed in between counts as used. */
    @Override
    public List<Location> unusedFiles(Set<String> attempts) throws IOException {
        List<Location> unused = new ArrayList<>();
        for (IcebergTable table : tables) {
            List<Location> files = filesOf(attempts, table);
            if (!files.isEmpty()) {
                unused.addAll(new References(table, table.refresh()).unusedAmong(files));
            }
        }
        return unused;
    }

    private List<Location> filesOf(Set<String> attempts, IcebergTable table) throws IOException {
        List<Location> files = new ArrayList<>();
        try {
            for (String attempt : attempts) {
                Location folder = Plan.filesOf(attempt, table.location());
                folder.fileSizes().keySet().forEach(path -> files.add(folder.plus(path)));
            }
            for (FileInfo file : table.metadataFolder().list()) {
                if (file.name().startsWith(IcebergTable.OWN_FILE)
                        && attempts.stream().anyMatch(id -> file.name().startsWith(IcebergTable.OWN_FILE + id + "-"))) {
                    files.add(table.metadataFolder().child(file.name()));
                }
            }
        } catch (AccessDeniedException e) {
            // A user who may not see a side table's folder has written nothing there.
            if (table.equals(main)) {
                throw e;
            }
        }
        return files;
    }
}
