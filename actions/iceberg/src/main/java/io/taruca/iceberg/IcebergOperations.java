package io.taruca.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.data.Field;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Addition;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.Journal;
import io.taruca.journal.Pending;
import io.taruca.journal.Plan;
import io.taruca.table.Arbiter;
import io.taruca.table.CommitResult;
import io.taruca.table.FileTableOperations;
import io.taruca.table.ImmutableStoredFile;
import io.taruca.table.ImmutableTableScan;
import io.taruca.table.Remains;
import io.taruca.table.SideTables;
import io.taruca.table.Snapshot;
import io.taruca.table.StatedColumns;
import io.taruca.table.StoredFile;
import io.taruca.table.TableHandle;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** One snapshot a change, and one in each side table that it reaches. */
final class IcebergOperations extends FileTableOperations {
    private final TableHandle handle;
    private final Map<TableRole, IcebergTable> tables = new EnumMap<>(TableRole.class);
    private final Journal journal;
    private final IcebergTable table;
    private final Admission admission;

    IcebergOperations(TableHandle handle) {
        this.handle = handle;
        this.journal = new Journal(handle.location());
        for (TableRole role : TableRole.values()) {
            tables.put(role, new IcebergTable(handle.of(role)));
        }
        table = tableOf(TableRole.MAIN);
        admission = new Admission(handle, table);
    }

    private IcebergTable tableOf(TableRole role) {
        return requireNonNull(tables.get(role));
    }

    @Override
    protected Set<String> partitionsWithin(Set<String> paths, TableSchema schema) throws IOException {
        TableMetadata stored = table.refresh();
        if (stored == null) {
            admission.checkNew();
            return Collections.emptySet();
        }
        admission.check(stored, schema);
        return LiveFile.within(paths, schema, table, stored, false).stream()
                .map(live -> live.stored.partition())
                .collect(toSet());
    }

    @Override
    public TableSchema admit(TableDefinition definition, TableSchema defined, Log log) throws IOException {
        TableMetadata stored = table.refresh();
        TableSchema schema = stored == null ? defined : adopting(defined, handle.location());
        if (stored == null) {
            admission.checkNew();
        } else {
            admission.check(stored, schema);
            IcebergSchema.checkRequired(stored, definition);
        }
        for (TableRole role : TableRole.SIDE_TABLES) {
            if (definition.fills(role)) {
                new Admission(handle.of(role), tableOf(role)).checkSide(schema.of(role));
            }
        }
        return identify(schema);
    }

    @Override
    public TableSchema identify(TableSchema schema) {
        return IcebergSchema.identify(schema, table.known());
    }

    @Override
    public Optional<StatedColumns> loggedColumns() {
        return Optional.ofNullable(table.known()).map(IcebergSchema::columns);
    }

    @Override
    public List<String> boundedColumns(TableSchema schema) {
        return schema.dataFields().stream().map(Field::name).collect(toList());
    }

    @Override
    public Snapshot snapshot(TableSchema schema, Set<String> paths) throws IOException {
        TableMetadata stored = table.refresh();
        if (stored == null) {
            return Snapshot.of(Collections.emptyList());
        }
        IcebergSchema.checkPartitioning(stored, schema);
        return LiveFile.snapshotOf(LiveFile.within(paths, schema, table, stored, false));
    }

    @Override
    public TableScan scan(TableSchema schema, Snapshot snapshot, Location scratch, List<Location> undone)
            throws IOException {
        TableMetadata stored = table.known();
        if (stored != null && snapshot.files().stream().anyMatch(StoredFile::foreign)) {
            Set<String> partitions =
                    snapshot.files().stream().map(StoredFile::partition).collect(toSet());
            admission.checkReadable(stored, LiveFile.within(partitions, schema, table, stored, false), schema);
        }
        return ImmutableTableScan.of(snapshot.files(), true);
    }

