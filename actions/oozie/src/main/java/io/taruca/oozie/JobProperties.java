package io.taruca.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import io.taruca.common.Json;
import io.taruca.config.ForwardedKeys;
import io.taruca.config.Secrets;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The job properties that reach an action. Workflows of earlier releases use these names too, so none may change. */
public final class JobProperties {
    /** What a workflow puts before a job property's name, in an action's configuration. */
    public static final String ACTION_PREFIX = "taruca.";

    /** Hadoop's key for the file systems whose tokens Oozie fetches. */
    public static final String HADOOP_HDFS_SERVERS = "mapreduce.job.hdfs-servers";

    public static final String LOAD_ID = "loadId";
    static final String NAME_NODE = "nameNode";
    static final String TABLE = "table";
    static final String SETTINGS = "settings";
    static final String INPUT = "input";
    static final String COORDINATOR_ACTION = "coordinatorAction";
    /** Carries the keys that the workflows do not forward one by one. */
    static final String OVERRIDES = "overrides";

    /** Those that describe the job. The others are settings: {@link ForwardedKeys}. */
    public static final List<String> OF_THE_JOB = Collections.unmodifiableList(
            Arrays.asList(LOAD_ID, NAME_NODE, TABLE, SETTINGS, INPUT, COORDINATOR_ACTION, OVERRIDES));

    private JobProperties() {}

    /** Turns {@code -D} options into job properties, and adds them to what {@code job} has already. */
    public static void override(Properties job, Map<String, String> overrides) throws IOException {
        Map<String, String> packed = new TreeMap<>(unpack(job.getProperty(OVERRIDES, "")));
        Secrets.refuseAmong(overrides.entrySet(), "anyone who can see a job can read its properties");
        overrides.forEach((key, value) -> {
            if (ForwardedKeys.contains(key)) {
                job.setProperty(key, value);
            } else if (!key.startsWith("oozie.")) {
                packed.put(key, value);
            }
        });
        if (!packed.isEmpty()) {
            job.setProperty(
                    OVERRIDES,
                    Base64.getUrlEncoder().encodeToString(Json.write(packed).getBytes(UTF_8)));
        }
    }

    static Map<String, String> unpack(String packed) throws IOException {
        return packed.isEmpty()
                ? Collections.emptyMap()
                : Json.MAPPER.readValue(
                        Base64.getUrlDecoder().decode(packed), new TypeReference<Map<String, String>>() {});
    }
}
