package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.journal.Change;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.Pending;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.publish.Retention;
import java.io.IOException;
import java.util.Optional;

/** Moves the staged files into the table. If it fails, it puts the old ones back. */
public final class Write extends RecordedStep {
    private final boolean dropsItself;

    public Write() {
        this(false);
    }

    private Write(boolean dropsItself) {
        this.dropsItself = dropsItself;
    }

    /** For a caller that skipped the drop because there was nothing to drop: another load may have added something since. */
    public static Write afterSkippedDrop() {
        return new Write(true);
    }

    @Override
    public StepName name() {
        return StepName.WRITE;
    }

    @Override
    void run(Context context) throws IOException {
        context.record();
        context.table().locked(lock -> {
            Conflicts.retrying(context, lock, held -> publish(context, held));
            lock.note(context.loadId(), name(), LoadRecord.DONE, context.log());
            Markers.writeDue(context, lock, "The rows are in the table");
            return lock;
        });
    }

    private Optional<Pending> publish(Context context, TableLock lock) throws IOException {
        Optional<Pending> pending = Attempts.ownPending(context, lock);
        if (!pending.isPresent()) {
            pending = begin(context, lock);
        }
        if (pending.isPresent()) {
            context.table().publisher(lock).write(pending.get());
            context.log().info("Published load " + context.loadId() + ".");
            expire(context, lock, pending.get().change().sequence());
        }
        return pending;
    }

    private Optional<Pending> begin(Context context, TableLock lock) throws IOException {
        Optional<Change> change = Attempts.resolve(context, lock);
        if (!change.isPresent()) {
            return Optional.empty();
        }
        LoadRecord record = context.record();
        boolean dropRan = record.is(StepName.DROP_PARTITIONS, LoadRecord.DONE)
                || record.is(StepName.WRITE, LoadRecord.FAILED)
                || record.stage() == LoadRecord.Stage.REVERTED;
        if (change.get().dropsSomething() && !change.get().schema().merged() && !dropRan && !dropsItself) {
            throw new TarucaException(
                    ErrorCode.STEP_ORDER,
                    "load " + context.loadId() + " replaces partitions, and drop-partitions has not run.",
                    "Run drop-partitions, then write.");
        }
        return Optional.of(Attempts.drop(context, lock, change.get()));
    }

    /** The load is done whatever happens here, and the next one tries again. */
    static void expire(Context context, TableLock lock, long published) {
        try {
            Retention.apply(
                    lock,
                    context.table().publisher(lock),
                    context.table()::operations,
                    context.settings().retention(),
                    published - 1);
        } catch (IOException | RuntimeException e) {
            context.log().warn("Data past its retention could not be deleted: " + Texts.describe(e));
        }
    }
}
