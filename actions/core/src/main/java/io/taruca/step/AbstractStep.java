package io.taruca.step;

import io.taruca.common.TarucaException;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a step's work into its result, or into an error with a code. */
abstract class AbstractStep implements Step {
    /** The steps that report a load which they did not store as skipped. */
    private static final Set<StepName> STORING =
            EnumSet.of(StepName.VALIDATE_PARTITIONS, StepName.WRITE, StepName.LOAD);

    /** The work alone, for a step that is part of another. */
    abstract void perform(Context context) throws IOException;

    @Override
    public final StepResult execute(Context context) {
        List<Long> before;
        try {
            before = context.published();
            perform(context);
        } catch (IOException e) {
            throw TarucaException.from(e);
        }
        try {
            Optional<LoadRecord> load = STORING.contains(name())
                    ? Optional.of(context.outcome(before))
                    : context.journal().record(context.loadId());
            return ImmutableStepResult.of(load, context.warnings());
        } catch (IOException e) {
            throw TarucaException.from(e)
                    .withEffect("The step has done its work, but could not read the load's record.");
        }
    }
}
