package io.taruca.catalog;

import io.taruca.storage.Site;
import io.taruca.table.Field;
import io.taruca.table.Partitions;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Where a catalog keeps a table's partitions. */
final class PartitionLocations {
    /** Spark lists about so many in the time that it takes to describe one. */
    private static final int LISTED_FOR_ONE_DESCRIBED = 100;

    private final Catalog catalog;
    private final Site site;
    private final List<Field> fields;
    private final Map<List<String>, String> listed;

    /** The caller will ask for about {@code wanted} of the {@code registered} partitions. */
    PartitionLocations(Catalog catalog, Site site, List<Field> fields, int wanted, int registered) {
        this.catalog = catalog;
        this.site = site;
        this.fields = fields;
        this.listed = catalog instanceof SparkCatalog && wanted > registered / LISTED_FOR_ONE_DESCRIBED
                ? ((SparkCatalog) catalog).partitionLocations(site.database(), site.name())
                : Collections.emptyMap();
    }

    /** How many are worth asking for: all if they are known, and else {@code statements}. */
    int affordable(int statements) {
        return listed.isEmpty() ? statements : Integer.MAX_VALUE;
    }

    /** {@code partition} is spelt as the catalog spells it. */
    CatalogPath of(String partition) throws IOException {
        String known = listed.get(Partitions.values(partition));
        return known != null
                ? new CatalogPath(known)
                : new Description(catalog.run(
                                "DESCRIBE FORMATTED " + Sql.table(site) + " " + Sql.partition(fields, partition)))
                        .location();
    }
}
