package io.taruca.cli;

import io.taruca.deploy.Oozie;
import io.taruca.deploy.Status;
import java.io.IOException;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Shows recent workflows and coordinators, or one of them, and how to rerun what failed.")
final class StatusCommand extends BaseCommand {
    @Parameters(arity = "0..1", paramLabel = "JOB")
    @Nullable
    String job;

    @Override
    void run() throws IOException {
        Status status = new Status(new Oozie(settings(), log()), log(), out()::println);
        if (job == null) {
            status.showRecent();
        } else {
            status.show(job);
        }
    }
}
