package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.deploy.Deployment;
import io.taruca.deploy.Oozie;
import io.taruca.deploy.Workflows;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import javax.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Starts a load in Oozie, and prints the workflow's id.")
final class SubmitCommand extends OozieCommand {
    @Option(names = "--wait", description = "Shows each node as it runs, and ends as the load does.")
    boolean await;

    @Option(names = "--step", paramLabel = "STEP", description = "Runs one step in one launcher; 'load' is all five.")
    @Nullable
    String step;

    @Option(names = "--load-id", paramLabel = "ID", description = "The load's id (default: the workflow's).")
    @Nullable
    String loadId;

    @CommandLine.Mixin
    LoadOptions options = new LoadOptions();

    @Parameters(paramLabel = "INPUT", description = "Hadoop URIs, or local files, which are uploaded.")
    List<String> inputs = new ArrayList<>();

    @Override
    Map<String, String> overrides() {
        return options.addTo(super.overrides());
    }

    @Override
    void run() throws IOException, InterruptedException {
        Optional<StepName> only = Optional.ofNullable(step).map(StepName::parse);
        if (inputs.isEmpty()
                && only.map(name -> name == StepName.LOAD || name == StepName.VALIDATE_PARTITIONS)
                        .orElse(true)) {
            throw new TarucaException(ErrorCode.USAGE, "no input is given.", "Name a file, a folder or a glob.");
        }
        try (Context context = clusterContext()) {
            Workflows workflows = new Workflows(new Oozie(context.settings(), log()), log());
            Deployment deployment = new Deployment(context.settings(), log());
            Properties job = job(deployment, context);
            deployment
                    .uploads()
                    .addTo(job, inputs, context.definition(), context.settings().retention());
            if (loadId != null) {
                job.setProperty("loadId", loadId);
            }
            List<Long> before = loadId == null
                    ? Collections.emptyList()
                    : context.forLoad(loadId).published();
            String id = workflows.start(job, only);
            out().println(id);
            out().flush();
            if (await) {
                workflows.await(id);
                if (!inputs.isEmpty()) {
                    LoadRecord load =
                            context.forLoad(loadId == null ? id : loadId).outcome(before);
                    load.warnings().forEach(log()::warn);
                    LoadReport.print(load, context.definition(), out());
                }
            }
        }
    }
}
