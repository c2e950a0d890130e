package io.taruca.step;

import io.taruca.journal.StepName;
import java.io.IOException;
import java.util.Optional;

/** Finishes an interrupted load, or reverts it if it cannot be finished. */
public final class Recover implements Step {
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
    public void execute(Context context) throws IOException {
        Optional<String> settled = context.journal().exists()
                ? context.locked(session -> context.publisher(session).settle())
                : Optional.empty();
        if (!settled.isPresent()) {
            context.log().info("No load of " + context.table().qualifiedName() + " is between its drop and its write.");
        }
        if (withCatalogs && context.journal().head().shape() != null) {
            Load.reconcileCatalogs(context.forLoad(settled.orElse(context.loadId())));
        }
    }
}
