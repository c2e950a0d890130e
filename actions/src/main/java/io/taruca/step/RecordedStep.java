package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A step whose failure gets a code and goes into the load's record. */
abstract class RecordedStep implements Step {
    abstract void run(Context context) throws IOException;

    @Override
    public final void execute(Context context) {
        Instant start = context.now();
        try {
            run(context);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            TarucaException failure = explain(TarucaException.from(e), context);
            record(failure, start, context);
            throw failure;
        }
    }

    /** Lets a step say how far the load had come. */
    TarucaException explain(TarucaException failure, Context context) {
        return failure;
    }

    private void record(TarucaException failure, Instant start, Context context) {
        Set<ErrorCode> notTheLoads = EnumSet.of(
                ErrorCode.LOCK_LOST,
                ErrorCode.LOCK_TIMEOUT,
                ErrorCode.LOAD_UNKNOWN,
                ErrorCode.STEP_ORDER,
                ErrorCode.JOURNAL_VERSION);
        try {
            if (notTheLoads.contains(failure.code()) || !context.journal().exists()) {
                return;
            }
            context.locked(session -> {
                Optional<LoadRecord> record = context.journal().record(context.loadId());
                if (record.isPresent() || name() == StepName.VALIDATE_PARTITIONS) {
                    session.save(record.orElse(context.newRecord(context.loadId(), start))
                            .withFailure(name(), failure));
                }
                return record;
            });
        } catch (IOException | RuntimeException e) {
            failure.addSuppressed(e);
        }
    }
}
