package io.taruca.iceberg;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.Partitions;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.table.ImmutableStoredFile;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;

/** A data file of the current snapshot, as Iceberg and as Taruca know it. */
final class LiveFile {
    /** With more values, Iceberg prunes no manifests. */
    private static final int MOST_FILTER_VALUES = 200;

    final DataFile file;
    final StoredFile stored;

    private LiveFile(FileScanTask task, TableSchema schema, LocationIO io) {
        file = task.file();
        Location location = io.locate(file.path());
        stored = ImmutableStoredFile.of(
                        location, Values.pathOf(file.partition(), schema), file.fileSizeInBytes(), location.name())
                .withDeletions(task.deletes().stream()
                        .map(deletes -> " " + deletes.path())
                        .sorted()
                        .collect(joining()));
    }

    /** Those at or beneath {@code paths}, which are partitions or files. The table must have the partitioning of {@code schema}. */
    static List<LiveFile> within(
            Set<String> paths, TableSchema schema, IcebergTable table, TableMetadata metadata, boolean withBounds)
            throws IOException {
        List<LiveFile> files = new ArrayList<>();
        if (paths.isEmpty() || metadata.currentSnapshot() == null) {
            return files;
        }
        for (ManifestFile manifest : metadata.currentSnapshot().dataManifests(table.io())) {
            if (manifest.partitionSpecId() != metadata.defaultSpecId()
                    && (manifest.hasAddedFiles() || manifest.hasExistingFiles())) {
                throw new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        table + " has files from before its partitioning was changed.",
                        "Rewrite them in Spark: CALL system.rewrite_data_files(table => '" + table
                                + "', options => map('rewrite-all', 'true')).");
            }
        }
        TableScan scan = table.at(metadata)
                .newScan()
                .filter(filter(paths, schema, metadata))
                .ignoreResiduals();
        try (CloseableIterable<FileScanTask> tasks = (withBounds ? scan.includeColumnStats() : scan).planFiles()) {
            for (FileScanTask task : tasks) {
                LiveFile live = new LiveFile(task, schema, table.io());
                if (Partitions.within(live.stored.path(), paths)) {
                    files.add(live);
                }
            }
        }
        files.sort(Comparator.comparing(live -> live.stored.path()));
        return files;
    }

    /** By the first partition column, so that a load reads only the manifests that it may reach. */
    private static Expression filter(Set<String> paths, TableSchema schema, TableMetadata metadata) {
        if (paths.contains("")
                || schema.partitionedBy().isEmpty()
                || schema.partitionFields().get(0).type().padded()) {
            return Expressions.alwaysTrue();
        }
        Set<String> texts =
                paths.stream().map(path -> Partitions.values(path).get(0)).collect(toSet());
        if (texts.size() > MOST_FILTER_VALUES || texts.contains(Partitions.NULL_FOLDER)) {
            return Expressions.alwaysTrue();
        }
        Types.NestedField column =
                metadata.schema().findField(metadata.spec().fields().get(0).sourceId());
        return Expressions.in(
                column.name(),
                texts.stream().map(text -> Values.parse(column.type(), text)).collect(toList()));
    }

    static Snapshot snapshotOf(List<LiveFile> files) {
        return Snapshot.of(files.stream().map(live -> live.stored).collect(toList()));
    }
}
