package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import io.taruca.deploy.Coordinators;
import io.taruca.deploy.Deployment;
import io.taruca.deploy.ImmutableFeed;
import io.taruca.deploy.Oozie;
import io.taruca.io.FileSystems;
import io.taruca.step.Context;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Starts a coordinator that loads one feed's files each day, and prints its id.")
final class ScheduleCommand extends OozieCommand {
    private static final int YEARS_AHEAD = 50;

    @Option(
            names = "--input",
            required = true,
            paramLabel = "PATH",
            description = "The day's file, folder or glob on HDFS, with $${YEAR}, $${MONTH} and $${DAY}.")
    String input = "";

    @Option(
            names = "--done-flag",
            paramLabel = "PATH",
            description = "The file to wait for: a path, or a name in the input's dated folder (default: _SUCCESS).")
    String doneFlag = "_SUCCESS";

    @Option(
            names = "--time-zone",
            required = true,
            paramLabel = "ZONE",
            description = "The zone of the business day, such as America/Santiago.")
    ZoneId zone = ZoneOffset.UTC;

    @Option(
            names = "--at",
            paramLabel = "HH:mm",
            description = "The local time from which a day's file is awaited (default: 06:00).")
    LocalTime time = LocalTime.of(6, 0);

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The first day; past days are loaded at once (default: today).")
    @Nullable
    LocalDate from;

    @Option(names = "--until", paramLabel = "DATE", description = "The last day (default: none).")
    @Nullable
    LocalDate until;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "How long a day waits for its flag (default: PT24H).")
    Duration timeout = Duration.ofDays(1);

    @Option(
            names = "--date-column",
            paramLabel = "COLUMN",
            description =
                    "Must hold the day in every row (default: the first partition column of type date; 'none' for no check).")
    @Nullable
    String dateColumn;

    @Option(names = "--feed", paramLabel = "NAME", description = "Tells this coordinator from the table's others.")
    String feed = "";

    @Option(names = "--one-launcher", description = "Runs the five steps in one launcher.")
    boolean oneLauncher;

    @Override
    void run() throws IOException {
        LocalDate first = from == null ? LocalDate.now(zone) : from;
        LocalDate last = until == null ? first.plusYears(YEARS_AHEAD) : until;
        require(!last.isBefore(first), "--until is before --from.", "Swap them.");
        require(
                feed.matches("[\\w-]*"),
                "--feed is " + Texts.quote(feed) + ".",
                "Use letters, digits, dashes and underscores.");
        require(
                zone.getId().contains("/") || zone.getId().equals("UTC"),
                "Oozie does not take the zone " + zone + ".",
                "Use UTC or a name such as America/Santiago.");
        require(timeout.toMinutes() > 0, "--timeout is under a minute.", "Give a duration such as PT6H.");
        require(
                input.contains("${DAY}"),
                "--input has no ${DAY}, so every day would load the same files.",
                "Put it in single quotes, so that the shell keeps it.");
        String flag = doneFlag.contains("/") ? doneFlag : flagFolder() + "/" + doneFlag;
        require(
                flag.contains("${DAY}"),
                "the done-flag " + flag + " has no ${DAY}, so one day's would start every day.",
                "Name it with --done-flag.");
        require(
                !flag.matches("(?s).*[<>&,#].*"),
                "Oozie cannot wait for a path with < > & , or #.",
                "Give the done-flag another name.");
        try (Context context = clusterContext()) {
            Coordinators coordinators = new Coordinators(new Oozie(context.settings(), log()));
            Deployment deployment = new Deployment(context.settings(), log());
            String nameNode = context.settings().config().text(Key.OOZIE_NAME_NODE);
            Coordinators.Feed delivery = ImmutableFeed.builder()
                    .name(feed)
                    .input(input)
                    .doneFlag(FileSystems.hasScheme(flag) ? flag : nameNode + flag)
                    .zone(zone)
                    .time(time)
                    .firstDay(first)
                    .lastDay(last)
                    .timeout(timeout)
                    .dateColumn(dateColumn(context.definition()))
                    .oneLauncher(oneLauncher)
                    .build();
            out().println(coordinators.start(lastingJob(deployment, context), delivery));
        }
    }

    /** The input itself, unless its last name has a dot or a wildcard and so is no folder. */
    private String flagFolder() {
        require(
                input.startsWith("/") || FileSystems.hasScheme(input),
                "--input is not an absolute path.",
                "Give a path on HDFS.");
        return input.replaceFirst("/[^/]*[.*?][^/]*$", "").replaceFirst("/$", "");
    }

    private Optional<String> dateColumn(TableDefinition table) {
        if (dateColumn == null) {
            return table.partitionColumns().stream()
                    .filter(column -> column.type().temporal() && !table.merged())
                    .map(Column::name)
                    .findFirst();
        }
        String name = Texts.lower(dateColumn);
        require(
                name.equals("none") || table.inputSchema().names().contains(name),
                table.qualifiedName() + " has no column " + name + ".",
                "Correct --date-column.");
        return Optional.of(name).filter(column -> !column.equals("none"));
    }

    private static void require(boolean holds, String problem, String advice) {
        if (!holds) {
            throw new TarucaException(ErrorCode.USAGE, problem, advice);
        }
    }
}
