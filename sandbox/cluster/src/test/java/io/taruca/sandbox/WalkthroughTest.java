package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/walkthrough.md as its reader would. A block after "Save this as `NAME`:" is written to that file. In a
 * {@code console} block, each line that begins with "$ " is run, and must print the lines beneath it. The {@code sh}
 * blocks make the reader's folder and start the sandbox, which the test does in its own way.
 */
class WalkthroughTest {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)(?:Save\\sthis\\sas\\s`([^`]+)`:\n\n)?^```(\\w+)\n(.*?)^```$");
    private static final Pattern COMMAND_AND_OUTPUT = Pattern.compile("(?ms)^\\$ (.*?)(?<!\\\\)\n(.*?)(?=^\\$ |\\z)");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|[^\\s\\\\]+");
    private static final Pattern COORDINATOR_ID = Pattern.compile("\\d{7}-\\d{15}-oozie-\\S+-C");
    private static final String READERS_FOLDER = "/tmp/shop";
    private static final String METASTORE = "spark.hadoop.hive.metastore.uris";
    private static final Duration TIME_TO_LOAD_A_DAY = Duration.ofMinutes(3);

    @TempDir
    Path dir;

    /** The commands that change the reader's shell. Each new shell runs them again. */
    private final StringBuilder shellState = new StringBuilder();

    private int exitCode;
    private String coordinator = "";

    @BeforeEach
    void useTheSharedSandbox() throws IOException {
        Path copy = Files.createDirectory(dir.resolve(".sandbox"));
        for (String name : List.of("sandbox.properties", "sandbox.env")) {
            Files.copy(Cluster.SANDBOX.settingsFile().resolveSibling(name), copy.resolve(name));
        }
        // So that schedule prints the same whether or not another test has uploaded the jars.
        Cluster.table(dir, Warehouse.sales()).run("deploy").succeeded();
    }

    @AfterEach
    void killTheCoordinator() throws Exception {
        if (!coordinator.isEmpty()) {
            Cluster.oozie().kill(coordinator);
        }
    }

    @Test
    void everyCommandPrintsWhatThePageShows() throws Exception {
        String page = Files.readString(Warehouse.HOME.resolve("docs/walkthrough.md"));
        int commands = 0;
        for (MatchResult block : BLOCK.matcher(page).results().toList()) {
            if (block.group(1) != null) {
                Files.writeString(dir.resolve(block.group(1)), block.group(3));
            } else if (block.group(3).startsWith("bin/taruca sandbox")) {
                forgetTheLocalTables();
            } else if (block.group(2).equals("console")) {
                for (MatchResult step :
                        COMMAND_AND_OUTPUT.matcher(block.group(3)).results().toList()) {
                    check(step.group(1), masked(step.group(2)));
                    commands++;
                }
            }
        }
        assertThat(commands)
                .as("commands that ran")
                .isPositive()
                .isEqualTo(page.lines().filter(line -> line.startsWith("$ ")).count());
    }

    private void check(String command, String expected) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(TIME_TO_LOAD_A_DAY);
        String printed = masked(run(command));
        while (command.startsWith("taruca status")
                && !printed.equals(expected)
                && Instant.now().isBefore(deadline)) {
            Thread.sleep(200);
            printed = masked(run(command));
        }
        assertThat(printed).as(command).isEqualTo(expected);
    }

    /** Returns what a terminal would show. */
    private String run(String command) throws IOException, InterruptedException {
        return command.startsWith("taruca ") ? runInThisProcess(command) : runInBash(command);
    }

    /** This process has another working folder than the reader's, so it is given whole paths. */
    private String runInThisProcess(String command) throws IOException {
        List<String> arguments = new ArrayList<>();
        for (MatchResult match : WORD.matcher(command).results().skip(1).toList()) {
            String word = Objects.requireNonNullElse(
                    match.group(1), Objects.requireNonNullElse(match.group(2), match.group()));
            if (COORDINATOR_ID.matcher(word).matches()) {
                arguments.add(coordinator);
            } else {
                arguments.add(
                        Files.exists(dir.resolve(word)) ? dir.resolve(word).toString() : word);
            }
        }
        if (!arguments.contains("--settings")) {
            arguments.addAll(localOptions());
        }
        Warehouse.Result result = Warehouse.command(arguments.toArray(String[]::new));
        exitCode = result.exitCode();
        COORDINATOR_ID.matcher(result.out()).results().findFirst().ifPresent(id -> coordinator = id.group());
        return result.err() + result.out();
    }

    /** The sandbox's metastore stands in for the reader's Derby catalog, which takes seconds to open for each command. */
    private List<String> localOptions() throws IOException {
        return List.of(
                "-Dwarehouse=" + dir.resolve("warehouse"),
                "-D" + METASTORE + "=" + Cluster.settings().getProperty(METASTORE));
    }

    /** The reader's sandbox does not know the tables that were made without it. */
    private void forgetTheLocalTables() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("query", "DROP DATABASE shop CASCADE"));
        arguments.addAll(localOptions());
        Warehouse.command(arguments.toArray(String[]::new)).succeeded();
    }

    private String runInBash(String command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", shellState + "(exit " + exitCode + ")\n" + command)
                .directory(dir.toFile())
                .redirectErrorStream(true);
        builder.environment().put("TARUCA", Warehouse.HOME.toString());
        builder.environment()
                .merge("PATH", System.getProperty("java.home") + "/bin", (path, java) -> java + ":" + path);
        // Java would announce it in the output.
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process bash = builder.start();
        String printed = new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        exitCode = bash.waitFor();
        assertThat(exitCode).as("%s%n%s", command, printed).isZero();
        if (command.startsWith("source ") || command.contains("() {")) {
            shellState.append(command).append('\n');
        }
        return printed;
    }

    /** Hides what differs between runs: the folder, ids, times, the port of HDFS, and the user with its padding. */
    private String masked(String output) {
        return output.replace(dir.toString(), READERS_FOLDER)
                .replaceAll("\\d{8}-\\d{6}-\\p{XDigit}{8}", "<load id>")
                .replaceAll("\\d{7}-\\d{15}-oozie-\\S+-([CW])", "<job id>-$1")
                .replaceAll("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d  \\S+ +", "<time> <user> ")
                .replaceAll("USER +", "USER ")
                .replaceAll("localhost:\\d+", "localhost:<port>")
                .replaceAll("/user/[^/]+/", "/user/<user>/");
    }
}
