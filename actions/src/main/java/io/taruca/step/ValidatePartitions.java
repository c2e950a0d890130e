package io.taruca.step;

import static java.util.stream.Collectors.toList;

import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.input.InputFile;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.InputRecord;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.LoadRecord.Stage;
import io.taruca.journal.Plan;
import io.taruca.journal.Session;
import io.taruca.journal.StepName;
import io.taruca.table.CatalogKind;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the input once, checks every field, and stages finished files. The table is untouched. */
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
        Plan plan = context.table().merged() ? stageMerge(context, files) : stage(context, files);
        context.locked(session -> {
            try {
                if (!elsewhere.isEmpty()) {
                    session.save(ImmutableHead.copyOf(session.head()).withElsewhere(elsewhere));
                }
                register(context, session, plan, start);
            } catch (TarucaException e) {
                session.discard(context.journal().staging(plan.attempt()));
                throw e;
            }
            return plan;
        });
    }

    private static Plan stage(Context context, List<InputFile> files) throws IOException {
        return Stager.inJournal(context).stage(files, context.settings().force());
    }

    /** A merge reads the table, so it must be whole. If it changes meanwhile and that upsets the merge, the lock keeps it still. */
    private static Plan stageMerge(Context context, List<InputFile> files) throws IOException {
        long base = context.locked(session -> {
            context.publisher(session).settle();
            return session.head().sequence();
        });
        try {
            return stage(context, files);
        } catch (IOException | RuntimeException e) {
            if (!context.journal().pendingChange().isPresent()
                    && context.journal().head().sequence() == base) {
                throw e;
            }
            return context.locked(session -> {
                context.publisher(session).settle();
                return stage(context, files);
            });
        }
    }

    private static void register(Context context, Session session, Plan plan, Instant start) throws IOException {
        Journal journal = context.journal();
        if (session.pending()
                .filter(pending -> pending.change().loadId().equals(plan.loadId()))
                .isPresent()) {
            context.publisher(session).settle();
        }
        LoadRecord record = journal.record(plan.loadId()).orElse(context.newRecord(plan.loadId(), start));
        if (record.stage() == Stage.PUBLISHED
                && identities(record.inputs()).equals(identities(plan.inputs()))
                && record.definition().equals(plan.definition())) {
            session.discard(journal.staging(plan.attempt()));
            session.save(record.withStep(StepName.VALIDATE_PARTITIONS, LoadRecord.DONE));
            context.log().info("Load " + plan.loadId() + " has published this input already.");
            return;
        }
        LoadRecord staged = Attempts.adopt(
                context,
                session,
                record.edit().withSteps(Collections.emptyMap()).withStep(StepName.VALIDATE_PARTITIONS, LoadRecord.DONE),
                plan);
        if (staged.stage() == Stage.STAGED) {
            context.log()
                    .info("Validated " + Texts.count(plan.counts().rowsRead(), "row") + " as load " + plan.loadId()
                            + " (" + plan.engine() + " engine).");
        }
    }

    private static List<String> identities(List<InputRecord> inputs) {
        return inputs.stream().map(InputRecord::identity).sorted().collect(toList());
    }
}
