package io.taruca.iceberg;

import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Which catalog the {@code iceberg.*} keys name, and how to reach it. It loads none of Iceberg's classes. */
final class CatalogSettings {
    /** As Spark's sessions and Hive's entries call the catalog. */
    static final String NAME = "iceberg";

    private static final String PREFIX = "iceberg.";
    private static final String TYPE = PREFIX + "type";
    private static final String URI_KEY = PREFIX + "uri";
    private static final String WAREHOUSE = PREFIX + "warehouse";

    enum Type {
        HIVE,
        REST,
        HADOOP;

        @Override
        public String toString() {
            return Texts.lower(name());
        }
    }

    private final Settings settings;
    private final Config config;
    private final Type type;

    CatalogSettings(Settings settings) {
        this.settings = settings;
        this.config = settings.config();
        this.type = config.choice(TYPE, settings.hasMetastore() ? Type.HIVE : Type.HADOOP);
    }

    Type type() {
        return type;
    }

    void check() {
        Optional<String> uri = config.stated(URI_KEY);
        if (type == Type.REST
                && !uri.filter(text -> text.matches("(?i)https?://.+")).isPresent()) {
            config.problem(URI_KEY, "must be the REST catalog's URL");
        } else if (type == Type.HIVE
                && !uri.map(text -> text.startsWith("thrift:")).orElseGet(settings::hasMetastore)) {
            config.problem(URI_KEY, "must be the metastore's thrift:// URI, unless " + TYPE + " is rest or hadoop");
        } else if (type == Type.HADOOP && uri.isPresent()) {
            config.problem(URI_KEY, "is set, but a Hadoop catalog has no server; set " + TYPE + " to rest or hive");
        }
        if (config.stated(PREFIX + "catalog-impl").isPresent()) {
            config.problem(PREFIX + "catalog-impl", "is not supported; set " + TYPE + " to hive, rest or hadoop");
        }
    }

    /** The folder of a Hadoop catalog, unless that is the warehouse. */
    Optional<String> statedWarehouse() {
        return config.stated(WAREHOUSE);
    }

    /** The folder that has a folder for each database. A server's own warehouse need not be one that Taruca can open. */
    private String root() {
        return type == Type.HADOOP ? statedWarehouse().orElse(settings.warehouse()) : settings.warehouse();
    }

    /** Where a Hadoop catalog looks for that table. */
    Location folderOf(String database, String name, FileSystems fileSystems) throws IOException {
        return fileSystems.locateOnCluster(root()).child(database).child(name);
    }

    /** Whether the table may lie where its Hadoop catalog does not look. */
    boolean mayLieOutside() {
        return type == Type.HADOOP
                && !statedWarehouse().isPresent()
                && config.stated(Key.LOCATION).isPresent();
    }

    boolean isSparksMetastore() {
        return type == Type.HIVE && !config.stated(URI_KEY).isPresent();
    }

    /** For people. It has no secret. */
    String title() {
        return type == Type.HADOOP
                ? "the Hadoop catalog in " + root()
                : type == Type.HIVE ? "the metastore" : "the REST catalog";
    }

    /** As Iceberg takes them. */
    Map<String, String> properties(FileSystems fileSystems) throws IOException {
        Map<String, String> properties = new TreeMap<>(config.withPrefix(PREFIX));
        properties.values().removeIf(String::isEmpty);
        properties.put("type", type.toString());
        if (type == Type.HADOOP) {
            properties.put("warehouse", fileSystems.locateOnCluster(root()).uri());
        } else if (type == Type.HIVE) {
            settings.metastore(Settings.METASTORE_URIS).ifPresent(uris -> properties.putIfAbsent("uri", uris));
            properties.putIfAbsent(
                    "warehouse",
                    fileSystems
                            .locateOnCluster(settings.spark()
                                    .getOrDefault(
                                            "spark.sql.warehouse.dir",
                                            settings.warehouse() + "/" + Settings.DATABASES_FOLDER))
                            .uri());
            // So that what is set on a connection holds for the next call.
            properties.putIfAbsent("clients", "1");
        } else {
            addRestDefaults(properties, fileSystems);
        }
        return properties;
    }

    private void addRestDefaults(Map<String, String> properties, FileSystems fileSystems) throws IOException {
        String millis = String.valueOf(
                Math.min(Integer.MAX_VALUE, settings.retry().timeout().toMillis()));
        properties.putIfAbsent("rest.client.connection-timeout-ms", millis);
        properties.putIfAbsent("rest.client.socket-timeout-ms", millis);
        // The least that it takes. Taruca pauses and tries again itself.
        properties.putIfAbsent("rest.client.max-retries", "1");
        properties.putIfAbsent("io-impl", "org.apache.iceberg.hadoop.HadoopFileIO");
        for (String secret : Arrays.asList("credential", "token")) {
            char[] kept = properties.containsKey(secret)
                    ? null
                    : fileSystems.hadoop().getPasswordFromCredentialProviders(PREFIX + secret);
            if (kept != null) {
                properties.put(secret, new String(kept));
            }
        }
    }

    /** What the metastore's client needs beside Hadoop's own settings. */
    Map<String, String> hadoopSettings() {
        Map<String, String> hadoop = new TreeMap<>();
        hadoop.put(
                "hive.metastore.client.socket.timeout",
                Math.max(1, settings.retry().timeout().toMillis() / 1000) + "s");
        hadoop.put("hive.metastore.connect.retries", "1");
        hadoop.put("hive.metastore.client.connect.retry.delay", "0s");
        settings.spark().forEach((key, value) -> {
            if (key.startsWith("spark.hadoop.") || key.startsWith("spark.hive.")) {
                hadoop.put(key.replaceFirst("^spark\\.(hadoop\\.)?", ""), value);
            }
        });
        return hadoop;
    }
}
