package io.taruca.cli;

import io.taruca.common.TarucaException;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.Step;
import io.taruca.step.StepResult;
import java.time.Instant;
import java.util.Collections;
import java.util.Set;
import javax.annotation.Nullable;
import picocli.CommandLine.Option;

/** A command that a scheduler can run: it reports its outcome as JSON, also when it fails. */
abstract class ReportingCommand extends TableCommand {
    @Option(names = "--json", description = "Prints the result, or the error, as one JSON object.")
    boolean json;

    @Option(names = "--hide-values", description = "Prints [value] in place of a row's value, for a scheduler's log.")
    boolean hideValues;

    private @Nullable LoadRecord published;
    private Set<String> warnings = Collections.emptySet();

    abstract @Nullable String loadId();

    @Override
    final boolean showsValues() {
        return !hideValues;
    }

    final StepResult execute(StepName step, Context context) {
        try {
            return Step.named(step).execute(context);
        } catch (TarucaException e) {
            warnings = context.warnings();
            published = LoadReport.publishedDespite(e, context);
            throw e;
        }
    }

    @Override
    final void failed(TarucaException failure) {
        if (json) {
            String id = loadId();
            LoadRecord load = published != null
                    ? published
                    : LoadRecord.start(id == null ? "" : id, "", Instant.EPOCH)
                            .edit()
                            .withWarnings(warnings);
            out().println(LoadReport.json(load, failure));
        }
    }
}
