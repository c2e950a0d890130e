package io.taruca.feed;

import io.taruca.common.Log;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.PropertiesFile;
import io.taruca.config.Settings;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.oozie.JobOverrides;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;

/** The table that a job loads, as the job's launchers see it. */
final class JobTable {
    private final Settings settings;
    private final TableDefinition definition;
    private final Location location;
    private final LoadHistory history;

    /** {@code fileSystems} gives them for a default file system. */
    JobTable(Properties job, Function<String, FileSystems> fileSystems, Log log) throws IOException {
        String nameNode = job.getProperty("nameNode", "");
        FileSystems cluster = fileSystems.apply(nameNode);
        String settingsFile = job.getProperty("settings", "");
        PropertiesFile general = settingsFile.isEmpty()
                ? PropertiesFile.none()
                : PropertiesFile.read(cluster.locateOnCluster(settingsFile));
        PropertiesFile table = PropertiesFile.read(cluster.locateOnCluster(job.getProperty("table", "")));
        Config config = new Config(general, table, PropertiesFile.of("job properties", overrides(job)));
        settings = new Settings(config);
        definition = DefinitionReader.read(settings);
        config.check();
        location = fileSystems
                .apply(config.stated("hadoop.fs.defaultFS").orElse(nameNode))
                .locateOnCluster(definition.location());
        history = new LoadHistory(new Journal(location), definition, log);
    }

    /** The keys that a job sets, without those that are about one day or feed. */
    static Map<String, String> overrides(Properties job) throws IOException {
        Map<String, String> overrides = JobOverrides.of(job);
        for (Key key : Arrays.asList(Key.BUSINESS_DATE, Key.FEED, Key.EXPECTED_COLUMN, Key.EXPECTED_VALUE)) {
            overrides.remove(key.toString());
        }
        return overrides;
    }

    Settings settings() {
        return settings;
    }

    TableDefinition definition() {
        return definition;
    }

    Location location() {
        return location;
    }

    LoadHistory history() {
        return history;
    }

    /** Whether it refuses a day after a later one. */
    boolean wantsDaysInOrder() {
        return definition.merged() && !definition.merge().takesEarlierDays(definition) && !settings.force();
    }
}
