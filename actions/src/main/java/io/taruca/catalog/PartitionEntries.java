package io.taruca.catalog;

import io.taruca.io.Location;
import io.taruca.spark.SparkCatalog;
import io.taruca.spark.SparkEntries;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What one catalog says of one table's partitions, each of which is spelt as that catalog spells it. */
public interface PartitionEntries {
    /** The caller will ask about {@code wanted} of the {@code registered} partitions. */
    static PartitionEntries of(Catalog catalog, TableHandle handle, Registration table, int wanted, int registered)
            throws IOException {
        return catalog instanceof SparkCatalog
                ? new SparkEntries((SparkCatalog) catalog, handle).expecting(wanted, registered)
                : new HiveEntries(catalog, handle, table).expecting(wanted, registered);
    }

    CatalogPath locationOf(String partition) throws IOException;

    /**
     * For partitions whose files have changed, each with its folder: gives them the table's columns, and takes away
     * statistics that no longer hold. Returns those that must be dropped and added for that.
     */
    List<String> refresh(Map<String, Location> partitions) throws IOException;
}
