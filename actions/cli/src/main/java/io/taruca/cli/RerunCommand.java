package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Settings;
import io.taruca.deploy.Oozie;
import io.taruca.deploy.Workflows;
import io.taruca.feed.DayRerun;
import io.taruca.feed.Status;
import io.taruca.journal.StepName;
import java.io.IOException;
import java.time.LocalDate;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Reruns a workflow's failed steps, one named step, or a coordinator's day.")
final class RerunCommand extends BaseCommand {
    @Parameters(paramLabel = "JOB")
    String job = "";

    @Option(
            names = "--step",
            paramLabel = "STEP",
            description = "Runs only this step of the workflow's load; 'load' is all five.")
    @Nullable
    String step;

    @Option(names = "--day", paramLabel = "DATE", description = "The coordinator's local day.")
    @Nullable
    LocalDate day;

    @Option(names = "--wait", description = "Shows each node as it runs, and ends as the workflow does.")
    boolean await;

    @Override
    void run() throws IOException, InterruptedException {
        boolean coordinator = Status.isCoordinator(job);
        if (coordinator != (day != null)
                || (coordinator
                        && (step != null
                                || !definitions.stream()
                                        .allMatch(key -> key.matches("(?s)(oozie\\.|environment=).*"))))) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "a coordinator takes --day, and no --step or table's key; a workflow takes no --day.",
                    "'taruca status " + job + "' shows each day's workflow, which can be rerun with other options.");
        }
        Settings settings = settings();
        Oozie oozie = new Oozie(settings, log());
        if (day != null) {
            DayRerun rerun = new DayRerun(oozie, settings, log(), job, day);
            String id = print(rerun.start());
            if (await) {
                rerun.await(id);
            }
            return;
        }
        Workflows workflows = new Workflows(oozie, log());
        String id = job;
        if (step != null) {
            id = workflows.rerunStep(job, StepName.parse(step), overrides());
        } else {
            workflows.rerun(job, overrides());
        }
        print(id);
        if (await) {
            workflows.await(id);
        }
    }

    private String print(String id) {
        out().println(id);
        out().flush();
        return id;
    }
}
