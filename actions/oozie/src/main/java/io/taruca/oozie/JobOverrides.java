package io.taruca.oozie;

import io.taruca.config.ForwardedKeys;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The reverse of {@link JobProperties#override}. */
public final class JobOverrides {
    private JobOverrides() {}

    /** The keys that a job sets over those of its files. */
    public static Map<String, String> of(Properties job) throws IOException {
        Map<String, String> overrides =
                new TreeMap<>(JobProperties.unpack(job.getProperty(JobProperties.OVERRIDES, "")));
        for (String key : ForwardedKeys.all()) {
            String value = job.getProperty(key, "").trim();
            if (!value.isEmpty()) {
                overrides.put(key, value);
            }
        }
        return overrides;
    }
}
