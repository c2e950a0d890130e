package io.taruca.step;

import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import java.io.IOException;

/** All five steps in one process. */
public final class Load extends AbstractStep {
    @Override
    public StepName name() {
        return StepName.LOAD;
    }

    @Override
    void perform(Context context) throws IOException {
        if (context.definition().registers(CatalogKind.SPARK)) {
            context.services().warmUpCatalog();
        }
        new ValidatePartitions().perform(context);
        // One hold of the lock leaves readers only moments between the two.
        context.table().locked(session -> {
            new DropPartitions().perform(context);
            new Write().perform(context);
            return session;
        });
        reconcileCatalogs(context);
    }

    /** One catalog's failure does not keep the other out of date. */
    static void reconcileCatalogs(Context context) {
        TarucaException first = null;
        for (CatalogKind kind : CatalogKind.values()) {
            try {
                new CreateMetadata(kind).perform(context);
            } catch (TarucaException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
