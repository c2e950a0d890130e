package io.taruca.step;

import static java.util.Objects.requireNonNull;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.journal.Change;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.publish.Publisher;
import io.taruca.publish.Reversal;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.util.List;

/** Takes a load back, as a new load in the journal, and reconciles the catalogs. */
public final class Undo extends AbstractStep {
    @Override
    public StepName name() {
        return StepName.UNDO;
    }

    @Override
    void perform(Context context) throws IOException {
        context.record();
        context.table().locked(lock -> {
            Conflicts.retrying(context, lock, held -> undoUnlessUndone(context, held));
            Markers.writeDue(context, lock, "The load is undone");
            return lock;
        });
        Load.reconcileCatalogs(context);
    }

    private static LoadRecord undoUnlessUndone(Context context, TableLock lock) throws IOException {
        context.table().publisher(lock).settle();
        LoadRecord load = context.record();
        if (!load.sequences().isEmpty()) {
            undo(context, lock, load);
        } else if (load.stage() == LoadRecord.Stage.UNDONE) {
            context.log().info("Load " + load.loadId() + " is undone already.");
        } else {
            throw new TarucaException(
                    ErrorCode.STEP_ORDER,
                    "load " + load.loadId() + " has published nothing that can be undone.",
                    "Check the id with 'taruca history'.");
        }
        return load;
    }

    private static void undo(Context context, TableLock lock, LoadRecord load) throws IOException {
        TableOperations operations =
                context.table().operations(requireNonNull(lock.head().schema()));
        List<Change> attempts = context.journal().attemptsOf(load.loadId());
        new Reversal(context.journal(), lock.head(), operations).check(attempts);
        Publisher publisher = context.table().publisher(lock);
        for (int i = attempts.size() - 1; i >= 0; i--) {
            Change attempt = attempts.get(i);
            String undoId = "undo-" + attempt.sequence() + "-" + load.loadId();
            Change undo = new Reversal(context.journal(), lock.head(), operations)
                    .of(attempt, undoId, lock.now())
                    .withMarkerEdit(Markers.toUndo(attempt, context, lock));
            lock.save(context.newRecord(undoId, lock.now()));
            publisher.write(publisher.drop(undo));
        }
        context.log().info("Undid load " + load.loadId() + ".");
    }
}
