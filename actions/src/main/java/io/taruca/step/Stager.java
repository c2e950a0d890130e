package io.taruca.step;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Hashes;
import io.taruca.common.Machine;
import io.taruca.common.TarucaException;
import io.taruca.config.Settings;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.Engine;
import io.taruca.engine.Intake;
import io.taruca.fs.Location;
import io.taruca.input.InputFile;
import io.taruca.journal.AppendedFiles;
import io.taruca.journal.Committer;
import io.taruca.journal.Counts;
import io.taruca.journal.DataFile;
import io.taruca.journal.Days;
import io.taruca.journal.EarlierAttempts;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableCounts;
import io.taruca.journal.ImmutableInputRecord;
import io.taruca.journal.ImmutablePlan;
import io.taruca.journal.InputRecord;
import io.taruca.journal.Journal;
import io.taruca.journal.Plan;
import io.taruca.journal.StoredFile;
import io.taruca.merge.Merge;
import io.taruca.merge.OtherTables;
import io.taruca.merge.SparkRules;
import io.taruca.merge.StoredRows;
import io.taruca.spark.Spark;
import io.taruca.table.Audit;
import io.taruca.table.Part;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.table.TableReader;
import io.taruca.tasks.SparkEngine;
import io.taruca.tasks.SparkOutput;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** Reads a load's input and leaves finished files and their plan in a folder. It needs no lock. */
final class Stager {
    private final Context context;
    private final Table table;
    private final Location folder;
    private final @Nullable Location report;
    private final Location accessModel;

    /** Stages in {@code folder}, which must be new. A refusal lists its rows in {@code report}. A preview has none, and is not synced. */
    Stager(Context context, Location folder, @Nullable Location report, Location accessModel) {
        this.context = context;
        this.table = context.table();
        this.folder = folder;
        this.report = report;
        this.accessModel = accessModel;
    }

    static Stager inJournal(Context context) throws IOException {
        Journal journal = context.journal();
        journal.create();
        return new Stager(
                context,
                journal.staging(UUID.randomUUID().toString()),
                journal.rejectedRows(context.loadId()),
                journal.table());
    }

    /** See {@link Plan#definition}. */
    static String definition(Context context) {
        String settings = context.settings().config().rowSettings().toString();
        return Hashes.of(context.settings()
                .day()
                .map(day -> settings.replace(TableReader.DAY, day.toString()))
                .orElse(settings));
    }

    /** See {@link Plan#base}. */
    static String baseOf(Context context, Shape shape) throws IOException {
        return StoredFile.fingerprint(context.committer(shape).files(Collections.singleton(""), shape));
    }

    static AppendedFiles appendedFiles(Context context) {
        return new AppendedFiles(
                context.journal(),
                context.committer(context.table().shape()),
                context.site().disks(),
                context.loadId());
    }

    Plan stage(List<InputFile> files, boolean force) throws IOException {
        Head head = context.journal().head();
        Committer committer = context.committer(table.shape());
        Shape shape = committer.admit(table, head.admit(table.shape()), context.log());
        ImmutablePlan.Builder plan = ImmutablePlan.builder()
                .loadId(context.loadId())
                .attempt(folder.name())
                .shape(shape)
                .definition(definition(context))
                .settings(context.settings().config().loadSettings())
                .day(context.settings().day().map(LocalDate::toString).orElse(null))
                .feed(context.settings().feed())
                .dropDepth(table.dropDepth())
                .appends(table.appends())
                .forced(force)
                .engine(Settings.Engine.EMBEDDED.toString())
                .baseSequence(table.merged() ? head.sequence() : null)
                .counts(Counts.none());
        StoredRows stored = null;
        if (table.merged()) {
            Days.after(context.journal(), head, plan.build());
            stored = new StoredRows(
                    context.site(),
                    shape,
                    committer,
                    new EarlierAttempts(context.journal(), committer, context.loadId()),
                    head);
            plan.base(stored.fingerprint());
        }
        List<InputFile> fresh = table.appends() && !force ? withoutLoaded(files, plan) : files;
        folder.makeFoldersLike(accessModel);
        try {
            if (!fresh.isEmpty()) {
                read(fresh, shape, stored == null || onlyInserts(stored, shape) ? null : stored, plan);
            }
            Plan done = plan.build();
            done.saveIn(folder);
            if (report != null) {
                done.sync(folder);
            }
            return done;
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            folder.delete();
            if (stored != null
                    && TarucaException.from(e).code().kind() != ErrorCode.Kind.DATA
                    && !baseOf(context, shape).equals(stored.fingerprint())) {
                throw new TarucaException(
                        ErrorCode.WRITE_CONFLICT,
                        "another writer changed the table while it was being read.",
                        "Run the step again.",
                        e);
            }
            throw e;
        }
    }

