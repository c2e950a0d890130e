package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.Json;
import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.feed.Fault;
import io.taruca.feed.Overview;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.oozie.client.AuthOozieClient;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;

/** Someone who looks after a sandbox's feeds: reads status, and runs the commands that it prints. */
final class Operator {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Path settingsFile;
    private final Properties settings = new Properties();

    Operator(Path settingsFile) throws IOException {
        this.settingsFile = settingsFile;
        settings.load(new StringReader(Files.readString(settingsFile)));
    }

    String setting(String key) {
        return settings.getProperty(key);
    }

    Path settingsFile() {
        return settingsFile;
    }

    OozieClient oozie() {
        return new AuthOozieClient(setting("oozie.url"));
    }

    Location hdfs(String path) throws IOException {
        return new FileSystems(Map.of("dfs.replication", "1")).locate(setting("oozie.nameNode") + path);
    }

    Warehouse.Result taruca(String command, Object... arguments) {
        return Warehouse.command(Stream.concat(Stream.of(command, "--settings", settingsFile), Stream.of(arguments))
                .map(Object::toString)
                .toArray(String[]::new));
    }

    static List<JsonNode> items(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }

    /** The feeds of the tables whose names match, in the order of the report. */
    List<JsonNode> feeds(String tables, Object... options) throws IOException {
        Warehouse.Result status = taruca(
                "status", Stream.concat(Stream.of("--json"), Stream.of(options)).toArray());
        assertThat(status.out()).as(status.err()).isNotEmpty();
        JsonNode report = Json.MAPPER.readTree(status.out());
        assertThat(status.exitCode()).isEqualTo(report.get("needsPerson").asBoolean() ? 1 : 0);
        return items(report.get("feeds")).stream()
                .filter(feed -> feed.get("table").asText().matches(tables))
                .toList();
    }

    List<JsonNode> faultsInFull(String tables, Object... options) throws IOException {
        return feeds(tables, options).stream()
                .flatMap(feed -> items(feed.get("faults")).stream())
                .toList();
    }

    /** Each as "day kind". */
    List<String> faults(String tables, Object... options) throws IOException {
        return faultsInFull(tables, options).stream()
                .map(fault ->
                        (fault.path("day").asText() + " " + fault.get("kind").asText()).trim())
                .toList();
    }

    /** What status will say of a table after so long, if nothing changes. */
    List<Fault> faultsAfter(Duration wait, String table) throws IOException {
        Settings own = new Settings(Config.of(Map.of("oozie.url", setting("oozie.url"))));
        return new Overview(
                        own,
                        message -> {},
                        List.of(),
                        Optional.empty(),
                        Instant.now().plus(wait))
                .read().stream()
                        .filter(feed -> feed.table().equals(table))
                        .flatMap(feed -> feed.faults().stream())
                        .toList();
    }

    /** Runs every command that status prints for these tables, from first to last, and returns them. */
    List<String> cure(String tables) throws Exception {
        List<String> commands = faultsInFull(tables).stream()
                .flatMap(fault -> items(fault.get("commands")).stream())
                .map(JsonNode::asText)
                .toList();
        assertThat(commands).isNotEmpty();
        for (String command : commands) {
            run(command);
        }
        return commands;
    }

    /** A real shell splits the line, and this process runs it. */
    void run(String line) throws Exception {
        Process shell = new ProcessBuilder("bash", "-c", "printf '%s\\0' " + line).start();
        List<String> words =
                new ArrayList<>(List.of(new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0")));
        String program = words.remove(0);
        if (program.equals("hdfs")) {
            assertThat(words.remove(0)).isEqualTo("dfs");
            Configuration hadoop = new Configuration();
            hadoop.set("fs.defaultFS", setting("oozie.nameNode"));
            hadoop.set("dfs.replication", "1");
            assertThat(new FsShell(hadoop).run(words.toArray(String[]::new)))
                    .as(line)
                    .isZero();
        } else if (program.equals("oozie")) {
            Installation.oozie(words.toArray());
        } else {
            assertThat(program).isEqualTo("taruca");
            Warehouse.Result result = Warehouse.command(words.toArray(String[]::new));
            assertThat(result.exitCode()).as("%s%n%s", line, result.err()).isZero();
        }
    }

    List<CoordinatorAction> runs(String coordinator) throws OozieClientException {
        return oozie().getCoordJobInfo(coordinator, null, 1, 1000).getActions();
    }

    /** The first letter of each run's state. */
    String states(String coordinator) throws OozieClientException {
        StringBuilder letters = new StringBuilder();
        runs(coordinator)
                .forEach(run -> letters.append(
                        run.getStatus() == CoordinatorAction.Status.SUBMITTED
                                ? 'R'
                                : run.getStatus().name().charAt(0)));
        return letters.toString();
    }

    void awaitStates(String coordinator, String letters) throws Exception {
        await(() -> states(coordinator), letters);
    }

    <T> void await(Callable<T> actual, T expected) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (long pause = 100; !actual.call().equals(expected) && Instant.now().isBefore(deadline); ) {
            Thread.sleep(pause);
            pause = Math.min(pause + 50, 2000);
        }
        assertThat(actual.call()).as(() -> taruca("status").out()).isEqualTo(expected);
    }
}
