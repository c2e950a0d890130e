package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.spec.SecretKeySpec;

/** How the sandbox's S3 server and REST catalog are reached. The keys lie in a credential provider, as a site's should. */
final class Lake {
    static final String ACCESS_KEY = "sandbox";
    static final String SECRET_KEY = "not-much-of-a-secret";
    static final String WAREHOUSE = "s3a://lake/warehouse";

    /** Hadoop keeps one client for each bucket in a process, so tests with other settings have a bucket of their own. */
    static final List<String> BUCKETS = List.of("lake", "other");

    private final Path keys;
    private final int s3Port;
    private final int restPort;

    Lake(Path work, int s3Port, int restPort) throws IOException {
        this.keys = work.resolve("s3.jceks");
        this.s3Port = s3Port;
        this.restPort = restPort;
        // Hadoop's password for a store that has none.
        char[] none = "none".toCharArray();
        try (OutputStream out = Files.newOutputStream(keys)) {
            KeyStore store = KeyStore.getInstance("jceks");
            store.load(null, none);
            for (var key : Map.of("fs.s3a.access.key", ACCESS_KEY, "fs.s3a.secret.key", SECRET_KEY)
                    .entrySet()) {
                store.setKeyEntry(key.getKey(), new SecretKeySpec(key.getValue().getBytes(UTF_8), "AES"), none, null);
            }
            store.store(out, none);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    /** With a region and one provider of credentials, no client asks another address for either. */
    Map<String, String> hadoopSettings() {
        return new TreeMap<>(Map.of(
                "fs.s3a.endpoint", "http://127.0.0.1:" + s3Port,
                "fs.s3a.endpoint.region", "us-east-1",
                "fs.s3a.path.style.access", "true",
                "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.security.credential.provider.path", "localjceks://file" + keys));
    }

    /** With these, HiveServer2 reads the REST catalog's tables. */
    Map<String, String> hiveSettings() {
        return Map.of(
                "iceberg.catalog.iceberg.type",
                "rest",
                "iceberg.catalog.iceberg.uri",
                restUri(),
                "iceberg.catalog.iceberg.io-impl",
                "org.apache.iceberg.hadoop.HadoopFileIO");
    }

    private String restUri() {
        return "http://127.0.0.1:" + restPort;
    }

    /** Lines for Taruca's settings file. */
    String settings() {
        return hadoopSettings().entrySet().stream()
                        .map(setting -> "hadoop." + setting.getKey() + " = " + setting.getValue() + "\n")
                        .collect(joining())
                + """
                # With -Denvironment=s3, tables are on S3 and in the REST catalog. A definition's own format outranks this one.
                s3.format = iceberg
                s3.warehouse = %s
                s3.iceberg.type = rest
                s3.iceberg.uri = %s
                """.formatted(WAREHOUSE, restUri());
    }
}
