package io.taruca.catalog;

import io.taruca.data.Field;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The entries of one table and of its partitions in one catalog.
 *
 * <p>It remembers the catalog's answers, so use it on one thread for one comparison, and take another after creating or
 * dropping the table. A partition is named by its path as SHOW PARTITIONS spells it, and must be registered. Only
 * {@link #read} and {@link #create} may be called for a table that the catalog lacks. Failures are as in
 * {@link Catalog}.
 */
public interface TableEntries {
    /** Set while the partitions may lack new columns, so that the next run finishes what a kill cut short. */
    String CASCADING = "taruca.cascading";

    /** Empty if the table or its database is missing. Its cost does not grow with the partitions. */
    Optional<TableEntry> read() throws IOException;

    /** Creates the table with these properties, and its database if that is missing. */
    void create(Map<String, String> properties) throws IOException;

    /** Drops the table, which must be external. */
    void drop() throws IOException;

    /**
     * Appends columns to the table and to each partition, in which Hive would otherwise give null even after a reload.
     * With none to add, it only finishes an earlier call that was cut short. {@code entry} is from {@link #read}.
     */
    void addColumns(TableEntry entry, List<Field> added) throws IOException;

    /** Gives the table the wanted columns in place of its own. Its partitions have them after {@link #addColumns}. */
    void replaceColumns(TableEntry entry) throws IOException;

    /** Corrects or removes the statistics of the table as a whole, once its files have changed. */
    void refreshStatistics(TableEntry entry) throws IOException;

    /** Sets one of the table's properties, and leaves the others. */
    void setProperty(String key, String value) throws IOException;

    /** Writes it among the table's SerDe parameters. */
    void stamp(Stamp stamp) throws IOException;

    List<String> partitions() throws IOException;

    /** Registers each partition at its folder, in one call. Those that are registered already stay as they are. New ones get the stamp if that costs nothing. */
    void addPartitions(List<Map.Entry<String, Location>> partitions, Stamp stamp) throws IOException;

    /** Passes over those that are gone. Spark matches by a pattern, and may drop more. */
    void dropPartitions(List<String> partitions) throws IOException;

    /** Says which of the latest {@link #partitions} will be asked about. It changes the speed, and no answer. */
    void expect(Collection<String> asked) throws IOException;

    CatalogPath locationOf(String partition) throws IOException;

    /**
     * For partitions whose files have changed, each with its folder: gives them the table's columns and the stamp, takes
     * away statistics that no longer hold, and keeps their other properties. Returns those that the caller must drop
     * and add for that.
     */
    List<String> refresh(Map<String, Location> partitions, Stamp stamp) throws IOException;
}
