package io.taruca.draft;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogPath;
import io.taruca.catalog.ImmutableTableEntry;
import io.taruca.catalog.TableEntry;
import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogFlags;
import io.taruca.config.CatalogKind;
import io.taruca.config.Config;
import io.taruca.config.Format;
import io.taruca.config.Key;
import io.taruca.config.PropertiesFile;
import io.taruca.config.Settings;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.step.Services;
import io.taruca.table.FileTableOperations;
import io.taruca.table.HiveHandler;
import io.taruca.table.ImmutableTableHandle;
import io.taruca.table.StatedColumns;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The definition of a table in a catalog. It lacks only what no catalog knows: the partition flags and the key. */
public final class TableDraft {
    private static final String SPARKS_SOURCE = "spark.sql.sources.provider";

    private final Settings settings;
    private final Services services;
    private final Log log;
    private final String database;
    private final String name;

    /** {@code table} is DB.TABLE. */
    public TableDraft(String table, Settings settings, Services services, Log log) {
        if (!table.matches("\\w+\\.\\w+")) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    Texts.quote(table) + " is no table's name.",
                    "Give it as DATABASE.TABLE, in ASCII letters, digits and underscores.");
        }
        this.settings = settings;
        this.services = services;
        this.log = log;
        database = Texts.lower(table.substring(0, table.indexOf('.')));
        name = Texts.lower(table.substring(table.indexOf('.') + 1));
    }

    /** Asks the formats' own catalogs first, then Spark's, and HiveServer2 for a table that those lack. */
    public String definition() throws IOException {
        for (TableFormat format : TableFormat.installed()) {
            Optional<String> uri = format.locationInOwnCatalog(database, name, settings, services.fileSystems());
            if (uri.isPresent()) {
                TableEntry entry = ImmutableTableEntry.builder()
                        .external(true)
                        .bucketed(false)
                        .format(format.name().toString())
                        .inputFormat("")
                        .location(new CatalogPath(uri.get()))
                        .build();
                return definition(
                        entry,
                        format.name(),
                        services.fileSystems().locateOnCluster(uri.get()),
                        "the table " + database + "." + name);
            }
        }
        List<CatalogKind> catalogs = Arrays.stream(CatalogKind.values())
                .filter(kind -> formatsOfFiles().stream()
                        .anyMatch(format -> CatalogFlags.isOn(format, kind, settings.config())))
                .collect(toList());
        if (catalogs.isEmpty()) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "the settings turn no catalog on.",
                    "Set " + Advice.setting(Key.USING_SPARK, true) + " or " + Advice.setting(Key.USING_HIVE, true)
                            + ".");
        }
        for (CatalogKind kind : catalogs) {
            Optional<TableEntry> entry;
            try (Catalog catalog = services.connect(kind)) {
                entry = catalog.describe(database, name);
            }
            if (entry.isPresent()) {
                return definition(entry.get(), kind + "'s table " + database + "." + name);
            }
        }
        throw new TarucaException(
                ErrorCode.USAGE,
                "there is no table " + database + "." + name + " in the catalog of "
                        + catalogs.stream().map(CatalogKind::toString).collect(joining(" or of ")) + ".",
                "Check the name, and that the settings lead to the catalog that has it.");
    }

    private String definition(TableEntry entry, String where) throws IOException {
        if (entry.view()) {
            throw new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    where + " is a view, which has no files to load into.",
                    "Name the table that it reads.");
        }
        Format format = formatOf(entry, where);
        entry.checkLoadable(where);
        return definition(entry, format, locationOf(entry), where);
    }

    private String definition(TableEntry entry, Format format, Location location, String where) throws IOException {
        TableHandle handle = ImmutableTableHandle.of(database, name, location, services.fileSystems(), settings);
        FileTableOperations files = FileTableOperations.of(format, handle).orElseThrow(IllegalStateException::new);
        StatedColumns columns = files.loggedColumns().orElseGet(entry::statedColumns);
        if (columns.types().isEmpty()) {
            throw new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    where + " states no columns, and " + handle.location() + " has no log that does.",
                    "Create the entry again with its columns, or run 'taruca init' on one of its files.");
        }
        TableText text = new TableText(handle, format, entry, new TableColumns(columns, where));
        TableDefinition table = checked(text, where);
        if (new Journal(handle.location()).head().unloaded()) {
            files.admit(table, table.schema(), log);
        }
        return text.toString();
    }

    /** Another tool's rows in a server have keys and cells of its own spelling. */
    private static List<Format> formatsOfFiles() {
        return Format.installed().stream()
                .filter(format -> !format.traits().writesRowsByKey())
                .collect(toList());
    }

    /** By a whole word of the reader's name: that of Hudi's has "Parquet" in it, and its folders are no plain table. */
    private static Format formatOf(TableEntry entry, String where) {
        String reader = Stream.of(entry.property(SPARKS_SOURCE), entry.property(HiveHandler.PROPERTY), entry.format())
                .filter(stated -> !stated.isEmpty() && !stated.equalsIgnoreCase("hive"))
                .findFirst()
                .orElse("");
        List<String> words = Arrays.asList(Texts.lower(reader).split("\\.", -1));
        List<Format> ofFiles = formatsOfFiles();
        return ofFiles.stream()
                .filter(format -> words.contains(format.toString()))
                .findFirst()
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        where + " is read with " + Texts.oneLine(reader) + ", and only tables in "
                                + ofFiles.stream().map(Format::toString).collect(joining(", ")) + " can be taken over.",
                        "Copy its rows into an external table that is STORED AS PARQUET, and take that over."));
    }

    /** To Hive, the folder of one of Spark's data sources is a parameter, and its location may be a placeholder. */
    private Location locationOf(TableEntry entry) throws IOException {
        String uri = entry.property(SPARKS_SOURCE).isEmpty()
                        || entry.property("path").isEmpty()
                ? entry.location().toString()
                : entry.property("path");
        if (FileSystems.hasScheme(uri) && !uri.matches("(?is)(file|hdfs|viewfs):.*")) {
            throw Location.unfitForTables(uri);
        }
        return services.fileSystems().locateOnCluster(uri);
    }

    /** Reads the definition as it would be once the user has filled it in. */
    private static TableDefinition checked(TableText text, String where) throws IOException {
        try {
            Config config = new Config(
                    PropertiesFile.none(),
                    PropertiesFile.parse("its definition", text.toString()),
                    PropertiesFile.of("its definition", text.anyAnswers()));
            TableDefinition table = DefinitionReader.read(new Settings(config));
            config.check();
            return table;
        } catch (TarucaException e) {
            throw new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    "no definition fits " + where + ": " + e.problem(),
                    TableColumns.COPY_IT,
                    e);
        }
    }
}
