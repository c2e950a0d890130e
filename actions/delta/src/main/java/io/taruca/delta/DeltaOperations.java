package io.taruca.delta;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.delta.standalone.DeltaLog;
import io.delta.standalone.Operation;
import io.delta.standalone.OptimisticTransaction;
import io.delta.standalone.actions.Action;
import io.delta.standalone.actions.AddFile;
import io.delta.standalone.actions.Metadata;
import io.delta.standalone.actions.SetTransaction;
import io.delta.standalone.data.CloseableIterator;
import io.delta.standalone.exceptions.DeltaConcurrentModificationException;
import io.delta.standalone.expressions.Literal;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.ValueStyle;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.Partitions;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Addition;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.Journal;
import io.taruca.journal.JournalJson;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Pending;
import io.taruca.journal.Plan;
import io.taruca.table.CommitResult;
import io.taruca.table.FileTableOperations;
import io.taruca.table.ImmutableStoredFile;
import io.taruca.table.ImmutableTableScan;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import io.taruca.table.TableHandle;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.immutables.value.Value;

/** One Delta commit a change, without Spark. The change's time, which only grows, is the commit's transaction version and keeps it from happening twice. */
final class DeltaOperations extends FileTableOperations {
    private static final String LOG = "_delta_log";
    private static final String CONFLICT = "another writer changed the Delta table at the same time.";
    private static final String APPLICATION = "taruca";
    private static final String INVERSE = "delta.json";

    private final TableHandle handle;
    private @Nullable DeltaLog log;

    DeltaOperations(TableHandle handle) {
        this.handle = handle;
    }

    /** A file as the log names it. */
    @Value.Immutable
    @ValueStyle
    @JsonDeserialize(as = ImmutableLoggedFile.class)
    interface LoggedFile {
        @Value.Parameter
        String uri();

        @Value.Parameter
        String partition();

        @Value.Parameter
        long size();

        @Value.Parameter
        @Nullable
        String statistics();
    }

    /** The files that a commit adds, and the paths that it takes out. */
    @Value.Immutable
    @ValueStyle
    @JsonDeserialize(as = ImmutableLogEdit.class)
    interface LogEdit {
        @Value.Parameter
        List<LoggedFile> add();

        @Value.Parameter
        Set<String> remove();
    }

    private boolean hasLog() throws IOException {
        return handle.location().child(LOG).listVisible().stream()
                .anyMatch(entry -> entry.name().endsWith(".json"));
    }

    private DeltaLog log() {
        if (log == null) {
            Configuration hadoop = new Configuration(handle.fileSystems().hadoop());
            hadoop.set("delta.logStore.file.impl", LocalDeltaLogStore.class.getName());
            log = DeltaLog.forTable(hadoop, new Path(handle.location().uri()));
        }
        return log;
    }

    private io.delta.standalone.Snapshot now() {
        return DeltaSettings.supported(this::log, handle.location());
    }

    @Override
    protected Set<String> partitionsWithin(Set<String> paths, TableSchema schema) throws IOException {
        if (!hasLog()) {
            Journal journal = new Journal(handle.location());
            // The log is sought again last, as a first load may end meanwhile.
            if (!handle.location().listVisible().isEmpty()
                    && !journal.pendingChange().isPresent()
                    && !hasLog()) {
                throw TableSchema.incompatible(handle.location() + " holds files but is no Delta table");
            }
            return Collections.emptySet();
        }
        metadataFor(schema, now().getMetadata());
        return snapshot(schema, paths).files().stream()
                .map(StoredFile::partition)
                .collect(toSet());
    }

    /** What the log must say once it has rows of this schema. Refuses a schema that does not fit. */
    private Metadata metadataFor(TableSchema schema, Metadata stored) throws IOException {
        if (!DeltaSchema.fits(stored, schema)) {
            Head head = new Journal(handle.location()).head();
            TableSchema undone = head.schema();
            if (undone != null
                    && head.unloaded()
                    && DeltaSchema.fits(stored, undone)
                    && now().getAllFiles().isEmpty()) {
                return DeltaSchema.replacing(stored, schema);
            }
            DeltaSchema.check(stored, schema);
        }
        return DeltaSchema.following(stored, schema);
    }

    @Override
    public TableSchema admit(TableDefinition table, TableSchema schema, Log unused) throws IOException {
        if (!hasLog()) {
            return schema;
        }
        Metadata metadata = metadataFor(schema, now().getMetadata());
        DeltaSchema.checkLengths(metadata, table);
        return ImmutableTableSchema.copyOf(schema).withSpellings(DeltaSchema.spellings(metadata));
    }

