package io.taruca.step;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.check.RowSql;
import io.taruca.common.ErrorCode;
import io.taruca.common.Machine;
import io.taruca.common.TarucaException;
import io.taruca.config.Settings;
import io.taruca.data.Audit;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.ImmutableTableDefinition;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.Engine;
import io.taruca.engine.Grouping;
import io.taruca.engine.Pipeline;
import io.taruca.history.AppendedFiles;
import io.taruca.history.Days;
import io.taruca.io.Location;
import io.taruca.journal.Counts;
import io.taruca.journal.DataFile;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableCounts;
import io.taruca.journal.ImmutableInputRecord;
import io.taruca.journal.ImmutablePlan;
import io.taruca.journal.InputRecord;
import io.taruca.journal.Journal;
import io.taruca.journal.Plan;
import io.taruca.mode.AppendedKeys;
import io.taruca.mode.Merge;
import io.taruca.mode.StoredRows;
import io.taruca.publish.EarlierAttempts;
import io.taruca.read.InputFile;
import io.taruca.read.QueryText;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** Reads a load's input and leaves finished files and their plan in a folder. It needs no lock. */
final class Stager {
    private final Context context;
    private final Location folder;
    private final @Nullable Location report;
    private final Location accessModel;
    private TableDefinition table;

    /** Stages in {@code folder}, which must be new. A refusal lists its rows in {@code report}. A preview has none, and is not synced. */
    Stager(Context context, Location folder, @Nullable Location report, Location accessModel) {
        this.context = context;
        this.table = context.definition();
        this.folder = folder;
        this.report = report;
        this.accessModel = accessModel;
    }

    static Stager inJournal(Context context) throws IOException {
        Journal journal = context.journal();

        return new Stager(
                context, journal.newStaging(context.loadId()), journal.rejectedRows(context.loadId()), journal.table());
    }

    Plan stage(List<InputFile> files, boolean force) throws IOException {
        Head head = context.journal().head();
        TableOperations operations = context.table().operations(table.schema());
        TableSchema schema = operations.admit(table, head.admit(table.schema()), context.log());
        table = ImmutableTableDefinition.copyOf(table).withBoundedColumns(operations.boundedColumns(schema));
        ImmutablePlan.Builder plan = ImmutablePlan.builder()
                .loadId(context.loadId())
                .attempt(folder.name())
                .schema(schema)
                .definition(context.definition().fingerprint())
                .settings(table.loadSettings())
                .day(context.settings().day().map(LocalDate::toString).orElse(null))
                .feed(context.settings().feed())
                .dropDepth(table.dropDepth())
                .appends(table.appends())
                .forced(force || table.merge().takesEarlierDays(table))
                .engine(Settings.Engine.EMBEDDED.toString())
                .baseSequence(table.merged() ? Plan.baseSequenceOf(head) : null)
                .counts(Counts.none());
        StoredRows stored = null;
        if (table.merged()) {
            Days.after(context.journal(), head, plan.build());
            stored = new StoredRows(
                    context.table().handle(),
                    schema,
                    operations,
                    new EarlierAttempts(context.journal(), operations, context.loadId()),
                    head);
            plan.base(stored.fingerprint());
        }
        List<InputFile> fresh = table.appends() && !force ? withoutLoaded(files, plan) : files;
        folder.makeFoldersLike(accessModel);
        try {
            if (files.isEmpty()) {
                plan.counts(withoutRows(Counts.none()));
            } else if (!fresh.isEmpty()) {
                read(fresh, schema, stored == null || onlyInserts(stored) ? null : stored, plan);
            }
            Plan done = plan.build();
            CreateMetadata.checkPartitionsFit(context, done);
            if (done.emptyDelivery()) {
                refuseIfItStoredRows();
            }
            done.saveIn(folder);
            if (report != null) {
                done.sync(folder);
            }
            return done;
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            Plan.deleteStaged(folder, table.filledTables());
            if (stored != null
                    && TarucaException.from(e).code().kind() != ErrorCode.Kind.DATA
                    && !operations.snapshot(schema).fingerprint().equals(stored.fingerprint())) {
                throw new TarucaException(
                        ErrorCode.WRITE_CONFLICT,
                        "another writer changed the table while it was being read.",
                        "Run the step again.",
                        e);
            }
            throw e;
        }
    }

    private Counts withoutRows(Counts none) {
        return table.merged() ? asInserts(none) : none;
    }

