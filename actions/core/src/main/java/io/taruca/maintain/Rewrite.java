package io.taruca.maintain;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Settings;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.ImmutableTableDefinition;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.DataFiles;
import io.taruca.engine.Output;
import io.taruca.io.Location;
import io.taruca.journal.Addition;
import io.taruca.journal.Change;
import io.taruca.journal.Counts;
import io.taruca.journal.DataFile;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.ImmutableCounts;
import io.taruca.journal.ImmutableDataFile;
import io.taruca.journal.ImmutableMaintenance;
import io.taruca.journal.ImmutablePartitionEffect;
import io.taruca.journal.ImmutablePlan;
import io.taruca.journal.Journal;
import io.taruca.journal.Maintenance;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.publish.Changes;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.annotation.Nullable;

/**
 * One attempt at a {@link Task}: the files that it found, and those that it stages in their place. They are published one
 * by one and never as a folder, so that a file which another writer adds meanwhile stays.
 */
public final class Rewrite {
    /** The tasks choose what goes into one file. */
    private static final long NEVER_FULL = Long.MAX_VALUE / 4;

    private final String id;
    private final TableDefinition definition;
    private final StoredTable table;
    private final Task task;
    private final StepName command;
    private final @Nullable Location staging;
    private final Head head;
    private final Snapshot snapshot;
    private final TableSchema result;

    /** By their targets, as is {@link #written}. */
    private final Map<String, DataFile> removed = new TreeMap<>();

    private final Map<String, DataFile> written = new TreeMap<>();
    private final Map<String, String> successors = new TreeMap<>();
    private final Set<String> removedLocations = new HashSet<>();
    private final ImmutableMaintenance.Builder summary;
    private final AtomicLong rowsDeleted = new AtomicLong();
    private boolean declaresColumns;

    /** Lists the table. Without a {@code staging} folder it is a preview, which writes nothing. */
    public Rewrite(
            String id,
            TableDefinition definition,
            StoredTable table,
            Task task,
            StepName command,
            Head head,
            @Nullable Location staging)
            throws IOException {
        this.id = id;
        this.definition = definition;
        this.table = table;
        this.task = task;
        this.command = command;
        this.head = head;
        this.staging = staging;
        summary = ImmutableMaintenance.builder().command(command.toString());
        snapshot = table.snapshot();
        result = table.operations().identify(task.result(table.schema()));
    }

    /** Runs the task, and leaves its files and their plan in the staging folder. */
    public void stage() throws IOException {
        task.stage(this);
        for (StoredFile file : snapshot.files()) {
            // A change names a file by its partition and name.
            if (removed.containsKey(TableRole.MAIN.target(file.path())) && !removes(file)) {
                throw new TarucaException(
                        ErrorCode.TABLE_LAYOUT,
                        "the table has two files named " + file.path() + ".",
                        "Have the tool that wrote them rewrite that partition.");
            }
        }
        if (staging != null && changesSomething()) {
            Plan plan = plan();
            plan.saveIn(staging.makeFoldersLike(table.handle().location()));
            plan.sync(staging);
        }
    }

    public StoredTable table() {
        return table;
    }

    /** The main table's files in every partition. */
    List<StoredFile> allFiles() {
        return snapshot.files();
    }

    /** The main table's files in the partitions that the task concerns. Call it before {@link #copier}. */
    List<StoredFile> files() throws IOException {
        Map<String, Boolean> concerned = new HashMap<>();
        Snapshot part = Snapshot.of(snapshot.files().stream()
                .filter(file -> concerned.computeIfAbsent(file.partition(), task::concerns))
                .collect(toList()));
        // Only a table without files would use a scratch folder.
        TableScan scan =
                table.operations().scan(table.schema(), part, table.handle().location(), Collections.emptyList());
        declaresColumns = scan.declaresColumns();
        return scan.files();
    }

    Copier copier(TableRole role) throws IOException {
        return copier(role, ColumnMapping.keeping(table.schema().of(role)));
    }

    Copier copier(TableRole role, ColumnMapping columns) throws IOException {
        DataFiles output = staging == null
                ? null
                : new DataFiles(
                        ImmutableTableDefinition.copyOf(definition)
                                .withTargetFileSize(NEVER_FULL)
                                .withBoundedColumns(table.operations().boundedColumns(columns.target())),
                        Output.asHeld(role, role == TableRole.MAIN ? result : columns.target()),
                        Plan.stagedFolder(staging, role),
                        table.handle().location());
        return new Copier(table, role, columns, declaresColumns && role == TableRole.MAIN, output);
    }

    /** Where a file lies that a copier has written. Empty in a preview. */
    Optional<Location> placeOf(DataFile file) {
        return Optional.ofNullable(staging).map(folder -> Change.staged(folder, file));
    }

    /** Takes {@code file} out of its table. {@code successor} has the rows that remain of it, perhaps among others. */
    synchronized void replace(TableRole role, StoredFile file, Optional<DataFile> successor) {
        DataFile old = ImmutableDataFile.builder()
                .role(role)
                .partition(file.partition())
                .name(file.name())
                .size(file.size())
                .rows(0)
                .build();
        removed.put(old.target(), old);
        removedLocations.add(file.location().path());
        if (successor.isPresent()) {
            written.put(successor.get().target(), successor.get());
            if (role == TableRole.MAIN) {
                successors.put(old.path(), successor.get().path());
            }
        }
    }

    private boolean removes(StoredFile file) {
        return removedLocations.contains(file.location().path());
    }

