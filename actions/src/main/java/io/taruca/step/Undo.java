package io.taruca.step;

import static java.util.Objects.requireNonNull;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.journal.Committer;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.Publisher;
import io.taruca.journal.Reversal;
import io.taruca.journal.Session;
import io.taruca.journal.StepName;
import java.io.IOException;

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
            Markers.remove(context, load);
            return load;
        });
        Load.reconcileCatalogs(context);
    }

    private static void undo(Context context, Session session, LoadRecord load) throws IOException {
        Reversal reversal = new Reversal(session);
        reversal.check(load);
        Publisher publisher = context.publisher(session);
        Committer committer = context.committer(requireNonNull(session.head().shape()));
        for (int i = load.sequences().size() - 1; i >= 0; i--) {
            long sequence = load.sequences().get(i);
            String undoId = "undo-" + sequence + "-" + load.loadId();
            session.save(context.newRecord(undoId, session.now()));
            publisher.write(publisher.drop(reversal.of(sequence, undoId, committer)));
        }
        context.log().info("Undid load " + load.loadId() + ".");
    }
}
