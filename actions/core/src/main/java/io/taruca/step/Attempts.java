package io.taruca.step;

import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.HuemulColumns;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.journal.Change;
import io.taruca.journal.InputRecord;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.LoadRecord.Stage;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Pending;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.publish.Changes;
import io.taruca.read.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes a load's staged attempt to its drop, under the lock. */
final class Attempts {
    private Attempts() {}

    /** Makes {@code plan} the load's attempt, in the place of any earlier one that was not published. */
    static LoadRecord adopt(Context context, TableLock lock, LoadRecord record, Plan plan) throws IOException {
        Journal journal = context.journal();
        boolean skipped = plan.skipsEveryFile();
        appendedBy(context, lock, plan);
        Change preview = change(context, lock, plan);
        LoadRecord adopted = record.edit()
                .withStage(skipped ? Stage.SKIPPED : Stage.STAGED)
                .withAttempt(plan.attempt())
                .withDefinition(plan.definition())
                .withEngine(plan.engine())
                .withDay(plan.day())
                .withFeed(plan.feed())
                .withInputs(plan.inputs())
                .withCounts(plan.counts())
                .withPartitions(skipped ? Collections.emptyList() : preview.partitions());
        lock.save(adopted);
        if (!record.attempt().isEmpty()) {
            lock.discard(journal.staging(record.attempt()));
        }
        if (skipped) {
            lock.discard(journal.staging(plan.attempt()));
        }
        return adopted;
    }

    private static Change change(Context context, TableLock lock, Plan plan) throws IOException {
        return new Changes(context.journal(), context.table().operations(plan.schema()))
                .of(plan, lock.head(), lock.now());
    }

    /** This load's own pending change, after any other load's has been finished. */
    static Optional<Pending> ownPending(Context context, TableLock lock) throws IOException {
        Optional<Pending> pending = lock.pending();
        if (pending.isPresent()
                && pending.get().change().loadId().equals(context.loadId())
                && !pending.get().reverting()) {
            return pending;
        }
        context.table().publisher(lock).settle();
        return Optional.empty();
    }

    /** The staged attempt, if its files, input and definition are as validated. Empty if the load has nothing left to publish. */
    static Optional<Plan> staged(Context context) throws IOException {
        LoadRecord record = context.record();
        if (record.stage() == Stage.NONE
                || (record.maintenance() != null && record.stage().unpublished())
                || record.is(StepName.VALIDATE_PARTITIONS, LoadRecord.FAILED)) {
            throw new TarucaException(
                    ErrorCode.STEP_ORDER,
                    "load " + record.loadId() + " did not pass validation.",
                    "Run validate-partitions again.");
        }
        if (record.stage() != Stage.STAGED && record.stage() != Stage.REVERTED) {
            context.log()
                    .info("Load " + record.loadId() + " is "
                            + Texts.lower(record.stage().name()) + " already; there is nothing to do.");
            return Optional.empty();
        }
        Plan plan = context.journal().plan(record.attempt()).orElseThrow(() -> Plan.damaged("load " + record.loadId()));
        Optional<String> damage = plan.damage(context.journal().staging(plan.attempt()));
        if (damage.isPresent()) {
            throw Plan.damaged(damage.get());
        }
        checkDefinition(context.definition(), plan);
        unchangedInputs(context, plan);
        return Optional.of(plan);
    }

    /** Resolves the staged attempt against the table as it is now. Empty if the load has nothing left to publish. */
    static Optional<Change> resolve(Context context, TableLock lock) throws IOException {
        Optional<Plan> staged = staged(context);
        if (!staged.isPresent()) {
            return Optional.empty();
        }
        Plan plan = staged.get();
        if (outdated(context, lock, plan)) {
            context.log()
                    .info("The table has changed since load " + plan.loadId()
                            + " was validated, so it is prepared again.");
            plan = Stager.inJournal(asValidated(context, plan)).stage(unchangedInputs(context, plan), plan.forced());
            if (adopt(context, lock, context.record(), plan).stage() == Stage.SKIPPED) {
                return Optional.empty();
            }
        }
        return Optional.of(Markers.addTo(change(context, lock, plan), plan, context, lock));
    }

    /** A plan of the first release has only a hash of its settings. */
    private static Context asValidated(Context context, Plan plan) {
        if (!plan.settings().isEmpty()) {
            return context.withLoadSettings(plan.settings());
        }
        if (!plan.definition().equals(context.definition().fingerprint())) {
            throw new TarucaException(
                    ErrorCode.DEFINITION_CHANGED,
                    "load " + plan.loadId() + " was validated under other settings.",
                    "Run validate-partitions again.");
        }
        return context;
    }

    private static void checkDefinition(TableDefinition table, Plan plan) {
        TableSchema now = HuemulColumns.addTo(table.schema(), plan.schema());
        TableSchema validated = plan.schema();
        boolean same = now.format().equals(validated.format())
                && now.partitionFields().equals(validated.partitionFields())
                && new HashSet<>(now.fields()).equals(new HashSet<>(validated.fields()))
                && table.dropDepth() == plan.dropDepth()
                && (now.merged() || now.dataFields().equals(validated.dataFields()));
        if (!same) {
            throw new TarucaException(
                    ErrorCode.DEFINITION_CHANGED,
                    "the table's columns, partitioning or format changed after load " + plan.loadId()
                            + " was validated.",
                    "Run validate-partitions again.");
        }
    }

    private static List<InputFile> unchangedInputs(Context context, Plan plan) throws IOException {
        List<InputFile> files = new ArrayList<>();
        for (InputRecord input : plan.inputs()) {
            InputFile found = input.file(context.services().fileSystems());
            if (!found.unchanged()) {
                throw new TarucaException(
                        ErrorCode.INPUT_CHANGED,
                        found.stored() + " was changed or removed after load " + plan.loadId() + " began to read it.",
                        "Wait until the file is complete, then run validate-partitions again.");
            }
            files.add(found);
        }
        return files;
    }

    /** Whether the stored rows that it read have changed, or a file has been appended or undone by another load. */
    private static boolean outdated(Context context, TableLock lock, Plan plan) throws IOException {
        Long base = plan.baseSequence();
        if (base != null) {
            return base != Plan.baseSequenceOf(lock.head())
                    || !context.table()
                            .operations(plan.schema())
                            .snapshot(plan.schema())
                            .fingerprint()
                            .equals(plan.base());
        }
        if (plan.base() != null
                && !context.table()
                        .operations(plan.schema())
                        .snapshot(plan.schema(), plan.reached())
                        .fingerprint()
                        .equals(plan.base())) {
            return true;
        }
        Set<String> skipped = plan.inputs().stream()
                .filter(input -> input.alreadyLoadedBy() != null)
                .map(InputRecord::uri)
                .collect(toSet());
        return !appendedBy(context, lock, plan).keySet().equals(skipped);
    }

    /** The other load that has each of its inputs, by the input's URI. Refuses one that repeats rows. */
    private static Map<String, String> appendedBy(Context context, TableLock lock, Plan plan) throws IOException {
        return plan.appends() && !plan.forced()
                ? context.appendedFiles().loadsOf(plan.inputs(), lock)
                : Collections.emptyMap();
    }

    static Pending drop(Context context, TableLock lock, Change change) throws IOException {
        lock.claim(context.definition().qualifiedName());
        Pending pending = context.table().publisher(lock).drop(change);
        long dropped =
                change.partitions().stream().filter(PartitionEffect::drops).count();
        if (dropped > 0 && lock.exclusive() && !change.schema().merged()) {
            context.log().info("Set " + Texts.count(dropped, "partition") + " aside.");
        }
        return pending;
    }
}