    private static Counts asInserts(Counts counts) {
        return ImmutableCounts.builder()
                .from(counts)
                .rowsInserted(counts.rowsWritten())
                .rowsUpdated(0L)
                .rowsDeleted(0L)
                .rowsUnchanged(0L)
                .rowsIgnored(0L)
                .build();
    }

    /** A new attempt takes back the earlier ones, and a delivery without rows may change no row. */
    private void refuseIfItStoredRows() throws IOException {
        String id = context.loadId();
        if (context.journal().attemptsOf(id).stream()
                .anyMatch(attempt ->
                        !attempt.files().isEmpty() || !attempt.partitions().isEmpty())) {
            throw new TarucaException(
                    ErrorCode.LOAD_ID_REUSED,
                    "load " + id + " has published rows, and this input has none.",
                    "Run 'taruca undo --load-id " + id
                            + "' first. To keep that load's rows, give this input a new id.");
        }
    }

    /** A file is hashed ahead of its reading only if one of its name and size is known. */
    private List<InputFile> withoutLoaded(List<InputFile> files, ImmutablePlan.Builder plan) throws IOException {
        AppendedFiles appended = context.appendedFiles();
        List<InputRecord> likely = new ArrayList<>();
        for (InputFile file : files) {
            if (appended.mayHold(file)) {
                likely.add(AppendedFiles.identify(InputRecord.of(file, file.sha256()), file, table, any -> true));
            }
        }
        Map<String, String> loads = appended.loadsOf(likely);
        for (InputRecord input : likely) {
            String loadedBy = loads.get(input.uri());
            if (loadedBy != null) {
                context.log()
                        .info("Skipped " + input.name() + ": load " + loadedBy
                                + " has it already. --force appends it again.");
                plan.addInputs(ImmutableInputRecord.copyOf(input).withAlreadyLoadedBy(loadedBy));
            }
        }
        return files.stream()
                .filter(file -> !loads.containsKey(file.location().uri()))
                .collect(toList());
    }

    /** With {@code stored}, the input is merged into those rows. */
    private void read(
            List<InputFile> files, TableSchema schema, @Nullable StoredRows stored, ImmutablePlan.Builder plan)
            throws IOException {
        RowSql sql = table.hasExpressions()
                        || !table.rowRules().isEmpty()
                        || !table.loadRules().isEmpty()
                ? context.services().spark().resolve(table)
                : RowSql.none();
        table = sql.addTo(table);
        Location scratch = Plan.scratchOf(folder);
        Location results = scratch.child("results");
        table = ImmutableTableDefinition.copyOf(table).withQueryResults(results.uri());
        try (Engine engine = engine(files, stored, scratch, plan);
                Pipeline pipeline = new Pipeline(table, sql, engine, files, context.loadId(), report, context.log())) {
            if (table.loadsQueries()) {
                runQueries(files, results);
            }
            pipeline.read();
            if (pipeline.foundNoRows()) {
                describeInputs(files, pipeline, Collections.emptyList(), plan);
                plan.counts(withoutRows(pipeline.counts()));
                return;
            }
            if (table.hasSessionRules()) {
                pipeline.writeForSparkSql(scratch.child("unchecked").makeFoldersLike(accessModel), accessModel);
                pipeline.apply(context.services()
                        .spark()
                        .checkRules(
                                table,
                                scratch.child("unchecked"),
                                context.table().heldLock()));
            }
            if (AppendedKeys.of(table).isPresent()) {
                AppendedKeys.check(
                        table, schema, filesReached(schema, pipeline.partitions(), scratch, plan), engine, pipeline);
            }
            List<DataFile> written = Collections.emptyList();
            if (stored != null) {
                Merge merge = new Merge(table, schema, stored, engine, pipeline, scratch, context.log());
                merge.checkUnique();
                merge.stage(pipeline.counts(), audit(), folder, accessModel, plan);
            } else {
                written = write(pipeline, schema, pipeline.counts(), plan);
            }
            describeInputs(files, pipeline, written, plan);
            plan.addAllFiles(pipeline.writeQualityRows(Plan.stagedFolder(folder, TableRole.QUALITY), accessModel));
        } finally {
            scratch.delete();
        }
    }

