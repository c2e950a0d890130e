package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.definition.Column;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.deploy.Deployment;
import io.taruca.feed.Every;
import io.taruca.feed.Feed;
import io.taruca.feed.ImmutableFeed;
import io.taruca.feed.Scheduler;
import io.taruca.io.FileSystems;
import io.taruca.step.Context;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Starts a coordinator that loads one feed's files, in the place of any that the feed has, and prints its id.")
final class ScheduleCommand extends OozieCommand {
    /** The coordinator's flags begin in this year. */
    private static final int FIRST_YEAR = 1971;

    private static final String DATE = "${YEAR}-${MONTH}-${DAY}";

    @Option(
            names = "--input",
            required = true,
            paramLabel = "PATH",
            description = "The day's file, folder or glob on HDFS, with $${YEAR}, $${MONTH} and $${DAY}, or {day}.")
    String input = "";

    @Option(
            names = "--done-flag",
            paramLabel = "PATH",
            description = "The file to wait for: a path, or a name in the input's dated folder (default: _SUCCESS).")
    String doneFlag = "_SUCCESS";

    @Option(
            names = "--after",
            paramLabel = "FLAG",
            description = "A further file to wait for, such as another table's marker. May be repeated.")
    List<String> after = new ArrayList<>();

    @Option(names = "--every", paramLabel = "PERIOD", description = "day, weekday or month (default: day).")
    Every every = Every.DAY;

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
            description =
                    "The first day; past days are loaded at once (default: where the feed has come to, or else today).")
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
    void run() throws IOException, InterruptedException {
        require(
                feed.matches("[\\w-]*"),
                "--feed is " + Texts.quote(feed) + ".",
                "Use letters, digits, dashes and underscores.");
        require(
                zone.getId().contains("/") || zone.getId().equals("UTC"),
                "Oozie does not take the zone " + zone + ".",
                "Use UTC or a name such as America/Santiago.");
        require(timeout.toMinutes() > 0, "--timeout is under a minute.", "Give a duration such as PT6H.");
        input = input.replace(DefinitionReader.DAY, DATE);
        try (Context context = clusterContext()) {
            require(
                    input.contains(dateVariable()) || context.definition().loadsQueries(),
                    "--input has no " + dateVariable() + ", so every " + period() + " would load the same files.",
                    "Put it in single quotes, so that the shell keeps it.");
            String nameNode = context.settings().config().text(Key.OOZIE_NAME_NODE);
            ImmutableFeed.Builder delivery = ImmutableFeed.builder()
                    .name(feed)
                    .input(input)
                    .doneFlag(flag(
                            "--done-flag",
                            doneFlag.contains("/") ? doneFlag : flagFolder() + "/" + doneFlag,
                            dateVariable(),
                            nameNode))
                    .zone(zone)
                    .time(time)
                    .every(every)
                    .timeout(timeout)
                    .dateColumn(dateColumn(context.definition()))
                    .oneLauncher(oneLauncher);
            // A daily table may well wait for a monthly one.
            after.forEach(flag -> delivery.addAfter(
                    flag("--after", flag, flag.contains("${DAY}") ? "${DAY}" : "${MONTH}", nameNode)));
            LocalDate today = LocalDate.now(zone);
            Scheduler scheduler = new Scheduler(context, feed);
            LocalDate first = from == null ? scheduler.firstDay(every).orElse(today) : from;
            checkDays(first, today);
            delivery.firstDay(first).lastDay(lastDay(first, today));
            Deployment deployment = new Deployment(context.settings(), log());
            out().println(scheduler.schedule(
                    delivery.build(), deployment, lastingJob(deployment, context), overrides()));
        }
    }

    private String dateVariable() {
        return every == Every.MONTH ? "${MONTH}" : "${DAY}";
    }

    private String period() {
        return every == Every.MONTH ? "month" : "day";
    }

    /** A flag as Oozie waits for it. {@code variable} is the part of the date that it must have. */
    private static String flag(String option, String given, String variable, String nameNode) {
        String flag = given.replace(DefinitionReader.DAY, DATE);
        require(
                flag.contains(variable),
                option + " " + flag + " has no " + variable + ", so one flag would start every day.",
                "Give " + option + " a path with the date in it, in single quotes.");
        require(
                flag.startsWith("/") || FileSystems.hasScheme(flag),
                option + " " + flag + " is not an absolute path.",
                "Give a path on HDFS.");
        require(
                !flag.replaceAll("\\$\\{(YEAR|MONTH|DAY)}", "").matches("(?s).*[<>&,#{}\\s].*"),
                "Oozie cannot wait for " + flag + ", a path with a space or one of < > & , # { }.",
                "Give the flag another name, with ${YEAR}, ${MONTH} and ${DAY}, or {day}, for its date.");
        return FileSystems.hasScheme(flag) ? flag : nameNode + flag;
    }

    private LocalDate lastDay(LocalDate first, LocalDate today) {
        return until == null ? Feed.farEnd(first.isAfter(today) ? first : today) : until;
    }

    private void checkDays(LocalDate first, LocalDate today) {
        LocalDate last = lastDay(first, today);
        require(
                !last.isBefore(first),
                "--until is before the first day, " + first + ".",
                "Give a later --until or an earlier --from.");
        require(
                first.getYear() > FIRST_YEAR && !last.isAfter(Feed.farEnd(Feed.farEnd(today))),
                "the days must lie between " + FIRST_YEAR + " and a century from now.",
                "Correct --from or --until. Without --until, the feed has no end.");
        for (LocalDate day = first; !day.isAfter(last) && day.isBefore(first.plusYears(1)); day = day.plusDays(1)) {
            require(
                    !zone.getRules().getValidOffsets(day.atTime(time)).isEmpty(),
                    "the clocks of " + zone + " skip " + time + " on " + day + ".",
                    "Choose another time with --at.");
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
                    .filter(column -> column.type().temporal() && !table.merged() && every != Every.MONTH)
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
