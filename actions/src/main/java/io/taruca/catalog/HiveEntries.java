package io.taruca.catalog;

import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.fs.Location;
import io.taruca.storage.Registration;
import io.taruca.storage.Site;
import io.taruca.table.Partitions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A table's entries through HiveServer2. */
final class HiveEntries implements PartitionEntries {
    /** Hive explains about so many in the time that it takes to describe one. */
    private static final int EXPLAINED_FOR_ONE_DESCRIBED = 20;

    private static final String UNKNOWN_ROWS = " UPDATE STATISTICS SET ('numRows' = '-1', 'rawDataSize' = '-1')";
    private static final String SPARKS_STATISTICS = "spark.sql.statistics.";

    private final Catalog hive;
    private final Site site;
    private final Registration table;
    private final Map<List<String>, Description> known = new HashMap<>();

    HiveEntries(Catalog hive, Site site, Registration table) {
        this.hive = hive;
        this.site = site;
        this.table = table;
    }

    /** No statement lists the partitions' entries, but the plan of a query over all of them does. */
    HiveEntries expecting(int wanted, int registered) throws IOException {
        if (wanted > Math.max(EXPLAINED_FOR_ONE_DESCRIBED, registered / EXPLAINED_FOR_ONE_DESCRIBED)) {
            try {
                known.putAll(Description.ofPartitionsInPlan(
                        hive.run("EXPLAIN EXTENDED SELECT * FROM " + Sql.table(site)), table.partitionColumns()));
            } catch (TarucaException refused) {
                // Strict mode, a limit on partitions or a missing privilege. Each is then described.
            }
        }
        return this;
    }

    private String nameOf(String partition) {
        return Sql.table(site) + " " + Sql.partition(table.partitionColumns(), partition);
    }

    private Description entry(String partition) throws IOException {
        Description entry = known.get(Partitions.values(partition));
        if (entry == null) {
            entry = new Description(hive.run("DESCRIBE FORMATTED " + nameOf(partition)));
            known.put(Partitions.values(partition), entry);
        }
        return entry;
    }

    @Override
    public CatalogPath locationOf(String partition) throws IOException {
        return entry(partition).location();
    }

    @Override
    public List<String> refresh(Map<String, Location> partitions) throws IOException {
        List<String> outdated = new ArrayList<>();
        List<String> columns = CatalogTable.texts(table.columns());
        for (Map.Entry<String, Location> partition : partitions.entrySet()) {
            Description entry = entry(partition.getKey());
            if (!entry.columns().equals(columns)
                    || !Texts.lower(entry.format()).contains(table.signature())
                    || !entry.detail(SPARKS_STATISTICS + "totalsize").isEmpty()) {
                outdated.add(partition.getKey());
            } else if (hasStaleStatistics(entry, partition.getValue())) {
                hive.run("ALTER TABLE " + nameOf(partition.getKey()) + UNKNOWN_ROWS);
            }
        }
        return outdated;
    }

    /** For the table as a whole, once its files have changed. */
    void refreshStatistics(Description entry) throws IOException {
        if (table.partitionColumns().isEmpty()
                && table.hasLocation()
                && !table.handler().isPresent()
                && hasStaleStatistics(entry, site.location())) {
            hive.run("ALTER TABLE " + Sql.table(site) + UNKNOWN_ROWS);
        }
        if (!entry.detail(SPARKS_STATISTICS + "numrows").isEmpty()) {
            hive.run("ALTER TABLE " + Sql.table(site) + " UNSET TBLPROPERTIES IF EXISTS ('" + SPARKS_STATISTICS
                    + "numRows', '" + SPARKS_STATISTICS + "totalSize')");
        }
    }

    /** Once the rows are unknown, Hive no longer answers from statistics, and the metastore measures the files anew. */
    private static boolean hasStaleStatistics(Description entry, Location folder) throws IOException {
        String size = entry.detail("totalsize");
        return entry.detail("numrows").matches("\\d+")
                || entry.detail("column_stats_accurate").contains("true")
                || !(size.isEmpty()
                        || size.equals(String.valueOf(folder.fileSizes().values().stream()
                                .mapToLong(Long::longValue)
                                .sum())));
    }
}
