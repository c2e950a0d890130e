package io.taruca.bench;

import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.step.ImmutableRequest;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** A running sandbox. */
record Playground(Run run) {
    /** Begins the name of each table that this command makes there. */
    String prefix() {
        return run.shared().getFileName().toString().replace("run-", "r");
    }

    Path work() {
        return run.work();
    }

    private Path settingsFile() {
        return run.options().settings.toAbsolutePath();
    }

    String setting(String key) throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader(Files.readString(settingsFile())));
        return settings.getProperty(key, "");
    }

    Location locate(String uri) throws IOException {
        return new FileSystems(Map.of("dfs.replication", "1")).locate(uri);
    }

    Location hdfs(String path) throws IOException {
        return locate(setting("oozie.nameNode") + path);
    }

    /** Returns what it printed. */
    String taruca(Object... arguments) throws IOException, InterruptedException {
        return run.execute(Command.taruca(Stream.concat(Stream.of(arguments), Stream.of("--settings", settingsFile()))
                .toArray()));
    }

    /** For work inside this process. */
    ImmutableRequest.Builder request(Path table, Map<String, String> overrides) throws IOException {
        Config config = new Config(
                PropertiesFile.read(locate(settingsFile().toString())),
                PropertiesFile.read(locate(table.toString())),
                PropertiesFile.of("-D", overrides));
        return ImmutableRequest.builder().config(config).log(message -> {});
    }
}
