package io.taruca.step;

import static java.util.stream.Collectors.toSet;

import io.taruca.common.Hashes;
import io.taruca.common.Machine;
import io.taruca.config.Settings;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.Engine;
import io.taruca.engine.Intake;
import io.taruca.fs.Location;
import io.taruca.input.InputFile;
import io.taruca.journal.AppendedFiles;
import io.taruca.journal.Counts;
import io.taruca.journal.DataFile;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableCounts;
import io.taruca.journal.ImmutableInputRecord;
import io.taruca.journal.ImmutablePlan;
import io.taruca.journal.Journal;
import io.taruca.journal.Plan;
import io.taruca.merge.Merge;
import io.taruca.merge.SparkRules;
import io.taruca.spark.Spark;
import io.taruca.table.Audit;
import io.taruca.table.Part;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.tasks.SparkEngine;
import io.taruca.tasks.SparkOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a load's input and leaves finished files and their plan in a folder. It needs no lock. */
final class Stager {
    private final Context context;
    private final Table table;
    private final Location folder;
    private final Location report;
    private final Location accessModel;

    /** Stages in {@code folder}, which must be new. A refusal lists its rows in {@code report}. */
    Stager(Context context, Location folder, Location report, Location accessModel) {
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

    Plan stage(List<InputFile> files, boolean force) throws IOException {
        Head head = context.journal().head();
        Shape shape = table.shape().succeeding(head.shape());
        boolean joins = table.merged() && !onlyInserts(head);
        ImmutablePlan.Builder plan = ImmutablePlan.builder()
                .loadId(context.loadId())
                .attempt(folder.name())
                .shape(shape)
                .definition(Hashes.of(context.settings().config().rowSettings().toString()))
                .dropDepth(table.dropDepth())
                .appends(table.appends())
                .forced(force)
                .engine(Settings.Engine.EMBEDDED.toString())
                .baseSequence(table.merged() ? head.sequence() : null)
                .counts(Counts.none());
        List<InputFile> fresh = table.appends() && !force ? withoutLoaded(files, plan) : files;
        folder.makeFoldersLike(accessModel);
        try {
            if (!fresh.isEmpty()) {
                read(fresh, shape, joins, plan);
            }
            Plan done = plan.build();
            done.saveIn(folder);
            return done;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            folder.delete();
            throw e;
        }
    }

    /** A file is hashed ahead of its reading only if one of its name and size is known. */
    private List<InputFile> withoutLoaded(List<InputFile> files, ImmutablePlan.Builder plan) throws IOException {
        AppendedFiles appended = new AppendedFiles(context.journal());
        Map<String, Long> lookalikes = files.stream()
                .collect(Collectors.groupingBy(file -> file.name() + "/" + file.size(), Collectors.counting()));
        Set<String> seen = new HashSet<>();
        List<InputFile> fresh = new ArrayList<>();
        for (InputFile file : files) {
            if (appended.mayHold(file.name(), file.size())
                    || lookalikes.getOrDefault(file.name() + "/" + file.size(), 0L) > 1) {
                ImmutableInputRecord input = describe(file, file.sha256());
                String loadedBy = appended.loadOf(input, context.loadId())
                        .orElse(seen.add(input.identity()) ? null : context.loadId());
                if (loadedBy != null) {
                    context.log()
                            .info("Skipped " + file.name() + ": load " + loadedBy
                                    + " has it already. --force appends it again.");
                    plan.addInputs(input.withAlreadyLoadedBy(loadedBy));
                    continue;
                }
            }
            fresh.add(file);
        }
        return fresh;
    }

    private static ImmutableInputRecord describe(InputFile file, String sha256) {
        return ImmutableInputRecord.builder()
                .uri(file.location().uri())
                .size(file.size())
                .modifiedMillis(file.modifiedMillis())
                .sha256(sha256)
                .build();
    }

    private void read(List<InputFile> files, Shape shape, boolean joins, ImmutablePlan.Builder plan)
            throws IOException {
        // Not inside the staging folder, which a task that Spark has given up on could otherwise make again after it
        // has moved.
        Location scratch = folder.plus("-scratch");
        try (Engine engine = engine(files, joins, scratch, plan);
                Intake intake = new Intake(table, engine, files, context.loadId(), report, context.log())) {
            intake.read();
            for (int i = 0; i < files.size(); i++) {
                plan.addInputs(describe(files.get(i), intake.sha256(i)));
            }
            if (table.hasSparkRules()) {
                intake.writeForSparkSql(scratch.child("unchecked"), accessModel);
                intake.apply(new SparkRules(context.spark(), table).check(scratch.child("unchecked")));
            }
            Counts counts = intake.counts();
            if (joins) {
                intake.writeForSparkSql(scratch.child("incoming"), accessModel);
                SparkOutput output = new SparkOutput(context.settings(), folder, scratch, accessModel);
                new Merge(context.spark(), table, shape, context.site(), context.loadId(), context.now())
                        .stage(scratch, output, counts, plan);
            } else {
                write(intake, counts, plan);
            }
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

    private void write(Intake intake, Counts counts, ImmutablePlan.Builder plan) throws IOException {
        List<DataFile> written = intake.writeRows(
                Plan.stagedPart(folder, Part.MAIN), accessModel, Audit.ofInsert(context.loadId(), context.now()));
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
    }

    /** A merge into an empty folder has nothing to join with. */
    private boolean onlyInserts(Head head) throws IOException {
        return head.shape() == null
                && table.mode() != Table.Mode.UPDATE_ONLY
                && !table.format().keyed()
                && context.site().location().listVisible().isEmpty();
    }
}