    /** Replaces {@code file} by one without the {@code matches}, if it has any. Returns how many they are. */
    long removeRows(Copier copier, TableRole role, StoredFile file, StoredTable.Matches matches) throws IOException {
        int count = matches.rows.cardinality();
        if (count > 0) {
            replace(
                    role,
                    file,
                    count == matches.total
                            ? Optional.empty()
                            : copier.copy(Collections.singletonList(file), matches.rows, file.partition()));
        }
        return count;
    }

    void countDeleted(long rows) {
        rowsDeleted.addAndGet(rows);
    }

    /** For the history, so without any row's values. */
    void note(String detail) {
        summary.addDetails(detail);
    }

    void noteCondition(Condition condition) {
        summary.addAllConditionColumns(condition.names());
    }

    private boolean alters() {
        return !result.fields().equals(table.schema().fields());
    }

    public boolean changesSomething() {
        return !removed.isEmpty() || alters();
    }

    /** Whether the table is no longer as it must be for what was staged, or an erasure has taken that away. */
    public boolean outdated(Head now) throws IOException {
        if (!Objects.equals(now.schema(), head.schema()) || !stagedWhole()) {
            return true;
        }
        return task.ignoresOtherFiles()
                ? !hasRemovedFiles(table.snapshot())
                : now.sequence() != head.sequence() || tableChanged();
    }

    /** Whether any file has come or gone since it listed the table. */
    public boolean tableChanged() throws IOException {
        return !table.snapshot().fingerprint().equals(snapshot.fingerprint());
    }

    private boolean hasRemovedFiles(Snapshot current) {
        return fingerprintOfRemoved(current).equals(fingerprintOfRemoved(snapshot));
    }

    private String fingerprintOfRemoved(Snapshot among) {
        return Snapshot.of(among.files().stream().filter(this::removes).collect(toList()))
                .fingerprint();
    }

    private boolean stagedWhole() throws IOException {
        return staging == null
                || !changesSomething()
                || (new Journal(table.handle().location()).plan(staging.name()).isPresent()
                        && !plan().damage(staging).isPresent());
    }

    private static List<DataFile> main(Map<String, DataFile> files) {
        return files.values().stream()
                .filter(file -> file.role() == TableRole.MAIN)
                .collect(toList());
    }

    /** Its rows read and written are those that it carries into new files. */
    public Counts counts() {
        long carried = main(written).stream().mapToLong(DataFile::rows).sum();
        return ImmutableCounts.copyOf(Counts.of(carried, carried, 0, 0))
                .withRowsDeleted(command == StepName.DELETE ? Long.valueOf(rowsDeleted.get()) : null);
    }

    public Maintenance summary() {
        return summary.filesRemoved(main(removed).size())
                .filesWritten(main(written).size())
                .build();
    }

    /** It has the stored schema, against which the table's layout is checked. */
    private Plan plan() {
        return ImmutablePlan.builder()
                .loadId(id)
                .attempt(staging == null ? "" : staging.name())
                .schema(table.schema())
                .definition(definition.fingerprint())
                .dropDepth(0)
                .appends(false)
                .forced(false)
                .engine(Settings.Engine.EMBEDDED.toString())
                .counts(counts())
                .files(written.values())
                .rewritten(main(removed))
                .build();
    }

    /** The partitions that have files afterwards. */
    public Set<String> remainingPartitions() throws IOException {
        return remaining(table.snapshot());
    }

    private Set<String> remaining(Snapshot current) {
        Set<String> partitions = new HashSet<>(DataFile.partitionsOf(main(written)));
        current.files().stream().filter(file -> !removes(file)).forEach(file -> partitions.add(file.partition()));
        return partitions;
    }

    /** The change that publishes it. It must not be {@link #outdated}. */
    public ImmutableChange resolve(Head now, Instant time) throws IOException {
        Plan plan = plan();
        Snapshot current = task.ignoresOtherFiles() ? table.snapshot() : snapshot;
        if (!hasRemovedFiles(current)) {
            throw new TarucaException(
                    ErrorCode.WRITE_CONFLICT,
                    "another writer removed files that " + command + " had read.",
                    "Run it again.");
        }
        ImmutableChange.Builder change = Changes.after(now, time)
                .loadId(id)
                .command(command.toString())
                .source(Journal.stagingPath(plan.attempt()))
                .schema(result)
                .previousSchema(alters() ? table.schema() : null)
                .base(current.fingerprint())
                .files(DataFile.withoutBounds(plan.mainFiles()))
                .successors(successors)
                .addAllClaims(removed.keySet())
                .addAllClaims(written.keySet());
        plan.rewritten().forEach(file -> change.addReplaced(file.path()));
        table.operations().resolve(plan, plan.rewritten(), change);
        removed.values().stream()
                .filter(file -> file.role() != TableRole.MAIN)
                .forEach(file -> change.addRemovals(file.target()));
        change.addAllAdditions(Addition.of(plan.sideFiles(), DataFile::target));
        change.addAllRemovals(
                HiddenCompanions.of(table.handle().location(), change.build().removals(), written.values()));
        Set<String> remaining = remaining(current);
        change.partitions(change.build().partitions().stream()
                .map(effect -> remaining.contains(effect.path())
                        ? effect
                        : ImmutablePartitionEffect.copyOf(effect).withAction(PartitionEffect.DROPPED))
                .collect(toList()));
        ImmutableChange resolved = change.build();
        Changes.refuseElsewhere(plan, resolved.partitions(), now);
        table.operations().check(resolved);
        return resolved;
    }
}
