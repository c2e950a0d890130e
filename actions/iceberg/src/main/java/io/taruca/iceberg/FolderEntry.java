package io.taruca.iceberg;

import io.taruca.io.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;

/**
 * The entry in a Hadoop catalog: the highest {@code vN.metadata.json} in the table's folder. Iceberg's own class for it
 * syncs nothing on local disk, and starts a process for each file that it writes there.
 */
final class FolderEntry implements Entry {
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,9})(\\.gz)?\\.metadata\\.json");
    private static final String HINT = "version-hint.text";

    private final Location table;
    private final Location folder;
    private final LocationIO io;
    private @Nullable TableMetadata current;
    private int version;

    FolderEntry(Location table, LocationIO io) {
        this.table = table;
        this.folder = table.child(IcebergFormat.METADATA);
        this.io = io;
    }

    @Override
    public @Nullable TableMetadata read() throws IOException {
        int latest = fileOf(version).isPresent() ? version : anyVersion();
        while (fileOf(latest + 1).isPresent()) {
            latest++;
        }
        if (latest != version) {
            Optional<Location> file = fileOf(latest);
            current = file.isPresent() ? TableMetadataParser.read(io, file.get().uri()) : null;
            version = latest;
        }
        return current;
    }

    private Optional<Location> fileOf(int number) throws IOException {
        for (String compressed : number == 0 ? new String[0] : new String[] {"", ".gz"}) {
            Location file = folder.child("v" + number + compressed + ".metadata.json");
            if (file.exists()) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    /** 0 if there is none. The hint may lag, and is missing while another writer replaces it. */
    private int anyVersion() throws IOException {
        try {
            int hinted = NumberUtils.toInt(folder.child(HINT).readText().trim());
            if (fileOf(hinted).isPresent()) {
                return hinted;
            }
        } catch (FileNotFoundException | NoSuchFileException e) {
            // The listing tells.
        }
        return folder.list().stream()
                .map(file -> VERSION.matcher(file.name()))
                .filter(Matcher::matches)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .max()
                .orElse(0);
    }

    @Override
    public void create(Schema schema, PartitionSpec spec, Map<String, String> properties) throws IOException {
        publish(TableMetadata.newTableMetadata(schema, spec, table.uri(), properties));
    }

    @Override
    public void swap(TableMetadata base, TableMetadata next) throws IOException {
        publish(next);
        if (next.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)) {
            for (TableMetadata.MetadataLogEntry old : base.previousFiles()) {
                if (!next.previousFiles().contains(old)) {
                    io.deleteFile(old.file());
                }
            }
        }
    }

    private void publish(TableMetadata metadata) throws IOException {
        Location draft = folder.child("." + UUID.randomUUID() + ".metadata.json");
        TableMetadataParser.write(metadata, io.newOutputFile(draft.uri()));
        table.sync(Collections.singleton(IcebergFormat.METADATA));
        try {
            // A version so old that it has been deleted would leave the next number free again.
            if (fileOf(version + 1).isPresent()
                    || (version > 0 && !fileOf(version).isPresent())) {
                throw new FileAlreadyExistsException(folder.toString());
            }
            draft.renameTo(folder.child("v" + (version + 1) + ".metadata.json"));
        } catch (FileAlreadyExistsException | org.apache.hadoop.fs.FileAlreadyExistsException e) {
            draft.delete();
            throw new CommitFailedException("version %d exists already", version + 1);
        }
        table.sync(Collections.singleton(IcebergFormat.METADATA));
        // Hadoop's checksum of the earlier hint would fail every read of this one.
        folder.child("." + HINT + ".crc").delete();
        folder.child(HINT).replaceText(String.valueOf(version + 1));
        folder.child(HINT).takeAccessOf(table);
    }
}
