package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.LoadRecord.Stage;
import io.taruca.journal.ObjectSession;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.mode.AppendedKeys;
import io.taruca.read.InputFile;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the input, checks every field, and stages finished files. The table is untouched. */
public final class ValidatePartitions extends RecordedStep {
    @Override
    public StepName name() {
        return StepName.VALIDATE_PARTITIONS;
    }

    @Override
    void run(Context context) throws IOException {
        Instant start = context.now();
        Map<CatalogKind, Set<String>> elsewhere = Preflight.check(context);
        context.journal().create();
        List<InputFile> files = context.inputFiles();
        // A merge reads the table, so that must be whole.
        if (context.definition().merged() || awaitsPending(context)) {
            context.table().locked(lock -> context.table().publisher(lock).settle());
        }
        if (Reruns.publishedAlready(context, files)) {
            context.table().locked(lock -> noteRepeat(context, lock));
            return;
        }
        Plan plan = stageBesideOthers(context, files);
        context.table().locked(lock -> {
            try {
                if (!elsewhere.isEmpty()) {
                    lock.save(ImmutableHead.copyOf(lock.head()).withElsewhere(elsewhere));
                }
                register(context, lock, plan, start);
            } catch (TarucaException e) {
                lock.discard(context.journal().staging(plan.attempt()));
                throw e;
            }
            return plan;
        });
    }

    private static Plan stage(Context context, List<InputFile> files) throws IOException {
        return Stager.inJournal(context).stage(files, context.settings().force());
    }

    /** This load's own earlier attempt must end first. So must a rewrite, which hides the files of earlier loads meanwhile. */
    private static boolean awaitsPending(Context context) throws IOException {
        // On an object store, only the catalog knows of a change that is unfinished.
        return context.table().location().objectStore()
                || context.journal()
                        .pendingChange()
                        .filter(change -> change.loadId().equals(context.loadId()) || change.command() != null)
                        .isPresent();
    }

    /** If the table changes meanwhile and that upsets the reading of its rows or files, the lock keeps it still. */
    private static Plan stageBesideOthers(Context context, List<InputFile> files) throws IOException {
        long base = context.journal().head().sequence();
        try {
            return stage(context, files);
        } catch (IOException | RuntimeException e) {
            ErrorCode code = TarucaException.from(e).code();
            boolean restsOnTable = context.definition().merged()
                    || AppendedKeys.of(context.definition()).isPresent()
                    || code == ErrorCode.INPUT_REPEATED;
            if (!restsOnTable
                    || (code != ErrorCode.WRITE_CONFLICT
                            && !context.journal().pendingChange().isPresent()
                            && context.journal().head().sequence() == base)) {
                throw e;
            }
            return context.table().locked(lock -> {
                context.table().publisher(lock).settle();
                return stage(context, files);
            });
        }
    }

    private static void register(Context context, TableLock lock, Plan plan, Instant start) throws IOException {
        Journal journal = context.journal();
        if (awaitsPending(context)) {
            context.table().publisher(lock).settle();
        }
        LoadRecord record = journal.record(plan.loadId()).orElse(context.newRecord(plan.loadId(), start));
        if (Reruns.publishedAlready(context, record, plan.inputs())) {
            lock.discard(journal.staging(plan.attempt()));
            noteRepeat(context, lock);
            return;
        }
        LoadRecord staged = Attempts.adopt(
                context,
                lock,
                context.runLog()
                        .addTo(record.edit().withWarnings().withRefusedFiles())
                        .withSteps(Collections.emptyMap())
                        .withStep(StepName.VALIDATE_PARTITIONS, LoadRecord.DONE),
                plan);
        if (!lock.exclusive()) {
            // Another run of this load may have been committing an earlier attempt, whose record outranks this one's.
            context.table().publisher(lock).settle();
            if (!context.record().attempt().equals(plan.attempt())) {
                throw ObjectSession.overtaken();
            }
        }
        if (staged.stage() == Stage.STAGED) {
            context.log()
                    .info("Validated " + Texts.count(plan.counts().rowsRead(), "row") + " as load " + plan.loadId()
                            + " (" + plan.engine() + " engine).");
        }
    }

    private static LoadRecord noteRepeat(Context context, TableLock lock) throws IOException {
        LoadRecord record = context.record()
                .withStep(StepName.VALIDATE_PARTITIONS, LoadRecord.DONE)
                .withRefusedFiles();
        lock.save(record);
        context.log()
                .info("Load " + record.loadId()
                        + " has published this input already. To load it anew, give it another id.");
        return record;
    }
}
