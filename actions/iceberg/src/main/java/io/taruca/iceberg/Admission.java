package io.taruca.iceberg;

import io.taruca.catalog.CatalogPath;
import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.table.FileScan;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** Holds a stored table to a definition. */
final class Admission {
    /** Not a first version, which a killed CREATE may have left. */
    private static final Pattern COMMITTED_METADATA =
            Pattern.compile("(v\\d+|0*[1-9]\\d*-.*)(\\.gz)?\\.metadata\\.json");

    private final TableHandle handle;
    private final IcebergTable table;

    Admission(TableHandle handle, IcebergTable table) {
        this.handle = handle;
        this.table = table;
    }

    /** Refuses a location in which a new table would hide the rows that are there. */
    void checkNew() throws IOException {
        CatalogSettings catalog = new CatalogSettings(handle.settings());
        if (catalog.type() == CatalogSettings.Type.HADOOP
                && catalog.statedWarehouse().isPresent()) {
            Location place = catalog.folderOf(handle.database(), handle.name(), handle.fileSystems());
            if (!new CatalogPath(place.uri()).is(handle.location())) {
                throw TableSchema.incompatible(
                        catalog.title() + " keeps " + table + " at " + place,
                        "Set " + Advice.setting(Key.LOCATION, place) + ".");
            }
        }
        Set<String> ownFolders = new IcebergFormat().ownFolders();
        boolean described = table.metadataFolder().list().stream()
                .anyMatch(file -> COMMITTED_METADATA.matcher(file.name()).matches());
        boolean filled = handle.location().listVisible().stream().anyMatch(entry -> !ownFolders.contains(entry.name()));
        // The catalog is asked again last, as a first load may end meanwhile.
        if ((!described && !filled)
                || new Journal(handle.location()).pendingChange().isPresent()
                || table.refresh() != null) {
            return;
        }
        throw described
                ? TableSchema.incompatible(
                        handle.location() + " holds an Iceberg table, and " + catalog.title() + " has no " + table,
                        "Set iceberg.type and iceberg.uri to the catalog that has it. If it was dropped, register it again or delete its folder.")
                : TableSchema.incompatible(
                        handle.location() + " holds files but is no Iceberg table",
                        "Give the Iceberg table another name and location.");
    }

    /** {@code schema} may add columns at the end. Those that only undone loads have defined may be defined anew. */
    void check(TableMetadata stored, TableSchema schema) throws IOException {
        IcebergSchema.checkPartitioning(stored, schema);
        Optional<String> difference = IcebergSchema.difference(stored, schema);
        if (difference.isPresent() && !isBlank(stored)) {
            throw TableSchema.incompatible(difference.get());
        }
    }

    private boolean isBlank(TableMetadata stored) throws IOException {
        return stored.properties().containsKey(IcebergTable.CREATED)
                && isEmpty(stored)
                && new Journal(handle.location()).head().unloaded();
    }

    private static boolean isEmpty(TableMetadata stored) {
        return stored.refs().size() <= 1
                && (stored.currentSnapshot() == null
                        || "0".equals(stored.currentSnapshot().summary().get(SnapshotSummary.TOTAL_DATA_FILES_PROP)));
    }

    /** Refuses files whose numbers are no longer those of the table's columns. */
    static void checkIds(TableMetadata stored, TableSchema schema) {
        if (!IcebergSchema.identify(schema, stored).fieldIds().equals(schema.fieldIds())) {
            throw new TarucaException(
                    ErrorCode.DEFINITION_CHANGED,
                    "another writer changed the columns of the Iceberg table after its new files were written.",
                    "Run validate-partitions again, or the command that failed.");
        }
    }

    /** A side table's files have the numbers of their columns' places. */
    void checkSide(TableSchema schema) {
        TableMetadata stored = table.refresh();
        if (stored == null) {
            return;
        }
        Schema wanted = IcebergSchema.of(schema, stored.schema());
        boolean samePartition = stored.spec().compatibleWith(IcebergSchema.specOf(schema, wanted));
        if (!samePartition
                || !(wanted.sameSchema(stored.schema())
                        || (stored.properties().containsKey(IcebergTable.CREATED) && isEmpty(stored)))) {
            throw new TarucaException(
                    ErrorCode.LOCATION_TAKEN,
                    table + " has other columns than the side table that belongs there.",
                    "Drop or rename that table, or restore its columns.");
        }
    }

    /** Refuses files whose rows {@link FileScan} would not give as Iceberg's readers do. */
    void checkReadable(TableMetadata stored, List<LiveFile> files, TableSchema schema) {
        boolean namesAreCurrent = IcebergSchema.namesAreCurrent(stored);
        for (LiveFile live : files) {
            String reason = !live.stored.deletions().isEmpty()
                    ? "has rows that another writer's delete files take out"
                    : live.file.format() != FileFormat.PARQUET
                            ? "is not Parquet"
                            : live.stored.foreign() && !namesAreCurrent
                                    ? "may have a column under an earlier name"
                                    : null;
            if (reason != null) {
                throw new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        live.stored.location() + " " + reason + ", and this needs to read it.",
                        "Rewrite the table's files as Parquet, in Spark: CALL system.rewrite_data_files(table => '"
                                + table + "', options => map('rewrite-all', 'true'))."
                                + (namesAreCurrent
                                        ? ""
                                        : " Then unset its property " + TableProperties.DEFAULT_NAME_MAPPING + "."));
            }
            if (!Values.hasExactPath(live.file.partition(), schema)) {
                throw new TarucaException(
                        ErrorCode.TABLE_LAYOUT,
                        live.stored.location() + " is in a partition whose value is empty or does not fit its column.",
                        "Give those rows another partition, or define the column as a string.");
            }
        }
    }
}
