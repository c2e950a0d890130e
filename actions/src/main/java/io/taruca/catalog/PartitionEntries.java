package io.taruca.catalog;

import io.taruca.fs.Location;
import io.taruca.storage.Registration;
import io.taruca.storage.Site;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What one catalog says of one table's partitions, each of which is spelt as that catalog spells it. */
interface PartitionEntries {
    /** The caller will ask about {@code wanted} of the {@code registered} partitions. */
    static PartitionEntries of(Catalog catalog, Site site, Registration table, int wanted, int registered)
            throws IOException {
        return catalog instanceof SparkCatalog
                ? new SparkEntries((SparkCatalog) catalog, site).expecting(wanted, registered)
                : new HiveEntries(catalog, site, table).expecting(wanted, registered);
    }

    CatalogPath locationOf(String partition) throws IOException;

    /**
     * For partitions whose files have changed, each with its folder: gives them the table's columns, and takes away
     * statistics that no longer hold. Returns those that must be dropped and added for that.
     */
    List<String> refresh(Map<String, Location> partitions) throws IOException;
}
