package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.deploy.Oozie;
import io.taruca.feed.FeedStatus;
import io.taruca.feed.Overview;
import io.taruca.feed.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Shows every feed's last load, and what failed, is late or timed out, with its cure.",
        footer = "%nExits with 1 if anything needs a person.")
final class StatusCommand extends BaseCommand implements CommandLine.IExitCodeGenerator {
    @Parameters(
            arity = "0..1",
            paramLabel = "JOB",
            description = "Shows only this workflow's nodes or coordinator's days.")
    @Nullable
    String job;

    @Option(
            names = "--since",
            paramLabel = "DURATION",
            description = "Leaves out what failed or timed out longer ago, such as PT12H or P7D.")
    @Nullable
    Duration since;

    @Option(names = "--json", description = "Prints the feeds as one JSON object.")
    boolean json;

    private boolean needsPerson;

    @Override
    void run() throws IOException {
        if (job != null && (json || since != null)) {
            throw new TarucaException(
                    ErrorCode.USAGE, "--since and --json are about all feeds.", "Leave out either them or the job.");
        }
        if (since != null && since.isNegative()) {
            throw new TarucaException(ErrorCode.USAGE, "--since is negative.", "Give a duration such as PT12H.");
        }
        Settings settings = settings();
        if (job != null) {
            new Status(new Oozie(settings, log()), log(), out()::println).show(job);
            return;
        }
        List<FeedStatus> feeds =
                new Overview(settings, log(), toReachOozie(settings), Optional.ofNullable(since), Instant.now()).read();
        needsPerson = StatusReport.needsPerson(feeds);
        if (json) {
            out().println(StatusReport.json(feeds));
        } else {
            StatusReport.print(feeds, out());
        }
    }

    /** Other keys stay behind, as a rerun would give them to the load. */
    private List<String> toReachOozie(Settings settings) {
        List<String> options = new ArrayList<>();
        if (settingsFile != null) {
            options.addAll(Arrays.asList("--settings", settingsFile));
        }
        if (overrides().keySet().stream()
                .anyMatch(key -> key.endsWith(Key.OOZIE_URL.toString()) || key.equals(Key.ENVIRONMENT.toString()))) {
            options.add("-D" + Key.OOZIE_URL + "=" + settings.config().text(Key.OOZIE_URL));
        }
        return options;
    }

    @Override
    public int getExitCode() {
        return needsPerson ? 1 : 0;
    }
}
