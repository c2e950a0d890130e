package io.taruca.table;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.config.Format;
import io.taruca.data.Field;
import io.taruca.data.HuemulColumns;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.Footers;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.journal.Addition;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.Journal;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Pending;
import io.taruca.journal.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Hive's folders are the table, so the renames are the whole commit. */
final class FolderOperations extends FileTableOperations {
    private final TableHandle handle;
    private final FileFormat format;

    FolderOperations(TableHandle handle, FileFormat format) {
        this.format = format;
        this.handle = handle;
    }

    @Override
    protected Set<String> partitionsWithin(Set<String> paths, TableSchema schema) throws IOException {
        refuseOtherFormat(schema);
        return new PartitionFolders(handle.location(), schema.partitionFields()).within(paths);
    }

    private void refuseOtherFormat(TableSchema schema) throws IOException {
        Optional<Format> other = TableMarks.formatOf(handle.location());
        if (other.isPresent()) {
            throw TableSchema.incompatible(
                    "the format is stored as " + other.get() + " but defined as " + schema.format());
        }
    }

    /** Holds another tool's files to the definition. */
    @Override
    public TableSchema admit(TableDefinition table, TableSchema schema, Log log) throws IOException {
        refuseOtherFormat(schema);
        if (!new Journal(handle.location()).head().unloaded()) {
            return schema;
        }
        for (Field field : schema.partitionFields()) {
            if (field.type().padded() && field.type().length() > 1) {
                log.warn("Hive 3 finds no rows for " + field.name() + " = 'x' if x is shorter than " + field.type()
                        + ", as in its own tables. Filter with rtrim(" + field.name()
                        + ") there, or give a new table a varchar.");
            }
        }
        Map<Location, List<String>> sample = sample(schema);
        if (sample.isEmpty()) {
            return schema;
        }
        TableSchema adopted = HuemulColumns.arrange(schema, sample.values());
        Footers footers = new Footers(format, adopted, handle.fileSystems());
        Set<String> undefined = new TreeSet<>();
        for (Location file : sample.keySet()) {
            footers.checkColumns(file, undefined::add);
        }
        if (!undefined.isEmpty()) {
            log.warn("The table's files have the columns " + undefined
                    + ", which the definition lacks, and new files will too.");
        }
        return adopted;
    }

    @Override
    protected Collection<List<String>> layouts(TableSchema schema) throws IOException {
        return sample(schema).values();
    }

    /** {@link Footers#oneOfEachKind} among the first and the last file of each partition. */
    private Map<Location, List<String>> sample(TableSchema schema) throws IOException {
        Set<Location> sample = new LinkedHashSet<>();
        snapshot(schema).files().stream()
                .filter(file -> file.size() > 0)
                .collect(groupingBy(StoredFile::partition))
                .values()
                .forEach(files -> {
                    sample.add(files.get(0).location());
                    sample.add(files.get(files.size() - 1).location());
                });
        if (sample.isEmpty()) {
            return Collections.emptyMap();
        }
        checkLayout(schema);
        return new Footers(format, schema, handle.fileSystems()).oneOfEachKind(new ArrayList<>(sample));
    }

