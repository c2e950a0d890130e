package io.taruca.catalog;

import static java.util.stream.Collectors.joining;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Field;
import io.taruca.io.Location;
import io.taruca.table.HiveHandler;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** A table's entries through HiveServer2. */
final class HiveEntries implements TableEntries {
    private static final String UNKNOWN_ROWS = " UPDATE STATISTICS SET ('numRows' = '-1', 'rawDataSize' = '-1')";
    private static final String MEASURE = " COMPUTE STATISTICS NOSCAN";

    private static final String SPARKS_STATISTICS = "spark.sql.statistics.";

    /** Statistics, and what Hive, Impala and Taruca note in any partition. Nobody misses them. */
    private static final Pattern EXPENDABLE = Pattern.compile(
            "spark\\.sql\\.statistics\\..*|impala_intermediate_stats_.*|impala\\.events\\..*|taruca\\..*|numrows|rawdatasize"
                    + "|totalsize|numfiles.*|column_stats_accurate|stats_generated.*|transient_lastddltime|last_modified_.*|serialization\\.format");

    private final HiveCatalog hive;
    private final TableHandle handle;
    private final Registration table;
    private final HivePartitions partitions;
    private final HiveColumns columns;
    private @Nullable Boolean databaseExists;

    HiveEntries(HiveCatalog hive, TableHandle handle, Registration table) {
        this.hive = hive;
        this.handle = handle;
        this.table = table;
        this.partitions = new HivePartitions(hive, handle, table);
        this.columns = new HiveColumns(hive, partitions, handle, table);
    }

    private boolean databaseExists() throws IOException {
        if (databaseExists == null) {
            databaseExists = hive.hasDatabase(handle.database());
        }
        return databaseExists;
    }

    @Override
    public Optional<TableEntry> read() throws IOException {
        if (!databaseExists() || !hive.hasTable(handle.database(), handle.name())) {
            return Optional.empty();
        }
        String name = Sql.table(handle);
        return Optional.of(
                table.partitionColumns().isEmpty()
                        ? hive.unpartitioned(name)
                        : hive.partitioned(name, hive.run("DESCRIBE " + name)));
    }

    @Override
    public void create(Map<String, String> properties) throws IOException {
        if (!databaseExists()) {
            hive.run("CREATE DATABASE IF NOT EXISTS " + Sql.name(handle.database()));
        }
        Map<String, String> stated = new TreeMap<>(properties);
        // Left unsaid, it is true under hive.external.table.purge.default.
        stated.put(TableEntry.PURGE, "false");
        run(Sql.createTable(handle, table, stated));
    }

    @Override
    public void drop() throws IOException {
        run("DROP TABLE " + Sql.table(handle));
    }

    @Override
    public void addColumns(TableEntry entry, List<Field> added) throws IOException {
        if (table.handler().isPresent() && (entry.lacksHandlerOf(table) || !added.isEmpty())) {
            refit(entry, table.handler().get());
        } else if (!table.handler().isPresent()) {
            columns.add(entry, added);
        }
    }

    @Override
    public void replaceColumns(TableEntry entry) throws IOException {
        if (table.handler().isPresent()) {
            refit(entry, table.handler().get());
        } else {
            columns.replace(entry);
        }
    }

    /** Hive alters no table that has a handler, so that is taken off and set again last. Queries fail meanwhile. */
    private void refit(TableEntry entry, HiveHandler handler) throws IOException {
        if (entry.inputFormat().equals("null")) {
            throw new TarucaException(
                    ErrorCode.SCHEMA_INCOMPATIBLE,
                    "Hive cannot add columns to " + Sql.table(handle) + ", which was created with STORED BY.",
                    "Run DROP TABLE on it in Hive, which keeps the rows but not the grants, then run create-metadata-hive again.");
        }
        alter("UNSET TBLPROPERTIES IF EXISTS ('" + HiveHandler.PROPERTY + "')");
        // The real SerDe would check the columns against a mapping that cannot change together with them.
        alter("SET FILEFORMAT " + handler.formats() + " SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'");
        if (table.hasLocation()) {
            alter("SET LOCATION " + Sql.literal(handle.location().uri()));
        }
        // The one column of Spark's entry is a placeholder.
        run("SET metaconf:hive.metastore.disallow.incompatible.col.type.changes=false");
        alter("REPLACE COLUMNS " + Sql.columns(table.columns()));
        alter("SET SERDE " + handler.serde());
        alter("SET " + Sql.properties(table.properties()));
    }

    private void alter(String clause) throws IOException {
        run("ALTER TABLE " + Sql.table(handle) + " " + clause);
    }

    /** Runs a statement that may need the table's handler. */
    private void run(String sql) throws IOException {
        try {
            hive.run(sql);
        } catch (TarucaException e) {
            Optional<HiveHandler> handler = table.handler();
            if (handler.isPresent()
                    && e.problem()
                            .matches(
                                    ".*(Cannot find class|Error in loading storage handler|ClassNotFound|Class .* not found).*")) {
                throw new TarucaException(
                        ErrorCode.HANDLER_MISSING,
                        hive.kind() + " lacks " + handler.get().handler()
                                + ", without which it cannot read this table.",
                        "Add its jar to HiveServer2 and the metastore, or turn the Hive flag of this format off.",
                        e);
            }
            throw e;
        }
    }