    @Override
    public void check(Change change) throws IOException {
        if ((change.undoes() != null || change.partitions().stream().anyMatch(PartitionEffect::drops)) && hasLog()) {
            DeltaSettings.checkMayRemove(now().getMetadata(), handle.location());
        }
    }

    @Override
    public Duration retention(Duration stated) throws IOException {
        return hasLog() ? DeltaSettings.retention(now().getMetadata(), stated) : stated;
    }

    @Override
    public Snapshot snapshot(TableSchema schema, Set<String> paths) throws IOException {
        return Snapshot.of(
                hasLog()
                        ? stored(now().getAllFiles(), schema)
                                .filter(file -> Partitions.within(file.partition(), paths))
                                .collect(toList())
                        : Collections.emptyList());
    }

    @Override
    public TableScan scan(TableSchema schema, Snapshot snapshot, Location scratch, List<Location> undone) {
        return ImmutableTableScan.of(snapshot.files(), true);
    }

    /** New files move in one by one, and count once the log names them. Replaced ones stay where they are. */
    @Override
    public void resolve(Plan plan, List<DataFile> superseded, ImmutableChange.Builder change) throws IOException {
        change.addAllAdditions(Addition.of(plan.mainFiles(), DataFile::target)).partitions(effects(plan, superseded));
    }

    @Override
    protected boolean undoEmptiesScopes(Change published) {
        return published.schema().merged();
    }

    private StoredFile stored(String uri, String partition, long size) {
        return ImmutableStoredFile.of(locate(uri), partition, size, locate(uri).name());
    }

    private Stream<StoredFile> stored(List<AddFile> files, TableSchema schema) {
        return files.stream().map(file -> stored(file.getPath(), partition(file, schema), file.getSize()));
    }

    @Override
    public List<StoredFile> replacedBy(Change change, Location kept) throws IOException {
        return removedBy(kept).stream()
                .map(file -> stored(file.uri(), file.partition(), file.size()))
                .collect(toList());
    }

    private static List<LoggedFile> removedBy(Location kept) throws IOException {
        return JournalJson.read(kept.child(INVERSE), LogEdit.class)
                .map(LogEdit::add)
                .orElse(Collections.emptyList());
    }

    private static String partition(AddFile file, TableSchema schema) {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(file.getPartitionValues());
        return schema.partitionFields().stream()
                .map(field -> {
                    String value = values.get(field.name());
                    String folder = Partitions.folder(field.name(), value == null ? Partitions.NULL_FOLDER : value);
                    return Partitions.canonicalFolder(field, folder).orElse(folder);
                })
                .collect(joining("/"));
    }

    @Override
    public CommitResult commit(Pending pending) throws IOException {
        handle.location().child(LOG).makeFoldersLike(handle.location());
        handle.location().sync(Collections.singleton(""));
        return commit(pending, log().startTransaction());
    }

    private CommitResult commit(Pending pending, OptimisticTransaction transaction) throws IOException {
        Change change = pending.change();
        if (transaction.txnVersion(APPLICATION) >= change.timeMillis()) {
            return CommitResult.committed();
        }
        LogEdit edit = change.undoes() == null ? editOf(change) : undoOf(pending);
        List<Action> actions = new ArrayList<>();
        List<LoggedFile> removed = new ArrayList<>();
        boolean exists = transaction.readVersion() >= 0;
        if (exists && (!edit.remove().isEmpty() || change.base() != null)) {
            List<AddFile> live = readWhole(transaction);
            // A merge's files are right only on top of the rows that it read.
            if (change.base() != null
                    && !Snapshot.of(stored(live, change.schema()).collect(toList()))
                            .fingerprint()
                            .equals(change.base())) {
                return CommitResult.conflict(CONFLICT);
            }
            if (change.undoes() != null
                    && !live.stream()
                            .map(file -> path(file.getPath()))
                            .collect(toSet())
                            .containsAll(edit.remove())) {
                throw new TarucaException(
                        ErrorCode.UNDO_BLOCKED,
                        "another writer, such as OPTIMIZE, has rewritten the files of that load.",
                        "Load the right file instead.");
            }
            for (AddFile file : live) {
                String partition = partition(file, change.schema());
                // A merge names a file by its partition and name, wherever another writer has put it.
                String asMerged = (partition.isEmpty() ? "" : partition + "/")
                        + locate(file.getPath()).name();
                if (Partitions.within(asMerged, edit.remove()) || edit.remove().contains(path(file.getPath()))) {
                    actions.add(file.remove(change.timeMillis(), true));
                    removed.add(ImmutableLoggedFile.of(file.getPath(), partition, file.getSize(), file.getStats()));
                }
            }
        }
        if (!removed.isEmpty()) {
            DeltaSettings.checkMayRemove(transaction.metadata(), handle.location());
        }
        Metadata metadata = exists
                ? metadataFor(change.schema(), transaction.metadata())
                : DeltaSchema.following(null, change.schema());
        if (!exists || !metadata.equals(transaction.metadata())) {
            transaction.updateMetadata(metadata);
        }
        edit.add().forEach(file -> actions.add(addition(file, metadata.getPartitionColumns(), change.timeMillis())));
        actions.add(new SetTransaction(APPLICATION, change.timeMillis(), Optional.of(change.timeMillis())));
        pending.keep(
                INVERSE,
                ImmutableLogEdit.of(
                        removed,
                        edit.add().stream().map(file -> path(file.uri())).collect(toSet())));
        try {
            transaction.commit(
                    actions,
                    new Operation(
                            Operation.Name.WRITE,
                            Collections.emptyMap(),
                            Collections.emptyMap(),
                            Optional.of(change.loadId())),
                    "Taruca");
            return CommitResult.committed();
        } catch (DeltaConcurrentModificationException e) {
            return CommitResult.conflict(CONFLICT);
        } catch (RuntimeException e) {
            return CommitResult.unknown(e);
        }
    }

