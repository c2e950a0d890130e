package io.taruca.step;

import io.taruca.journal.StepName;
import io.taruca.publish.Retention;
import java.io.IOException;
import java.util.Optional;

/** Finishes an interrupted load, or reverts it if it cannot be finished, and deletes what is past its retention. */
public final class Recover extends AbstractStep {
    private final boolean withCatalogs;

    public Recover() {
        this(true);
    }

    private Recover(boolean withCatalogs) {
        this.withCatalogs = withCatalogs;
    }

    /** For a workflow's error path, whose metadata steps are still to come. */
    public static Recover filesOnly() {
        return new Recover(false);
    }

    @Override
    public StepName name() {
        return StepName.RECOVER;
    }

    @Override
    void perform(Context context) throws IOException {
        if (!context.journal().exists()) {
            context.log()
                    .warn(
                            context.table().location() + " has no journal, so "
                                    + context.definition().qualifiedName()
                                    + " has never been loaded there. If it has been loaded, check warehouse and the settings file.");
            return;
        }
        Optional<String> settled = context.table().locked(session -> {
            Optional<String> finished = context.table().publisher(session).settle();
            Retention.apply(
                    session,
                    context.table().publisher(session),
                    context.table()::operations,
                    context.settings().retention(),
                    session.head().sequence() - (finished.isPresent() ? 1 : 0));
            return finished;
        });
        if (!settled.isPresent()) {
            context.log()
                    .info("No load of " + context.definition().qualifiedName() + " at "
                            + context.table().location() + " is between its drop and its write.");
        }
        if (withCatalogs && context.journal().head().schema() != null) {
            Load.reconcileCatalogs(context.forLoad(settled.orElse(context.loadId())));
        }
    }
}