    @Override
    public void setProperty(String key, String value) throws IOException {
        alter("SET " + Sql.properties(Collections.singletonMap(key, value)));
    }

    @Override
    public void stamp(Stamp stamp) throws IOException {
        alter(stamping(stamp));
    }

    private static String stamping(Stamp stamp) {
        return "SET SERDEPROPERTIES (" + Sql.literal(Stamp.KEY) + " = " + Sql.literal(stamp.toString()) + ")";
    }

    @Override
    public List<String> partitions() throws IOException {
        return partitions.list();
    }

    @Override
    public void addPartitions(List<Map.Entry<String, Location>> added, Stamp stamp) throws IOException {
        alter(added.stream()
                .map(partition -> Sql.partition(table.partitionColumns(), partition.getKey()) + " LOCATION "
                        + Sql.literal(partition.getValue().uri()))
                .collect(joining(" ", "ADD IF NOT EXISTS ", "")));
    }

    @Override
    public void dropPartitions(List<String> dropped) throws IOException {
        alter(dropped.stream()
                .map(path -> Sql.partition(table.partitionColumns(), path))
                .collect(joining(", ", "DROP IF EXISTS ", "")));
    }

    @Override
    public void expect(Collection<String> asked) {
        partitions.expect(asked);
    }

    @Override
    public CatalogPath locationOf(String partition) throws IOException {
        CatalogPath location = partitions.entry(partition).location();
        // Hive's description does not tell a char's padding from its own.
        String stripped = StringUtils.stripEnd(partition, " ");
        return location.toString().endsWith("/" + stripped)
                ? new CatalogPath(location + partition.substring(stripped.length()))
                : location;
    }

    @Override
    public List<String> refresh(Map<String, Location> changed, Stamp stamp) throws IOException {
        List<String> toAddAnew = new ArrayList<>();
        List<String> resized = new ArrayList<>();
        List<String> unstamped = new ArrayList<>();
        for (Map.Entry<String, Location> partition : changed.entrySet()) {
            String path = partition.getKey();
            TableEntry entry = partitions.entry(path);
            // No statement removes a partition's property. A stale estimate is the lesser harm than losing someone's
            // own.
            if (!entry.property(SPARKS_STATISTICS + "totalsize").isEmpty()
                    && partitions.describe(path).parameters().stream()
                            .allMatch(key -> EXPENDABLE.matcher(key).matches())) {
                toAddAnew.add(path);
                continue;
            }
            if (!Texts.lower(entry.format()).contains(table.signature())) {
                partitions.alter(path, "SET FILEFORMAT " + StringUtils.removeStart(table.clause(), "STORED AS "));
            }
            columns.giveTo(path);
            if (forgetCounts(entry, partitions.nameOf(path), partition.getValue())) {
                resized.add(path);
            }
            if (!stamp.isOn(entry)) {
                unstamped.add(path);
            }
        }
        partitions.runOn(resized, name -> "ANALYZE TABLE " + name + MEASURE);
        partitions.runOn(unstamped, name -> "ALTER TABLE " + name + " " + stamping(stamp));
        return toAddAnew;
    }

    @Override
    public void refreshStatistics(TableEntry entry) throws IOException {
        if (table.partitionColumns().isEmpty()
                && table.hasLocation()
                && !table.handler().isPresent()
                && forgetCounts(entry, Sql.table(handle), handle.location())) {
            hive.run("ANALYZE TABLE " + Sql.table(handle) + MEASURE);
        } else if (!table.partitionColumns().isEmpty()
                && entry.property("numrows").matches("\\d+")) {
            // Impala counts a partitioned table as a whole too.
            hive.run("ALTER TABLE " + Sql.table(handle) + UNKNOWN_ROWS);
        }
        if (!entry.property(SPARKS_STATISTICS + "totalsize").isEmpty()) {
            hive.run("ALTER TABLE " + Sql.table(handle) + " UNSET TBLPROPERTIES IF EXISTS ('" + SPARKS_STATISTICS
                    + "numRows', '" + SPARKS_STATISTICS + "totalSize')");
        }
    }

    /** Takes away the statistics that measuring the files would not correct. Returns whether they must be measured. */
    private boolean forgetCounts(TableEntry entry, String name, Location folder) throws IOException {
        boolean counted = entry.property("numrows").matches("\\d+");
        // Hive takes the rows of the other formats from their footers.
        if (entry.property("column_stats_accurate").contains("COLUMN_STATS")
                || (counted && !table.filesStateRowCount())) {
            hive.run("ALTER TABLE " + name + UNKNOWN_ROWS);
        }
        String size = entry.property("totalsize");
        return counted
                || !(size.isEmpty()
                        || size.equals(String.valueOf(folder.fileSizes().values().stream()
                                .mapToLong(Long::longValue)
                                .sum())));
    }
}