    /** The files of the version that the transaction began with. A later change to any of them fails its commit. */
    private static List<AddFile> readWhole(OptimisticTransaction transaction) throws IOException {
        List<AddFile> files = new ArrayList<>();
        transaction.readWholeTable();
        try (CloseableIterator<AddFile> found =
                transaction.markFilesAsRead(Literal.True).getFiles()) {
            found.forEachRemaining(files::add);
        }
        return files;
    }

    private static LogEdit editOf(Change change) {
        List<LoggedFile> added = change.files().stream()
                .map(file -> ImmutableLoggedFile.of(
                        new Path(file.path()).toUri().toString(),
                        file.partition(),
                        file.size(),
                        "{\"numRecords\":" + file.rows() + "}"))
                .collect(toList());
        return ImmutableLogEdit.of(added, change.replaced());
    }

    private LogEdit undoOf(Pending pending) throws IOException {
        LogEdit edit = JournalJson.read(pending.payload().child(INVERSE), LogEdit.class)
                .orElseThrow(() -> Plan.damaged(INVERSE));
        for (LoggedFile file : edit.add()) {
            if (!locate(file.uri()).exists()) {
                throw new TarucaException(
                        ErrorCode.UNDO_EXPIRED,
                        locate(file.uri()) + " is gone, perhaps through VACUUM.",
                        "Load the earlier files again.");
            }
        }
        return edit;
    }

    private static AddFile addition(LoggedFile file, List<String> columns, long timeMillis) {
        Map<String, String> values = new HashMap<>();
        List<String> texts = Partitions.values(file.partition());
        for (int i = 0; i < columns.size(); i++) {
            values.put(columns.get(i), texts.get(i).equals(Partitions.NULL_FOLDER) ? null : texts.get(i));
        }
        // The library writes statistics into the log as they are, where the protocol wants a JSON string.
        String statistics = file.statistics();
        return new AddFile(
                file.uri(),
                values,
                file.size(),
                timeMillis,
                true,
                statistics == null ? null : Json.write(statistics),
                null);
    }

    private static String path(String uri) {
        return URI.create(uri).getPath();
    }

    private Location locate(String uri) {
        String path = path(uri);
        return path.startsWith("/")
                ? handle.location().root().child(path.substring(1))
                : handle.location().child(path);
    }

    @Override
    public boolean committed(Pending pending) throws IOException {
        return hasLog()
                && log().startTransaction().txnVersion(APPLICATION)
                        >= pending.change().timeMillis();
    }

    /** Files that are live again, or that lie outside the table, are not this change's to delete. */
    @Override
    public void expire(Location kept) throws IOException {
        List<LoggedFile> removed = removedBy(kept);
        if (removed.isEmpty()) {
            return;
        }
        Set<String> live = log().update().getAllFiles().stream()
                .map(file -> path(file.getPath()))
                .collect(toSet());
        for (LoggedFile file : removed) {
            if (!live.contains(path(file.uri())) && !path(file.uri()).startsWith("/")) {
                locate(file.uri()).delete();
            }
        }
    }
}
