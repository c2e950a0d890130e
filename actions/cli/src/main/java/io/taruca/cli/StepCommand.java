package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.journal.Change;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.StepResult;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that act on a load that has been validated. */
@Command
final class StepCommand extends ReportingCommand {
    private static final Set<StepName> NEED_ID = EnumSet.of(StepName.DROP_PARTITIONS, StepName.WRITE, StepName.UNDO);

    @Option(names = "--load-id", paramLabel = "ID", description = "The load's id. Required to drop, write or undo.")
    @Nullable
    String loadId;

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
            List<Long> before = context.published();
            StepResult result = execute(step, context);
            boolean off = Arrays.stream(CatalogKind.values())
                    .anyMatch(kind -> step == StepName.metadata(kind)
                            && !context.definition().registers(kind));
            if (off) {
                log().info(step + " is off for this table, so nothing was done.");
            }
            if (json) {
                Optional<Change> pending = context.journal().pendingChange();
                String status = off
                        ? "off"
                        : result.load()
                                        .map(load -> foundWork(load, before, pending))
                                        .orElse(true)
                                ? "done"
                                : "skipped";
                out().println(LoadReport.json(status, result, pending));
            }
        }
    }

    /** {@code before} are the changes that the load had published when the step began. */
    private boolean foundWork(LoadRecord load, List<Long> before, Optional<Change> pending) {
        switch (step) {
            case DROP_PARTITIONS:
                return pending.filter(change -> change.loadId().equals(load.loadId()) && change.dropsSomething())
                        .isPresent();
            case WRITE:
                return !load.sequences().equals(before) && !load.status().equals("skipped");
            case UNDO:
                return !load.sequences().equals(before);
            default:
                return true;
        }
    }

    @Override
    @Nullable
    String loadId() {
        return loadId;
    }
}
