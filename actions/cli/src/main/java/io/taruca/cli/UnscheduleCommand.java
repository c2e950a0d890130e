package io.taruca.cli;

import io.taruca.feed.Scheduler;
import io.taruca.step.Context;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Stops a feed's coordinator once its running load has ended, and prints its id.")
final class UnscheduleCommand extends OozieCommand {
    @Option(names = "--feed", paramLabel = "NAME", description = "The name that the feed was scheduled with.")
    String feed = "";

    @Override
    void run() throws IOException, InterruptedException {
        try (Context context = clusterContext()) {
            new Scheduler(context, feed).unschedule().forEach(out()::println);
        }
    }
}
