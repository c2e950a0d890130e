package io.taruca.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.io.Location;
import io.taruca.step.Context;
import io.taruca.step.Preflight;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.util.VersionUtil;

/**
 * What a deploy leaves beside a table's workflows, for the jobs that do not say otherwise. Oozie reads it whenever it
 * starts a workflow, so a running coordinator follows each deploy.
 */
public final class JobDefaults {
    static final String FILE = "config-default.xml";
    static final List<String> EVERY_STEP = Arrays.asList("sparkInEveryStep", "tokensInEveryStep");

    private static final String RELEASE = "deployedRelease";
    private static final String FIRST_RELEASE = "0.1.0";
    private static final String JAVA_HOME = "JAVA_HOME=";
    private static final Map<Key, String> LAUNCHER = new EnumMap<>(Key.class);
    /** Noted only so that the deploy can be repeated. */
    private static final Map<Key, String> NOTED = new EnumMap<>(Key.class);

    static {
        LAUNCHER.put(Key.OOZIE_RESOURCE_MANAGER, "resourceManager");
        LAUNCHER.put(Key.OOZIE_QUEUE, "queue");
        LAUNCHER.put(Key.OOZIE_LAUNCHER_MEMORY, "launcherMemory");
        LAUNCHER.put(Key.OOZIE_JAVA_HOME, "launcherEnv");
        NOTED.put(Key.OOZIE_SPARK_JARS, "deployedSparkFolder");
        NOTED.put(Key.OOZIE_CREDENTIALS, "deployedTypes");
    }

    private final Properties deployed;

    private JobDefaults(Properties deployed) {
        this.deployed = deployed;
    }

    /** The job properties that follow from a table's definition and settings. */
    static Map<String, String> needs(Context context) throws IOException {
        Map<String, String> needs = values(LAUNCHER, context.settings().config());
        needs.put("sparkInEveryStep", String.valueOf(Preflight.needsSpark(context)));
        needs.put("tokensInEveryStep", String.valueOf(Preflight.needsServers(context)));
        needs.put(HdfsServers.JOB_PROPERTY, HdfsServers.of(context));
        return needs;
    }

    /** What a deploy writes. */
    static Map<String, String> of(Context context) throws IOException {
        Map<String, String> defaults = needs(context);
        defaults.putAll(values(NOTED, context.settings().config()));
        defaults.put(RELEASE, ownRelease());
        return defaults;
    }

    private static Map<String, String> values(Map<Key, String> names, Config config) {
        Map<String, String> values = new TreeMap<>();
        names.forEach((key, name) -> {
            if (config.stated(key).isPresent() || key.defaultValue().isPresent()) {
                values.put(name, (key == Key.OOZIE_JAVA_HOME ? JAVA_HOME : "") + config.text(key));
            }
        });
        return values;
    }

    /** The settings that job properties were made from. */
    public static Map<Key, String> settingsBehind(Properties job) {
        Map<Key, String> settings = new EnumMap<>(LAUNCHER);
        settings.putAll(NOTED);
        settings.replaceAll((key, name) -> key == Key.OOZIE_JAVA_HOME
                ? StringUtils.substringAfter(job.getProperty(name, ""), JAVA_HOME)
                : job.getProperty(name, ""));
        settings.values().removeIf(String::isEmpty);
        return settings;
    }

    public static JobDefaults read(Location tarucaRoot) throws IOException {
        try {
            return new JobDefaults(Workflows.properties(
                    tarucaRoot.child("workflows/load/" + FILE).readText()));
        } catch (FileNotFoundException e) {
            return new JobDefaults(new Properties());
        }
    }

    /** Takes out of a coordinator's properties what its workflows should get from the latest deploy. Its own options stay. */
    public void leaveToDeploys(Properties job, Map<String, String> overrides) {
        LAUNCHER.forEach((key, name) -> {
            if (!overrides.containsKey(key.toString())) {
                job.remove(name, deployed.getProperty(name, ""));
            }
        });
        EVERY_STEP.forEach(name -> job.remove(name, "false"));
        // With keys of its own, it may need more than a later deploy knows of.
        if (overrides.keySet().stream().allMatch(key -> key.startsWith("oozie."))) {
            deployed.stringPropertyNames().stream()
                    .filter(name -> !LAUNCHER.containsValue(name))
                    .forEach(name -> job.remove(name, deployed.getProperty(name)));
        }
    }

    /** Those of {@link #EVERY_STEP} that the table needs now, and that a job turns off. */
    public Optional<String> turnedOffBy(Properties job) {
        return EVERY_STEP.stream()
                .filter(name -> "true".equals(deployed.getProperty(name)) && "false".equals(job.getProperty(name)))
                .findFirst();
    }

    public Properties properties() {
        return deployed;
    }

    public boolean exist() {
        return !deployed.isEmpty();
    }

    /** The first release noted none, and its workflows were shared by all tables. */
    public boolean noteRelease() {
        return deployed.containsKey(RELEASE);
    }

    public String release() {
        return deployed.getProperty(RELEASE, FIRST_RELEASE);
    }

    /** Negative if the deploy was of an older release. */
    public int compareReleaseTo(String other) {
        return VersionUtil.compareVersions(release(), other);
    }

    public static String ownRelease() throws IOException {
        return IOUtils.resourceToString("/io/taruca/cli/version.txt", UTF_8).trim();
    }
}
