package io.taruca.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.ErrorCode;
import io.taruca.common.Libraries;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.engine.Host;
import io.taruca.journal.JournalJson;
import io.taruca.journal.StepName;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.NullPrintStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
        name = "taruca",
        description = "Loads files into partitioned external tables.",
        versionProvider = Taruca.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "  sandbox                In a checkout, runs a cluster on loopback.",
            "",
            "Exit codes: 0 done, 1 a system failed, 2 wrong usage or configuration, 3 data refused."
        })
public final class Taruca {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Shows Taruca's version.")
    boolean version;

    /** Reads the file in which the build wrote its version. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            return new String[] {
                "taruca "
                        + IOUtils.resourceToString("/io/taruca/cli/version.txt", UTF_8)
                                .trim()
            };
        }
    }

    final Host host;

    Taruca(Host host) {
        this.host = host;
    }

    public static void main(String[] args) {
        JournalJson.prepare();
        // Looking for Groovy, as for anything that is not there, opens every jar.
        System.setProperty("picocli.disable.closures", "true");
        boolean verbose = Arrays.asList(args).contains("--verbose");
        if (verbose) {
            Libraries.logAt("info");
        } else {
            Libraries.silence();
        }
        PrintStream standardError = System.err;
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, UTF_8)));
        PrintWriter err = new PrintWriter(new OutputStreamWriter(standardError, UTF_8));
        // What libraries print is their log, and must not get into results.
        System.setErr(verbose ? standardError : NullPrintStream.INSTANCE);
        System.setOut(System.err);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            standardError.println(Log.WARNING + thread.getName() + " ended with "
                    + TarucaException.from(failure).firstLine());
            if (verbose) {
                failure.printStackTrace(standardError);
            }
        });
        System.exit(run(args, out, err, Host.local().owningProcess()));
    }

    /** Runs a command in a process that belongs to the caller. Returns the exit code. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        return run(args, out, err, Host.local());
    }

    static int run(String[] args, PrintWriter out, PrintWriter err, Host host) {
        CommandLine line = new CommandLine(new Taruca(host));
        Map<String, Supplier<Object>> commands = commands();
        // Reading a command's annotations takes time, so only the one that runs is read.
        boolean named = args.length > 0 && commands.containsKey(args[0]);
        commands.forEach((name, command) -> {
            if (!named || name.equals(args[0])) {
                line.addSubcommand(name, command.get());
            }
        });
        line.setOut(out).setErr(err).setExpandAtFiles(false).setParameterExceptionHandler((problem, given) -> {
            String command = problem.getCommandLine().getCommandSpec().qualifiedName();
            err.println(new TarucaException(
                            ErrorCode.USAGE, String.valueOf(problem.getMessage()), "See '" + command + " --help'.")
                    .getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(problem, err);
            return ErrorCode.Kind.USER.exitCode();
        });
        try {
            return line.execute(args.length == 0 ? new String[] {"--help"} : args);
        } finally {
            out.flush();
            err.flush();
        }
    }

    public static Map<String, Supplier<Object>> commands() {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("load", () -> described(new LoadCommand(StepName.LOAD), "Runs all five steps."));
        commands.put(
                "validate-partitions",
                () -> described(
                        new LoadCommand(StepName.VALIDATE_PARTITIONS), "Checks the input and stages its data files."));
        commands.put(
                "drop-partitions",
                () -> described(
                        new StepCommand(StepName.DROP_PARTITIONS), "Moves the partitions that a load replaces aside."));
        commands.put(
                "write",
                () -> described(new StepCommand(StepName.WRITE), "Moves a load's staged files into the table."));
        commands.put(
                "create-metadata-spark",
                () -> described(
                        new StepCommand(StepName.CREATE_METADATA_SPARK),
                        "Brings Spark's catalog in line with the table."));
        commands.put(
                "create-metadata-hive",
                () -> described(
                        new StepCommand(StepName.CREATE_METADATA_HIVE),
                        "Brings Hive's catalog in line with the table."));
        commands.put(
                "plan", () -> described(new LoadCommand(null), "Shows what a load would do, and changes nothing."));
        commands.put("history", HistoryCommand::new);
        commands.put("undo", () -> described(new StepCommand(StepName.UNDO), "Takes a load back."));
        commands.put("recover", () -> described(new StepCommand(StepName.RECOVER), "Finishes an interrupted load."));
        commands.put("delete", MaintenanceCommand.DeleteCommand::new);
        commands.put("compact", MaintenanceCommand.CompactCommand::new);
        commands.put("alter", MaintenanceCommand.AlterCommand::new);
        commands.put("query", QueryCommand::new);
        commands.put("init", InitCommand::new);
        commands.put("check", CheckCommand::new);
        commands.put("deploy", DeployCommand::new);
        commands.put("submit", SubmitCommand::new);
        commands.put("schedule", ScheduleCommand::new);
        commands.put("unschedule", UnscheduleCommand::new);
        commands.put("status", StatusCommand::new);
        commands.put("rerun", RerunCommand::new);
        return commands;
    }

    private static CommandSpec described(Object command, String description) {
        CommandSpec spec = CommandSpec.forAnnotatedObject(command);
        spec.usageMessage().description(description);
        return spec;
    }
}
