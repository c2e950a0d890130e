package io.taruca.cli;

import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.Preview;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code load}, {@code validate-partitions} and {@code plan}: the commands that read input. */
@Command
final class LoadCommand extends ReportingCommand {
    @Option(names = "--load-id", paramLabel = "ID", description = "The load's id (default: a new one).")
    @Nullable
    String loadId;

    @CommandLine.Mixin
    LoadOptions options = new LoadOptions();

    @Parameters(arity = "1..*", paramLabel = "INPUT", description = "Files, folders or globs.")
    List<String> inputs = new ArrayList<>();

    private final @Nullable StepName step;

    /** Without a step, it only plans. */
    LoadCommand(@Nullable StepName step) {
        this.step = step;
    }

    @Override
    Map<String, String> overrides() {
        return options.addTo(super.overrides());
    }

    @Override
    void run() throws IOException {
        try (Context context = context(loadId, inputs)) {
            loadId = context.loadId();
            LoadRecord result = step == null
                    ? Preview.of(context)
                    : execute(step, context).load().orElseThrow(IllegalStateException::new);
            if (json) {
                out().println(LoadReport.json(result, Optional.empty()));
            } else {
                LoadReport.print(result, context.definition(), out());
            }
        }
    }

    @Override
    @Nullable
    String loadId() {
        return loadId;
    }
}
