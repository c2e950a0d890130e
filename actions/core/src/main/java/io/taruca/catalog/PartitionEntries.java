package io.taruca.catalog;

import io.taruca.io.Location;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What one catalog says of one table's partitions, each of which is spelt as that catalog spells it. */
public interface PartitionEntries {
    CatalogPath locationOf(String partition) throws IOException;

    /**
     * For partitions whose files have changed, each with its folder: gives them the table's columns, and takes away
     * statistics that no longer hold. Returns those that must be dropped and added for that.
     */
    List<String> refresh(Map<String, Location> partitions) throws IOException;
}
