package io.taruca.step;

import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import java.io.IOException;

/** An operator: one piece of a load that is safe to run again, and that knows nothing of who runs it. */
public interface Step {
    StepName name();

    void execute(Context context) throws IOException;

    static Step named(StepName name) {
        switch (name) {
            case VALIDATE_PARTITIONS:
                return new ValidatePartitions();
            case DROP_PARTITIONS:
                return new DropPartitions();
            case WRITE:
                return new Write();
            case CREATE_METADATA_SPARK:
                return new CreateMetadata(CatalogKind.SPARK);
            case CREATE_METADATA_HIVE:
                return new CreateMetadata(CatalogKind.HIVE);
            case RECOVER:
                return new Recover();
            case UNDO:
                return new Undo();
            default:
                return new Load();
        }
    }
}
