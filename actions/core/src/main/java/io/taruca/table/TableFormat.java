package io.taruca.table;

import static java.util.stream.Collectors.toList;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.FormatTraits;
import io.taruca.config.Settings;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.StagingFormat;
import io.taruca.io.FileSystems;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A way to keep a table: Hive's folders, Delta, HBase. A new one is a module that implements this and lists itself as
 * {@link FormatTraits} says. Nothing outside it may ask for its name in order to behave differently.
 */
public interface TableFormat extends FormatTraits {
    static TableFormat of(Format format) {
        return (TableFormat) format.traits();
    }

    static List<TableFormat> installed() {
        return Format.installed().stream().map(TableFormat::of).collect(toList());
    }

    /** The format of the plain files that it keeps: those of its side tables, and its data files if it has any. */
    FileFormat files();

    @Override
    default Format sideTables() {
        return files().name();
    }

    /** What validation writes the main table's rows in. Unless a server keeps the rows, those files become the data files. */
    default StagingFormat staging() {
        return files();
    }

    /** The operations on one table, which need not exist yet. This touches no storage. */
    TableOperations operations(TableHandle handle);

    /** How {@code catalog} declares such a table. It is not asked for a catalog that {@link #whyNotIn} rules out. */
    Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle);

    /** The server that its operations call, beside the file system. Every step then needs that server's token. */
    default Optional<TableServer> server() {
        return Optional.empty();
    }

    /** What a Spark session needs in order to read such tables. Every session gets these, and users' settings outrank them. */
    default Map<String, String> sparkOptions(Settings settings, FileSystems fileSystems) throws IOException {
        return Collections.emptyMap();
    }

    /** The catalog among {@link #sparkOptions} in which a session looks for a table that its own cannot read. */
    default Optional<String> sparkCatalog() {
        return Optional.empty();
    }

    /** Where a table of that name lies, if the format has a catalog of its own, and that shows one to this user. */
    default Optional<String> locationInOwnCatalog(
            String database, String name, Settings settings, FileSystems fileSystems) throws IOException {
        return Optional.empty();
    }

    /** Whether its own catalog is Spark's metastore, so that no name can be two tables'. */
    default boolean sharesSparksCatalog(Settings settings) {
        return false;
    }

    /** Whether the settings name a server for its {@link #sparkCatalog}. */
    default boolean hasCatalogServer(Settings settings) {
        return false;
    }

    /** Whether its operations call the metastore, whose client is among Spark's jars. */
    default boolean callsMetastore(Settings settings) {
        return false;
    }

    /** The folders that it has in a table beside those of partitions. */
    default Set<String> ownFolders() {
        return Collections.emptySet();
    }

    /** The {@code hive.input.format} without which Hive refuses a job on such a table, naming it. */
    default Optional<String> hiveInputFormat() {
        return Optional.empty();
    }

    /** A note for whoever loads a new table of this definition. */
    default Optional<String> adviceOn(TableDefinition table) {
        return Optional.empty();
    }
}