    /** A file is hashed ahead of its reading only if one of its name and size is known. */
    private List<InputFile> withoutLoaded(List<InputFile> files, ImmutablePlan.Builder plan) throws IOException {
        AppendedFiles appended = appendedFiles(context);
        List<InputRecord> likely = new ArrayList<>();
        for (InputFile file : files) {
            if (appended.mayHold(file)) {
                likely.add(AppendedFiles.identify(describe(file, file.sha256()), file, table));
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

    static ImmutableInputRecord describe(InputFile file, String sha256) {
        return ImmutableInputRecord.builder()
                .uri(file.location().uri())
                .size(file.size())
                .modifiedMillis(file.modifiedMillis())
                .sha256(sha256)
                .build();
    }

    /** With {@code stored}, the input is merged into those rows. */
    private void read(List<InputFile> files, Shape shape, @Nullable StoredRows stored, ImmutablePlan.Builder plan)
            throws IOException {
        // Not inside the staging folder, which a task that Spark has given up on could otherwise make again after it
        // has moved.
        Location scratch = folder.plus("-scratch");
        try (Engine engine = engine(files, stored != null, scratch, plan);
                Intake intake = new Intake(table, engine, files, context.loadId(), report, context.log())) {
            intake.read();
            if (table.hasSparkRules()) {
                intake.writeForSparkSql(scratch.child("unchecked"), accessModel);
                intake.apply(new SparkRules(
                                context.spark(),
                                table,
                                new OtherTables(
                                        context.spark(),
                                        context.settings(),
                                        context.site().disks(),
                                        context.heldLock(),
                                        context.log()))
                        .check(scratch.child("unchecked")));
            }
            Counts counts = intake.counts();
            List<DataFile> written = Collections.emptyList();
            if (stored != null) {
                intake.writeForSparkSql(scratch.child("incoming"), accessModel);
                SparkOutput output = new SparkOutput(context.settings(), folder, scratch, accessModel);
                new Merge(context.spark(), table, shape, stored, context.loadId(), context.now())
                        .stage(scratch, output, counts, plan);
            } else {
                written = write(intake, shape, counts, plan);
            }
            describeInputs(files, intake, written, plan);
            plan.addAllFiles(intake.writeQualityRows(Plan.stagedPart(folder, Part.QUALITY), accessModel));
        } finally {
            scratch.delete();
        }
    }

    private Engine engine(List<InputFile> files, boolean joins, Location scratch, ImmutablePlan.Builder plan)
            throws IOException {
        Spark spark = context.spark();
        EngineChoice choice = EngineChoice.of(context, files, folder);
        boolean sparkReads = choice.sparkReads();
        if (sparkReads || joins || table.hasSparkRules()) {
            plan.engine(Settings.Engine.SPARK.toString());
            scratch.makeFoldersLike(accessModel);
            if (choice.cluster() && (sparkReads || spark.toldOfCluster())) {
                context.log().info("Starting Spark on the cluster.");
                spark.scaleOut(choice.executors());
            } else if (spark.toldOfCluster()) {
                context.log().warn("Spark runs in this process, since its executors could not reach local files.");
            }
        }
        EmbeddedEngine.Grouping grouping = joins ? EmbeddedEngine.Grouping.NONE : EmbeddedEngine.Grouping.BY_PARTITION;
        if (sparkReads) {
            return SparkEngine.start(spark, context.settings(), grouping, scratch);
        }
        if (joins) {
            spark.warmUp();
        }
        return new EmbeddedEngine(
                table, context.rules(), grouping, context.site().disks(), Machine.THREADS);
    }

    private void describeInputs(
            List<InputFile> files, Intake intake, List<DataFile> written, ImmutablePlan.Builder plan)
            throws IOException {
        List<String> reaches = table.appends()
                ? AppendedFiles.reaches(files.size(), intake.filesByPartition(), written)
                : Collections.emptyList();
        for (int i = 0; i < files.size(); i++) {
            InputRecord input = describe(files.get(i), intake.sha256(i));
            plan.addInputs(
                    table.appends()
                            ? AppendedFiles.identify(input, files.get(i), table).withReach(reaches.get(i))
                            : input);
        }
    }

    private List<DataFile> write(Intake intake, Shape shape, Counts counts, ImmutablePlan.Builder plan)
            throws IOException {
        List<DataFile> written = intake.writeRows(
                shape,
                Plan.stagedPart(folder, Part.MAIN),
                accessModel,
                Audit.ofInsert(context.loadId(), context.now()));
        // Counts refuses a total that does not add up.
        ImmutableCounts.Builder total = ImmutableCounts.builder()
                .from(counts)
                .rowsWritten(written.stream().mapToLong(DataFile::rows).sum());
        Stream<String> partitions = written.stream().map(DataFile::partition);
        if (table.merged()) {
            total.rowsInserted(counts.rowsWritten())
                    .rowsUpdated(0L)
                    .rowsDeleted(0L)
                    .rowsUnchanged(0L)
                    .rowsIgnored(0L);
        }
        plan.addAllFiles(written)
                .scopes(table.merged() ? partitions.collect(toSet()) : intake.scopesOf(partitions))
                .counts(total.build());
        return written;
    }

    /** A merge into an empty folder has nothing to join with. */
    private boolean onlyInserts(StoredRows stored, Shape shape) {
        return stored.none()
                && table.mode() != Table.Mode.UPDATE_ONLY
                && shape.names().equals(table.shape().names());
    }
}