    private void runQueries(List<InputFile> files, Location results) throws IOException {
        for (int i = 0; i < files.size(); i++) {
            try {
                context.services()
                        .spark()
                        .runQuery(
                                files.get(i).name(),
                                QueryText.of(files.get(i), table),
                                results.child(String.valueOf(i)),
                                context.table().heldLock());
            } catch (TarucaException e) {
                throw table.hasSensitiveValues() ? e.withoutValues() : e;
            }
        }
    }

    /** The files in {@code partitions}, but for those of the load's earlier attempts. The plan holds only while they stay. */
    private List<StoredFile> filesReached(
            TableSchema schema, Set<String> partitions, Location scratch, ImmutablePlan.Builder plan)
            throws IOException {
        TableOperations operations = context.table().operations(schema);
        Snapshot snapshot = operations.snapshot(schema, partitions);
        plan.reached(partitions).base(snapshot.fingerprint());
        Set<String> own = context.journal().attemptsOf(context.loadId()).stream()
                .flatMap(attempt -> attempt.files().stream())
                .map(DataFile::name)
                .collect(toSet());
        return operations.scan(schema, snapshot, scratch, Collections.emptyList()).files().stream()
                .filter(file -> !own.contains(file.name()))
                .collect(toList());
    }

    private Engine engine(
            List<InputFile> files, @Nullable StoredRows stored, Location scratch, ImmutablePlan.Builder plan)
            throws IOException {
        Services services = context.services();
        EngineChoice choice = EngineChoice.of(context, files, stored == null ? 0 : stored.bytes(), folder);
        boolean sparkReads = choice.sparkReads();
        if (sparkReads || table.readsOtherTables() || stored != null) {
            scratch.makeFoldersLike(accessModel);
        }
        if (sparkReads) {
            plan.engine(Settings.Engine.SPARK.toString());
        }
        if (sparkReads || table.readsOtherTables()) {
            if (choice.cluster() && (sparkReads || services.sparkSetup().toldOfCluster())) {
                context.log().info("Starting Spark on the cluster.");
                services.spark().scaleOut(choice.executors());
            } else if (services.sparkSetup().toldOfCluster()) {
                context.log().warn("Spark runs in this process, since its executors could not reach local files.");
            }
        }
        Grouping grouping = stored != null ? Grouping.BY_KEY : Grouping.BY_PARTITION;
        return sparkReads
                ? services.spark().engine(table, grouping, scratch)
                : new EmbeddedEngine(table, grouping, services.fileSystems(), scratch, Machine.THREADS);
    }

    private void describeInputs(
            List<InputFile> files, Pipeline pipeline, List<DataFile> written, ImmutablePlan.Builder plan)
            throws IOException {
        List<String> reaches = table.appends()
                ? AppendedFiles.reaches(files.size(), pipeline.filesByPartition(), written)
                : Collections.emptyList();
        for (int i = 0; i < files.size(); i++) {
            InputRecord input = InputRecord.of(files.get(i), pipeline.sha256(i));
            plan.addInputs(
                    table.appends()
                            ? AppendedFiles.identify(input, files.get(i), table, pipeline.takenFromFolders(i)::contains)
                                    .withReach(reaches.get(i))
                            : input);
        }
    }

    private List<DataFile> write(Pipeline pipeline, TableSchema schema, Counts counts, ImmutablePlan.Builder plan)
            throws IOException {
        List<DataFile> written =
                pipeline.writeRows(schema, Plan.stagedFolder(folder, TableRole.MAIN), accessModel, audit());
        // Counts refuses a total that does not add up.
        Counts total = ImmutableCounts.copyOf(counts)
                .withRowsWritten(written.stream().mapToLong(DataFile::rows).sum());
        Stream<String> partitions = written.stream().map(DataFile::partition);
        plan.addAllFiles(written)
                .scopes(table.merged() ? partitions.collect(toSet()) : pipeline.scopesOf(partitions))
                .counts(table.merged() ? asInserts(total) : total);
        return written;
    }

    /** A version begins at the start of the load's day, or else at its time. */
    private Row audit() {
        Instant now = context.now();
        return Audit.ofInsert(
                context.loadId(),
                now,
                context.settings()
                        .day()
                        .map(day -> day.atStartOfDay(table.timestampZone()).toInstant())
                        .orElse(now));
    }

    /** A merge into an empty folder has nothing to join with. */
    private boolean onlyInserts(StoredRows stored) {
        return stored.none() && table.merge().insertsEveryRow(table);
    }
}