    @Override
    public Snapshot snapshot(TableSchema schema, Set<String> paths) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        for (String path : paths) {
            if (path.isEmpty()
                    || !Partitions.within(
                            Partitions.prefix(path, Partitions.folders(path).size() - 1), paths)) {
                collect(handle.location().child(path), TableRole.MAIN.target(path), schema, files);
            }
        }
        return Snapshot.of(files);
    }

    /** Spark and Hive pass over some names and subfolders without a word, so it is open whether the rows in them count. */
    @Override
    public TableScan scan(TableSchema schema, Snapshot snapshot, Location scratch, List<Location> undone)
            throws IOException {
        for (StoredFile file : snapshot.files()) {
            int folders = Partitions.folders(file.location()
                                    .path()
                                    .substring(handle.location().path().length() + 1))
                            .size()
                    - 1;
            if (file.size() > 0
                    && (folders != schema.partitionedBy().size() || file.name().endsWith("._COPYING_"))) {
                throw new TarucaException(
                        ErrorCode.TABLE_LAYOUT,
                        "Spark does not read " + file.location() + ", so it is open whether the table has its keys.",
                        "Move it directly into a partition's folder under a plain name, or out of the table.");
            }
        }
        return ImmutableTableScan.of(snapshot.files(), false);
    }

    /** A scope comes in with one rename, so that readers never see half of it. */
    @Override
    public void resolve(Plan plan, List<DataFile> superseded, ImmutableChange.Builder change) throws IOException {
        for (String scope : plan.scopes()) {
            change.addAllRemovals(occupants(scope));
        }
        superseded.forEach(file -> change.addRemovals(file.target()));
        int depth = plan.schema().merged() ? plan.schema().partitionedBy().size() : plan.dropDepth();
        change.addAllAdditions(Addition.of(
                        plan.mainFiles(),
                        file -> depth > 0 && Partitions.within(file.partition(), plan.scopes())
                                ? TableRole.MAIN.target(Partitions.prefix(file.partition(), depth))
                                : file.target()))
                .partitions(effects(plan, superseded));
    }

    /** An unpartitioned table's folder also holds the journal, so its files go one by one. */
    private List<String> occupants(String scope) throws IOException {
        if (scope.isEmpty()) {
            return handle.location().listVisible().stream()
                    .map(entry -> TableRole.MAIN.target(entry.name()))
                    .collect(toList());
        }
        return handle.location().child(scope).exists()
                ? Collections.singletonList(TableRole.MAIN.target(scope))
                : Collections.emptyList();
    }

    /** If a file that a merge has rewritten went away before it was moved aside, its rows may now be in another. */
    @Override
    public CommitResult commit(Pending pending) throws IOException {
        Change change = pending.change();
        if (change.base() != null) {
            Set<String> aside =
                    pending.kept().list().stream().map(FileInfo::name).collect(toSet());
            for (int i = 0; i < change.removals().size(); i++) {
                if (change.removals().get(i).startsWith("/") && !aside.contains(String.valueOf(i))) {
                    return CommitResult.conflict("another writer removed files that the merge had read.");
                }
            }
        }
        return CommitResult.committed();
    }

    @Override
    protected boolean undoEmptiesScopes(Change published) {
        return true;
    }

    @Override
    public List<String> undo(Change published) {
        return published.additions().stream()
                .filter(Addition::inMainTable)
                .map(Addition::target)
                .collect(toList());
    }

    @Override
    public List<StoredFile> replacedBy(Change change, Location kept) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        for (int i = 0; i < change.removals().size(); i++) {
            if (change.removals().get(i).startsWith("/")) {
                collect(kept.child(String.valueOf(i)), change.removals().get(i), change.schema(), files);
            }
        }
        return files;
    }

    /** {@code target} is where {@code found} is, or was, in the table. */
    private static void collect(Location found, String target, TableSchema schema, List<StoredFile> files)
            throws IOException {
        List<Field> fields = schema.partitionFields();
        found.fileSizes().forEach((suffix, size) -> {
            List<String> folders = Partitions.folders((target + suffix).replaceFirst("^/", ""));
            String partition =
                    String.join("/", folders.subList(0, Math.max(0, Math.min(fields.size(), folders.size() - 1))));
            files.add(ImmutableStoredFile.of(
                    found.plus(suffix),
                    Partitions.canonicalPath(fields, partition).orElse(partition),
                    size,
                    folders.get(folders.size() - 1)));
        });
    }

    @Override
    public void check(Change change) throws IOException {
        PartitionZones.refuse(
                handle.location(),
                change.partitions().stream().map(PartitionEffect::path).collect(toList()));
    }
}