    /** New files move in one by one, and count once a snapshot names them. Replaced ones stay where they are. */
    @Override
    public void resolve(Plan plan, List<DataFile> superseded, ImmutableChange.Builder change) throws IOException {
        change.addAllAdditions(Addition.of(plan.mainFiles(), DataFile::target)).partitions(effects(plan, superseded));
    }

    @Override
    public void check(Change change) throws IOException {
        TableMetadata stored = table.known();
        if (change.undoes() != null) {
            IcebergCommit.checkRestorable(journal.root().child(change.source()));
        } else if (stored != null) {
            Admission.checkIds(stored, change.schema());
        }
        if (stored != null && change.previousSchema() != null) {
            refuseIfABranchWouldLoseValues(stored, change.schema());
        }
    }

    /** A branch is read with the table's present columns, and an alteration rewrites only the files of main. */
    private void refuseIfABranchWouldLoseValues(TableMetadata stored, TableSchema altered) {
        boolean keepsColumns = stored.schema().columns().stream()
                .allMatch(column -> altered.fieldIds().containsValue(column.fieldId()));
        stored.refs().forEach((name, ref) -> {
            if (!keepsColumns && ref.isBranch() && !name.equals(SnapshotRef.MAIN_BRANCH)) {
                throw new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        "the branch " + name + " of " + table + " would lose the values of the altered columns.",
                        "Publish or drop that branch first.");
            }
        });
    }

    @Override
    protected boolean undoEmptiesScopes(Change published) {
        return published.schema().merged();
    }

    @Override
    public List<StoredFile> replacedBy(Change change, Location kept) throws IOException {
        return Inverse.in(kept, TableRole.MAIN).map(Inverse::removed).orElse(Collections.emptyList()).stream()
                .map(file -> ImmutableStoredFile.of(
                        table.io().locate(file.uri()), file.partition(), file.size(), file.name()))
                .collect(toList());
    }

    /** The main table's commit decides. Each side table's follows it, here or in whichever run finishes the change. */
    @Override
    public CommitResult commit(Pending pending) throws IOException {
        Optional<Plan> plan = pending.plan();
        try {
            for (TableRole role : TableRole.values()) {
                Optional<String> conflict =
                        new IcebergCommit(journal, role, tableOf(role), pending, plan).make(admission);
                if (conflict.isPresent()) {
                    return CommitResult.conflict(conflict.get());
                }
            }
            return CommitResult.committed();
        } catch (IcebergTable.Unanswered e) {
            return CommitResult.unanswered(e);
        }
    }

    @Override
    public boolean committed(Pending pending) {
        return IcebergTable.lastChange(table.refresh())
                .filter(mark -> mark.id.equals(pending.id()))
                .isPresent();
    }

    @Override
    public void rollBack(Pending pending) throws IOException {
        for (Location file : arbiter().unusedFiles(Collections.singleton(pending.id()))) {
            file.delete();
        }
    }

    @Override
    public Duration retention(Duration stated) {
        return Expiry.retention(table.known(), stated);
    }

    @Override
    public void expire(Location kept) throws IOException {
        for (TableRole role : TableRole.values()) {
            Optional<Inverse> inverse = Inverse.in(kept, role);
            if (inverse.isPresent()) {
                new Expiry(tableOf(role), role, journal).after(inverse.get());
            }
        }
    }

    @Override
    public Optional<Remains> remains(TableSchema schema) {
        return Optional.of((test, preview, log) -> {
            List<String> details = new ArrayList<>();
            for (TableRole role : TableRole.values()) {
                if (role == TableRole.MAIN || SideTables.exists(handle.location(), role, schema.format())) {
                    // The replaced files of side tables are not searched.
                    details.addAll(new IcebergErasure(tableOf(role), schema.of(role), journal, preview, log)
                            .run(role == TableRole.MAIN ? test : file -> true));
                }
            }
            return details;
        });
    }

    @Override
    public Arbiter arbiter() {
        return new CatalogArbiter(table, tables.values());
    }
}
