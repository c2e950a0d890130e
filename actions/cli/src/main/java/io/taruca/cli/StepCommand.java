package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.Step;
import io.taruca.step.StepResult;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that act on a load that has been validated. */
@Command
final class StepCommand extends TableCommand {
    private static final Set<StepName> NEED_ID = EnumSet.of(StepName.DROP_PARTITIONS, StepName.WRITE, StepName.UNDO);

    @Option(names = "--load-id", paramLabel = "ID", description = "The load's id. Required to drop, write or undo.")
    @Nullable
    String loadId;

    @Option(names = "--json", description = "Prints the load's state as one JSON object.")
    boolean json;

    private final StepName step;

    StepCommand(StepName step) {
        this.step = step;
    }

    @Override
    void run() throws IOException {
        if (loadId == null && NEED_ID.contains(step)) {
            throw new TarucaException(ErrorCode.USAGE, step + " needs --load-id.", "'taruca history' lists the loads.");
        }
        try (Context context = context(loadId, Collections.emptyList())) {
            StepResult result = Step.named(step).execute(context);
            for (CatalogKind kind : CatalogKind.values()) {
                if (step == StepName.metadata(kind) && !context.definition().registers(kind)) {
                    log().info(step + " is off for this table, so nothing was done.");
                }
            }
            if (json && result.load().isPresent()) {
                out().println(LoadReport.json(
                        result.load().get(), context.journal().pendingChange()));
            }
        }
    }
}
