package io.taruca.step;

import static java.util.stream.Collectors.toSet;

import io.taruca.common.Hashes;
import io.taruca.common.Texts;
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
import io.taruca.merge.SparkOutput;
import io.taruca.merge.SparkRules;
import io.taruca.table.Audit;
import io.taruca.table.Part;
import io.taruca.table.Shape;
import io.taruca.table.Table;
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
    Stager(Context context, Location folder, Location report) {
        this.context = context;
        this.table = context.table();
        this.folder = folder;
        this.report = report;
        this.accessModel = folder.parent();
    }

    static Stager inJournal(Context context) throws IOException {
        Journal journal = context.journal();
        journal.create();
        return new Stager(
                context, journal.staging(UUID.randomUUID().toString()), journal.rejectedRows(context.loadId()));
    }

    Plan stage(List<InputFile> files, boolean force) throws IOException {
        Head head = context.journal().head();
        Shape stored = head.shape();
        Shape shape = stored == null ? table.shape() : table.shape().succeeding(stored);
        boolean joins = table.merged() && !onlyInserts(head);
        ImmutablePlan.Builder plan = ImmutablePlan.builder()
                .loadId(context.loadId())
                .attempt(folder.name())
                .shape(shape)
                .definition(Hashes.of(context.settings().config().rowSettings().toString()))
                .dropDepth(table.dropDepth())
                .appends(table.appends())
                .forced(force)
                .engine(joins || table.hasSparkRules() ? "spark" : "embedded")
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
        Location scratch = folder.child("scratch");
        try (Intake intake = new Intake(
                table,
                context.rules(),
                files,
                context.loadId(),
                report,
                context.site().disks(),
                context.log())) {
            if (joins) {
                context.spark().warmUp();
                intake.ignorePartitions();
            }
            intake.read();
            for (int i = 0; i < files.size(); i++) {
                plan.addInputs(describe(files.get(i), intake.sha256(i)));
            }
            if (table.hasSparkRules()) {
                intake.writeForSpark(scratch.child("unchecked"), accessModel);
                intake.apply(new SparkRules(context.spark(), table).check(scratch.child("unchecked")));
            }
            intake.checkRejectedRatio();
            Counts counts = Counts.of(
                    intake.rowsRead(),
                    intake.rowsRead() - intake.rowsRejected(),
                    intake.rowsRejected(),
                    intake.rowsWarned());
            if (joins) {
                intake.writeForSpark(scratch.child("incoming"), accessModel);
                SparkOutput output = new SparkOutput(context.settings(), folder, scratch);
                new Merge(context.spark(), table, shape, context.site(), context.loadId(), context.now())
                        .stage(scratch, output, counts, plan);
            } else {
                write(intake, counts, plan);
            }
            plan.addAllFiles(intake.writeQualityRows(Plan.stagedPart(folder, Part.QUALITY), accessModel));
        }
        scratch.delete();
    }

    private void write(Intake intake, Counts counts, ImmutablePlan.Builder plan) throws IOException {
        context.log().progress("Writing " + Texts.count(counts.rowsWritten(), "row"));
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
