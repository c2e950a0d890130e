package io.taruca.step;

import static java.util.Objects.requireNonNull;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.journal.Change;
import io.taruca.journal.Committer;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.Publisher;
import io.taruca.journal.Reversal;
import io.taruca.journal.Session;
import io.taruca.journal.StepName;
import java.io.IOException;
import java.util.List;

/** Takes a load back, as a new load in the journal, and reconciles the catalogs. */
public final class Undo implements Step {
    @Override
    public StepName name() {
        return StepName.UNDO;
    }

    @Override
    public void execute(Context context) throws IOException {
        context.record();
        context.locked(session -> {
            Publisher publisher = context.publisher(session);
            publisher.settle();
            LoadRecord load = context.record();
            if (load.sequences().isEmpty()) {
                if (load.stage() != LoadRecord.Stage.UNDONE) {
                    throw new TarucaException(
                            ErrorCode.STEP_ORDER,
                            "load " + load.loadId() + " has published nothing that can be undone.",
                            "Check the id with 'taruca history'.");
                }
                context.log().info("Load " + load.loadId() + " is undone already.");
            } else {
                undo(context, session, load);
            }
            Markers.writeDue(context, session);
            return load;
        });
        Load.reconcileCatalogs(context);
    }

    private static void undo(Context context, Session session, LoadRecord load) throws IOException {
        Committer committer = context.committer(requireNonNull(session.head().shape()));
        List<Change> attempts = context.journal().attemptsOf(load.loadId());
        new Reversal(context.journal(), session.head(), committer).check(attempts);
        Publisher publisher = context.publisher(session);
        for (int i = attempts.size() - 1; i >= 0; i--) {
            Change attempt = attempts.get(i);
            String undoId = "undo-" + attempt.sequence() + "-" + load.loadId();
            Change undo = new Reversal(context.journal(), session.head(), committer)
                    .of(attempt, undoId, session.now())
                    .withMarkerEdit(Markers.toUndo(attempt, context, session));
            session.save(context.newRecord(undoId, session.now()));
            publisher.write(publisher.drop(undo));
        }
        context.log().info("Undid load " + load.loadId() + ".");
    }
}
