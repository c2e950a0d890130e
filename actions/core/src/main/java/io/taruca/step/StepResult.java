package io.taruca.step;

import io.taruca.common.ValueStyle;
import io.taruca.journal.Counts;
import io.taruca.journal.LoadRecord;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** What a step that succeeded has to report. */
@Value.Immutable(builder = false)
@ValueStyle
public abstract class StepResult {
    /** The load as this run leaves it. Empty if the run had none, as a recovery or a metadata step on its own. */
    @Value.Parameter
    public abstract Optional<LoadRecord> load();

    /** What the run has warned of, without any row's values. */
    @Value.Parameter
    public abstract Set<String> warnings();

    /** Where the load's rows went. All are zero if this run found them in the table already. */
    public Counts counts() {
        return load().map(LoadRecord::counts).orElse(Counts.none());
    }
}
