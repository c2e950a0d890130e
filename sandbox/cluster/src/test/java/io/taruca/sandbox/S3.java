package io.taruca.sandbox;

import static java.util.stream.Collectors.toCollection;

import io.taruca.data.TableRole;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.StepName;
import io.taruca.testing.IcebergRows;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTCatalog;

/** Tables on the sandbox's S3 and in its REST catalog, and Iceberg's own client to look at them. */
final class S3 {
    private static final RESTCatalog CATALOG = start();

    private S3() {}

    private static RESTCatalog start() {
        try {
            Cluster.SANDBOX.startLake();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
        Configuration hadoop = new Configuration();
        Cluster.SANDBOX.lake().hadoopSettings().forEach(hadoop::set);
        RESTCatalog catalog = new RESTCatalog();
        catalog.setConf(hadoop);
        catalog.initialize(
                "test",
                Map.of(
                        "uri",
                        "http://127.0.0.1:" + Cluster.SANDBOX.port("rest"),
                        "io-impl",
                        "org.apache.iceberg.hadoop.HadoopFileIO"));
        return catalog;
    }

    static Warehouse table(Path dir, String definition) throws IOException {
        return Cluster.table(dir, definition).set("environment", "s3");
    }

    static Location locate(String path) throws IOException {
        return new FileSystems(Cluster.SANDBOX.lake().hadoopSettings()).locate("s3a://lake/" + path);
    }

    static Table stored(Warehouse table, TableRole role) throws IOException {
        return CATALOG.loadTable(TableIdentifier.parse(Cluster.nameOf(table) + role.suffix()));
    }

    static List<String> rows(Warehouse table) throws IOException {
        return rows(table, TableRole.MAIN);
    }

    static List<String> rows(Warehouse table, TableRole role) throws IOException {
        return CATALOG.tableExists(TableIdentifier.parse(Cluster.nameOf(table) + role.suffix()))
                ? IcebergRows.of(stored(table, role))
                : List.of();
    }

    /** The data files and manifests in the table's folder that none of its snapshots has. */
    static Set<String> unusedFiles(Warehouse table, TableRole role) throws IOException {
        Location folder = table.location().plus(role.suffix());
        Set<String> files = folder.fileSizes().keySet().stream()
                .filter(path -> !path.endsWith(".metadata.json"))
                .map(path -> folder.uri() + path)
                .collect(toCollection(TreeSet::new));
        Table stored = stored(table, role);
        Set<ManifestFile> manifests = new HashSet<>();
        for (var snapshot : stored.snapshots()) {
            files.remove(snapshot.manifestListLocation());
            manifests.addAll(snapshot.dataManifests(stored.io()));
        }
        for (ManifestFile manifest : manifests) {
            files.remove(manifest.path());
            try (var paths = ManifestFiles.readPaths(manifest, stored.io())) {
                paths.forEach(files::remove);
            }
        }
        return files;
    }

    /** As a run does once the retention of all that is there has passed. */
    static void recoverAMonthLater(Warehouse table) throws IOException {
        Warehouse.execute(
                StepName.RECOVER, table.request("any").clock(Clock.offset(Clock.systemUTC(), Duration.ofDays(30))));
    }
}
