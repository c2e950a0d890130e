package io.taruca.config;

import io.taruca.common.Retry;
import io.taruca.common.Texts;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.TreeMap;

/** The global settings, typed. */
public final class Settings {

    public static final String METASTORE_URIS = "hive.metastore.uris";
    public static final String DATABASE_URL = "javax.jdo.option.ConnectionURL";

    /** Where in the warehouse a new database gets the folder that a metastore demands. */
    public static final String DATABASES_FOLDER = "_catalog/databases";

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
    private final Optional<LocalDate> day;
    private final String feed;

    public Settings(Config config) {
        this.config = config;
        engine = config.choice(Key.ENGINE, Engine.AUTO);
        retention = config.duration(Key.RETENTION);
        lockTimeout = config.duration(Key.LOCK_TIMEOUT);
        retry = new Retry(config.number(Key.RETRIES, 0), config.duration(Key.TIMEOUT));
        timestampZone = config.parseOrDefault(Key.TIMESTAMP_ZONE, "a zone such as America/Santiago", ZoneId::of);
        force = config.flag(Key.FORCE);
        day = config.parse(Key.BUSINESS_DATE, "a date such as 2017-05-01", LocalDate::parse);
        feed = config.parse(Key.FEED, "letters, digits, dashes and underscores", text -> {
                    Config.require(text.matches("[\\w-]+"));
                    return text;
                })
                .orElse("");
        CatalogFlags.check(config);
        for (JdbcServer server : JdbcServer.values()) {
            server.check(config);
        }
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

    /** The load's business date. */
    public Optional<LocalDate> day() {
        return day;
    }

    /** Empty for a table's only feed. */
    public String feed() {
        return feed;
    }

    /** With Oozie's name node set, a plain path means the same here as in a launcher. */
    public Map<String, String> hadoop() {
        Map<String, String> options = config.withPrefix("hadoop.");
        config.stated(Key.OOZIE_NAME_NODE).ifPresent(nameNode -> options.putIfAbsent("fs.defaultFS", nameNode));
        return options;
    }

    /** Java's older classes take an id such as UTC-03:00 for GMT. */
    public TimeZone jvmZone() {
        return TimeZone.getTimeZone(timestampZone.normalized());
    }

    public Map<String, String> spark() {
        Map<String, String> options = new TreeMap<>();
        hadoop().forEach((key, value) -> options.put("spark.hadoop." + key, value));
        config.withPrefix("spark.").forEach((key, value) -> options.put("spark." + key, value));
        return options;
    }

    /** Whether Spark has a metastore other than the one that Taruca keeps in Derby. */
    public boolean hasMetastore() {
        return metastore(METASTORE_URIS).isPresent()
                || metastore(DATABASE_URL).isPresent()
                || Settings.class.getClassLoader().getResource("hive-site.xml") != null;
    }

    /** A setting of the metastore, in either of the two forms in which Spark takes it. */
    public Optional<String> metastore(String key) {
        Map<String, String> options = spark();
        return Optional.ofNullable(options.getOrDefault("spark." + key, options.get("spark.hadoop." + key)));
    }
}
