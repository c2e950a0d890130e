package io.taruca.oozie;

import static java.util.stream.Collectors.joining;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Config;
import io.taruca.config.ForwardedKeys;
import io.taruca.config.Key;
import io.taruca.config.PropertiesFile;
import io.taruca.io.FileSystems;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * What a workflow passes to an action, under {@code taruca.}. Values are URL-encoded, since Oozie pastes them into
 * XML; empty means unset.
 */
final class ActionProperties {
    private final Configuration action = new Configuration(false);

    ActionProperties() throws IOException {
        String file = System.getProperty("oozie.action.conf.xml");
        if (file == null) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "this class runs only as an Oozie Java action.",
                    "Use the taruca command elsewhere.");
        }
        action.addResource(Paths.get(file).toUri().toURL());
    }

    Optional<String> get(Object name) throws IOException {
        String value = action.getRaw(JobProperties.ACTION_PREFIX + name);
        return Optional.ofNullable(
                        value == null ? null : URLDecoder.decode(value, "UTF-8").trim())
                .filter(text -> !text.isEmpty());
    }

    String require(String name) throws IOException {
        return get(name)
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.USAGE, "the job property " + name + " is not set.", "Set it in job.properties."));
    }

    Config config() throws IOException {
        Map<String, String> cluster = Collections.singletonMap("fs.defaultFS", require(JobProperties.NAME_NODE));
        Map<String, String> overrides =
                new TreeMap<>(JobProperties.unpack(get(JobProperties.OVERRIDES).orElse("")));
        for (String key : ForwardedKeys.all()) {
            get(key).ifPresent(value -> overrides.put(key, value));
        }
        overrides.putIfAbsent("hadoop.fs.defaultFS", require(JobProperties.NAME_NODE));
        FileSystems fileSystems = new FileSystems(cluster);
        Optional<String> settings = get(JobProperties.SETTINGS);
        return new Config(
                settings.isPresent()
                        ? PropertiesFile.read(fileSystems.locateOnCluster(settings.get()))
                        : PropertiesFile.none(),
                PropertiesFile.read(fileSystems.locateOnCluster(require(JobProperties.TABLE))),
                PropertiesFile.of("job properties", overrides));
    }

    /** Gives a Spark application this launcher's jars, Java and queue, and the tag by which Oozie kills it. */
    Map<String, String> yarnOptions() {
        Map<String, String> options = new TreeMap<>();
        options.put("spark.yarn.tags", action.get("oozie.child.mapreduce.job.tags", ""));
        options.put("spark.yarn.queue", action.get("oozie.launcher.queue", ""));
        options.put(
                "spark.yarn.jars",
                action.getTrimmedStringCollection("oozie.launcher.oozie.libpath").stream()
                        .filter(path -> !path.isEmpty())
                        .map(path -> path.endsWith(".jar") ? path : path + "/*.jar")
                        .collect(joining(",")));
        options.put("spark.yarn.populateHadoopClasspath", "true");
        String javaHome = Objects.toString(System.getenv("JAVA_HOME"), "");
        options.put("spark.executorEnv.JAVA_HOME", javaHome);
        options.put("spark.yarn.appMasterEnv.JAVA_HOME", javaHome);
        options.values().removeIf(String::isEmpty);
        return options;
    }

    /** One a line. Under a coordinator, they hold the business date where they say YEAR, MONTH and DAY. */
    List<String> inputs() throws IOException {
        String input = get(JobProperties.INPUT).orElse("");
        Optional<String> date = get(Key.BUSINESS_DATE);
        if (date.isPresent()) {
            String[] parts = date.get().split("-", 3);
            input = input.replace("${YEAR}", parts[0])
                    .replace("${MONTH}", parts[1])
                    .replace("${DAY}", parts[2]);
        }
        return input.isEmpty() ? Collections.emptyList() : Arrays.asList(input.split("\n", -1));
    }
}
