package io.taruca.table;

import static java.util.stream.Collectors.toList;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.FormatTraits;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.StagingFormat;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
    default Map<String, String> sparkOptions() {
        return Collections.emptyMap();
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
