package io.taruca.step;

import io.taruca.journal.Change;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.Pending;
import io.taruca.journal.StepName;
import java.io.IOException;
import java.util.Optional;

/** Moves the targeted partitions aside, once their replacement is staged and whole. */
public final class DropPartitions extends RecordedStep {
    @Override
    public StepName name() {
        return StepName.DROP_PARTITIONS;
    }

    @Override
    void run(Context context) throws IOException {
        context.record();
        context.table().locked(session -> {
            Optional<Pending> own = Attempts.ownPending(context, session);
            if (own.isPresent()) {
                context.table().publisher(session).resumeDrop(own.get());
                context.log().info("Load " + context.loadId() + " has dropped its partitions already.");
            } else if (context.definition().merged() || !session.exclusive()) {
                // Its partitions are swapped within the write, so that readers never find it empty between two nodes.
                Attempts.staged(context);
            } else {
                Optional<Change> change = Attempts.resolve(context, session);
                if (change.isPresent()) {
                    Attempts.drop(context, session, change.get());
                }
            }
            session.note(context.loadId(), name(), LoadRecord.DONE, context.log());
            return own;
        });
    }
}
