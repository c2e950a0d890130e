package io.taruca.step;

import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import java.io.IOException;

/** All five steps in one process. */
public final class Load implements Step {
    @Override
    public StepName name() {
        return StepName.LOAD;
    }

    @Override
    public void execute(Context context) throws IOException {
        new ValidatePartitions().execute(context);
        // One hold of the lock leaves readers only moments between the two.
        context.locked(session -> {
            new DropPartitions().execute(context);
            new Write().execute(context);
            return session;
        });
        reconcileCatalogs(context);
    }

    /** One catalog's failure does not keep the other out of date. */
    static void reconcileCatalogs(Context context) {
        TarucaException first = null;
        for (CatalogKind kind : CatalogKind.values()) {
            try {
                new CreateMetadata(kind).execute(context);
            } catch (TarucaException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
