package io.taruca.config;

import io.taruca.common.Retry;
import io.taruca.common.Texts;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The global settings, typed. */
public final class Settings {
    /** Hive takes a password, and the passwords of key stores, as URL parameters. */
    private static final Pattern PASSWORD =
            Pattern.compile("(?i)(?:password|passwd|pwd|jwt)\\s*=\\s*([^;?#]+)|//[^/;@]*:([^/;@]+)@");

    public enum Engine {
        AUTO,
        EMBEDDED,
        SPARK;

        @Override
        public String toString() {
            return Texts.lower(name());
        }
    }

    private final Config config;
    private final Engine engine;
    private final Duration retention;
    private final Duration lockTimeout;
    private final Retry retry;
    private final ZoneId timestampZone;
    private final boolean force;

    public Settings(Config config) {
        this.config = config;
        engine = config.choice(Key.ENGINE, Engine.AUTO);
        retention = config.duration(Key.RETENTION);
        lockTimeout = config.duration(Key.LOCK_TIMEOUT);
        retry = new Retry(config.number(Key.RETRIES, 0), config.duration(Key.TIMEOUT));
        timestampZone = config.parseOrDefault(Key.TIMESTAMP_ZONE, "a zone such as America/Santiago", ZoneId::of);
        force = config.flag(Key.FORCE);
        Arrays.stream(Key.values()).filter(Key::isCatalogFlag).forEach(config::flag);
        if (!passwordsIn(config.stated(Key.HIVE_URL).orElse("")).isEmpty()) {
            config.problem(
                    Key.HIVE_URL, "holds a password; put the URL in a file and name that in " + Key.HIVE_URL_FILE);
        }
        if (config.stated(Key.HIVE_URL).isPresent()
                && config.stated(Key.HIVE_URL_FILE).isPresent()) {
            config.problem(Key.HIVE_URL, "contradicts " + Key.HIVE_URL_FILE + "; set only one");
        }
    }

    public static List<String> passwordsIn(String url) {
        List<String> passwords = new ArrayList<>();
        for (Matcher found = PASSWORD.matcher(url); found.find(); ) {
            passwords.add(found.group(1) != null ? found.group(1) : found.group(2));
        }
        return passwords;
    }

    public Config config() {
        return config;
    }

    public Engine engine() {
        return engine;
    }

    public Duration retention() {
        return retention;
    }

    public Duration lockTimeout() {
        return lockTimeout;
    }

    public Retry retry() {
        return retry;
    }

    public ZoneId timestampZone() {
        return timestampZone;
    }

    public boolean force() {
        return force;
    }

    public String warehouse() {
        return config.text(Key.WAREHOUSE);
    }

    public Map<String, String> hadoop() {
        return config.withPrefix("hadoop.");
    }

    public Map<String, String> spark() {
        Map<String, String> options = new TreeMap<>();
        hadoop().forEach((key, value) -> options.put("spark.hadoop." + key, value));
        config.withPrefix("spark.").forEach((key, value) -> options.put("spark." + key, value));
        return options;
    }

    /** A setting of the metastore, in either of the two forms in which Spark takes it. */
    public Optional<String> metastore(String key) {
        Map<String, String> options = spark();
        return Optional.ofNullable(options.getOrDefault("spark." + key, options.get("spark.hadoop." + key)));
    }

    public static boolean namesSecret(String key) {
        return key.matches("(?i).*(password|secret).*");
    }
}
