package io.taruca.delta;

import static java.util.stream.Collectors.joining;

import io.delta.standalone.DeltaLog;
import io.delta.standalone.actions.AddFile;
import io.delta.standalone.actions.Metadata;
import io.taruca.data.Partitions;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.table.ImmutableStoredFile;
import io.taruca.table.StoredFile;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads a Delta table's log, without Spark. */
final class DeltaTable {
    private static final String LOG = "_delta_log";

    private final TableHandle handle;
    private @Nullable DeltaLog log;

    DeltaTable(TableHandle handle) {
        this.handle = handle;
    }

    Location location() {
        return handle.location();
    }

    Location logFolder() {
        return location().child(LOG);
    }

    boolean hasLog() throws IOException {
        return logFolder().listVisible().stream().anyMatch(entry -> entry.name().endsWith(".json"));
    }

    DeltaLog log() {
        if (log == null) {
            Configuration hadoop = new Configuration(handle.fileSystems().hadoop());
            hadoop.set("delta.logStore.file.impl", LocalDeltaLogStore.class.getName());
            log = DeltaLog.forTable(hadoop, new Path(location().uri()));
        }
        return log;
    }

    io.delta.standalone.Snapshot now() {
        return DeltaSettings.supported(this::log, location());
    }

    /** What the log must say once it has rows of this schema. Refuses a schema that does not fit. */
    Metadata metadataFor(TableSchema schema, Metadata stored) throws IOException {
        if (!DeltaSchema.fits(stored, schema)) {
            Head head = new Journal(location()).head();
            TableSchema undone = head.schema();
            if (undone != null
                    && head.unloaded()
                    && DeltaSchema.fits(stored, undone)
                    && now().getAllFiles().isEmpty()) {
                return DeltaSchema.replacing(stored, schema);
            }
            DeltaSchema.check(stored, schema);
        }
        return DeltaSchema.following(stored, schema);
    }

    StoredFile stored(String uri, String partition, long size) {
        return ImmutableStoredFile.of(locate(uri), partition, size, locate(uri).name());
    }

    Stream<StoredFile> stored(List<AddFile> files, TableSchema schema) {
        return files.stream().map(file -> stored(file.getPath(), partition(file, schema), file.getSize()));
    }

    static String partition(AddFile file, TableSchema schema) {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(file.getPartitionValues());
        return schema.partitionFields().stream()
                .map(field -> {
                    String value = values.get(field.name());
                    String folder = Partitions.folder(field.name(), value == null ? Partitions.NULL_FOLDER : value);
                    return Partitions.canonicalFolder(field, folder).orElse(folder);
                })
                .collect(joining("/"));
    }

    static String path(String uri) {
        return URI.create(uri).getPath();
    }

    Location locate(String uri) {
        String path = path(uri);
        return path.startsWith("/")
                ? location().root().child(path.substring(1))
                : location().child(path);
    }
}
