package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.journal.ImmutableLoadRecord;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A step whose failure gets a code and goes into the load's record. */
abstract class RecordedStep extends AbstractStep {
    abstract void run(Context context) throws IOException;

    @Override
    final void perform(Context context) {
        Instant start = context.now();
        try {
            run(context);
            recordWarnings(context);
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
            TarucaException failure = explain(TarucaException.from(e), context);
            record(failure, start, context);
            throw failure;
        }
    }

    /** Lets a step say how far the load had come. */
    TarucaException explain(TarucaException failure, Context context) {
        return failure;
    }

    /** The step has done its work whatever happens here. */
    private static void recordWarnings(Context context) {
        try {
            Optional<LoadRecord> known =
                    !context.warnings().isEmpty() ? context.journal().record(context.loadId()) : Optional.empty();
            if (known.isPresent() && !context.runLog().addTo(known.get()).equals(known.get())) {
                context.table().locked(session -> {
                    session.update(context.loadId(), context.runLog()::addTo);
                    return session;
                });
            }
        } catch (IOException | TarucaException e) {
            context.log().info("The history could not note the warnings: " + Texts.describe(e));
        }
    }

    private void record(TarucaException failure, Instant start, Context context) {
        Set<ErrorCode> notTheLoads = EnumSet.of(
                ErrorCode.LOCK_LOST,
                ErrorCode.LOCK_TIMEOUT,
                ErrorCode.LOAD_UNKNOWN,
                ErrorCode.STEP_ORDER,
                ErrorCode.LOCATION_TAKEN,
                ErrorCode.JOURNAL_VERSION);
        try {
            if (notTheLoads.contains(failure.code()) || !context.journal().exists()) {
                return;
            }
            context.table().locked(session -> {
                Optional<LoadRecord> record = context.journal().record(context.loadId());
                if (record.isPresent() || name() == StepName.VALIDATE_PARTITIONS) {
                    ImmutableLoadRecord failed = context.runLog()
                            .addTo(record.orElse(context.newRecord(context.loadId(), start)))
                            .withFailure(name(), failure);
                    session.save(
                            name() == StepName.VALIDATE_PARTITIONS
                                    ? failed.withRefusedFiles(context.inputNames())
                                    : failed);
                }
                return record;
            });
        } catch (IOException | RuntimeException e) {
            failure.addSuppressed(e);
        }
    }
}
