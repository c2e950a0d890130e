package io.taruca.feed;

import static java.util.stream.Collectors.joining;

import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.PropertiesFile;
import io.taruca.deploy.Deployment;
import io.taruca.deploy.JobDefaults;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Spells the commands that cure faults. They name a job's deployed files, so they run from any folder on any machine. */
final class Commands {
    private final List<String> toReachOozie;
    private final String oozieUrl;
    private final JobTables tables;

    /** {@code toReachOozie} are the options with which a command that takes no table finds the server. */
    Commands(List<String> toReachOozie, String oozieUrl, JobTables tables) {
        this.toReachOozie = toReachOozie;
        this.oozieUrl = oozieUrl;
        this.tables = tables;
    }

    static String line(List<?> words) {
        return words.stream().map(word -> quoted(word.toString())).collect(joining(" "));
    }

    private static String quoted(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static List<Object> words(Object... words) {
        return new ArrayList<>(Arrays.asList(words));
    }

    String rerun(String job, Object... options) {
        List<Object> words = words("taruca", "rerun", job);
        words.addAll(Arrays.asList(options));
        words.add("--wait");
        words.addAll(toReachOozie);
        return line(words);
    }

    String kill(String job) {
        return line(words("oozie", "job", "-oozie", oozieUrl, "-kill", job));
    }

    static String touch(String flag) {
        return line(words("hdfs", "dfs", "-touchz", flag));
    }

    String undo(Properties job, String loadId) throws IOException {
        return line(onTable("undo", job, "--load-id", loadId));
    }

    /** Loads {@code inputs} as a job of that feed and day would. */
    String submit(Properties job, Optional<LocalDate> day, List<String> inputs, Object... options) throws IOException {
        List<Object> words = onTable("submit", job, options);
        day.ifPresent(date -> words.addAll(words("--day", date)));
        if (!job.getProperty(Key.FEED.toString(), "").isEmpty()) {
            words.addAll(words("--feed", job.getProperty(Key.FEED.toString())));
        }
        words.add("--wait");
        words.addAll(inputs);
        return line(words);
    }

    /** Repeats the deploy that wrote {@code defaults}. */
    String deploy(Properties job, JobDefaults defaults) throws IOException {
        Properties deployed = new Properties();
        deployed.putAll(job);
        deployed.putAll(defaults.properties());
        return line(onTable("deploy", deployed));
    }

    String schedule(Properties job, Feed feed, LocalDate today) throws IOException {
        List<Object> words = onTable("schedule", job, "--input", feed.input(), "--done-flag", feed.doneFlag());
        feed.after().forEach(flag -> words.addAll(words("--after", flag)));
        if (!feed.name().isEmpty()) {
            words.addAll(words("--feed", feed.name()));
        }
        words.addAll(words("--every", feed.every(), "--time-zone", feed.zone(), "--at", feed.time()));
        words.addAll(words("--from", feed.firstDay()));
        if (feed.hasEnd(today)) {
            words.addAll(words("--until", feed.lastDay()));
        }
        if (!feed.timeout().isZero() && !feed.timeout().isNegative()) {
            words.addAll(words("--timeout", feed.timeout()));
        }
        words.addAll(words("--date-column", feed.dateColumn().orElse("none")));
        if (feed.oneLauncher()) {
            words.add("--one-launcher");
        }
        return line(words);
    }

    private List<Object> onTable(String command, Properties job, Object... options) throws IOException {
        List<Object> words =
                words("taruca", command, "--table", tables.locate(job, "table").uri());
        if (job.containsKey("settings")) {
            words.addAll(words("--settings", tables.locate(job, "settings").uri()));
        }
        overrides(job).forEach((key, value) -> words.add("-D" + key + "=" + value));
        words.addAll(Arrays.asList(options));
        return words;
    }

    /** The job's own keys, and those about Oozie in which it differs from its files. */
    private Map<String, String> overrides(Properties job) throws IOException {
        Map<Key, String> actual = JobDefaults.settingsBehind(job);
        actual.put(Key.OOZIE_URL, oozieUrl);
        actual.put(Key.OOZIE_NAME_NODE, job.getProperty("nameNode", ""));
        String root = FeedLoads.pathOf(StringUtils.removeEnd(
                job.getProperty("tarucaRoot", ""), "/" + Deployment.TABLES + "/" + JobTables.nameIn(job)));
        actual.put(Key.OOZIE_DEPLOY_FOLDER, root);
        Config files = tables.of(job)
                .map(table -> table.settings().config())
                .orElseGet(() -> new Config(PropertiesFile.none(), PropertiesFile.none(), PropertiesFile.none()));
        String usualRoot = Deployment.usualRoot();
        Map<String, String> overrides = new TreeMap<>(JobTable.overrides(job));
        actual.forEach((key, value) -> {
            String usual = key == Key.OOZIE_DEPLOY_FOLDER
                    ? usualRoot
                    : key.defaultValue().orElse("");
            if (!value.equals(files.stated(key).orElse(usual))) {
                overrides.put(key.toString(), value);
            }
        });
        return overrides;
    }
}
