package io.taruca.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.Parallel;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.annotation.Nullable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** The files that a table's snapshots use, on any branch or tag. */
final class References {
    private static final int READS_AT_ONCE = 8;

    private final IcebergTable table;
    private final @Nullable TableMetadata metadata;

    /** Null {@code metadata} uses nothing. */
    References(IcebergTable table, @Nullable TableMetadata metadata) {
        this.table = table;
        this.metadata = metadata;
    }

    /** The manifests of {@code snapshots}, each once. */
    List<ManifestFile> manifestsOf(Collection<Snapshot> snapshots) throws IOException {
        Map<String, ManifestFile> manifests = new ConcurrentHashMap<>();
        Parallel.forEach(
                new ArrayList<>(snapshots),
                READS_AT_ONCE,
                snapshot -> snapshot.allManifests(table.io())
                        .forEach(manifest -> manifests.put(manifest.path(), manifest)));
        return new ArrayList<>(manifests.values());
    }

    /** The data files and delete files that those manifests have, each once. */
    Collection<ContentFile<?>> contentOf(List<ManifestFile> manifests) throws IOException {
        Map<String, ContentFile<?>> files = new ConcurrentHashMap<>();
        Map<Integer, PartitionSpec> specs = requireNonNull(metadata).specsById();
        Parallel.forEach(manifests, READS_AT_ONCE, manifest -> {
            try (ManifestReader<? extends ContentFile<?>> reader = manifest.content() == ManifestContent.DATA
                    ? ManifestFiles.read(manifest, table.io(), specs)
                    : ManifestFiles.readDeleteManifest(manifest, table.io(), specs)) {
                for (ContentFile<?> file : reader.select(
                        Arrays.asList("content", "file_path", "file_format", "partition", "file_size_in_bytes"))) {
                    files.put(file.path().toString(), file);
                }
            }
        });
        return files.values();
    }

    /** The files that describe {@code snapshots}, beside their manifests. */
    List<String> descriptionsOf(Collection<Snapshot> snapshots) {
        Set<Long> ids = snapshots.stream().map(Snapshot::snapshotId).collect(toSet());
        List<String> uris = snapshots.stream()
                .map(Snapshot::manifestListLocation)
                .filter(Objects::nonNull)
                .collect(toList());
        requireNonNull(metadata).statisticsFiles().stream()
                .filter(file -> ids.contains(file.snapshotId()))
                .forEach(file -> uris.add(file.path()));
        requireNonNull(metadata).partitionStatisticsFiles().stream()
                .filter(file -> ids.contains(file.snapshotId()))
                .forEach(file -> uris.add(file.path()));
        return uris;
    }

    /** Files are told apart by their paths alone, as writers spell a server in several ways. */
    List<Location> unusedAmong(Collection<Location> files) throws IOException {
        Map<String, Location> unused = new TreeMap<>();
        files.forEach(file -> unused.put(file.path(), file));
        Consumer<CharSequence> used =
                uri -> unused.remove(table.io().locate(uri).path());
        if (metadata != null && metadata.currentSnapshot() != null) {
            // Most are found here.
            strike(Collections.singleton(metadata.currentSnapshot()), used, unused.keySet());
        }
        if (metadata != null && !unused.isEmpty()) {
            strike(metadata.snapshots(), used, unused.keySet());
        }
        return new ArrayList<>(unused.values());
    }

    private void strike(Collection<Snapshot> snapshots, Consumer<CharSequence> used, Set<String> left)
            throws IOException {
        descriptionsOf(snapshots).forEach(used);
        List<ManifestFile> manifests = manifestsOf(snapshots);
        manifests.forEach(manifest -> used.accept(manifest.path()));
        if (left.stream()
                .anyMatch(path -> !path.startsWith(table.metadataFolder().path() + "/"))) {
            contentOf(manifests).forEach(file -> used.accept(file.path()));
        }
    }
}
