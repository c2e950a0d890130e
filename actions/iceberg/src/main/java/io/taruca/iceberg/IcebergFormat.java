package io.taruca.iceberg;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.Settings;
import io.taruca.data.TableSchema;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.ParquetFormat;
import io.taruca.fileformat.StagingFormat;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.table.ImmutableHiveHandler;
import io.taruca.table.ImmutableTableHandle;
import io.taruca.table.Registration;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableServer;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Parquet files that count once a snapshot in an Iceberg catalog names them. */
public final class IcebergFormat implements TableFormat {
    static final String METADATA = "metadata";

    @Override
    public Format name() {
        return Format.of("iceberg");
    }

    @Override
    public FileFormat files() {
        return new ParquetFormat();
    }

    @Override
    public StagingFormat staging() {
        return new IcebergFiles();
    }

    @Override
    public Format sideTables() {
        return name();
    }

    @Override
    public boolean commitsSideTables() {
        return true;
    }

    @Override
    public Set<String> ownFolders() {
        return new HashSet<>(Arrays.asList(METADATA, "data"));
    }

    @Override
    public TableOperations operations(TableHandle handle) {
        return new IcebergOperations(handle);
    }

    @Override
    public void check(Settings settings) {
        new CatalogSettings(settings).check();
    }

    @Override
    public Optional<String> whyNotOnObjectStore(Settings settings) {
        return !hasCatalogServer(settings)
                ? Optional.of(
                        "A Hadoop catalog commits by a rename. Set iceberg.type to rest or hive, and iceberg.uri.")
                : Optional.empty();
    }

    private static CatalogSettings.Type typeOf(Settings settings) {
        return new CatalogSettings(settings).type();
    }

    @Override
    public boolean hasCatalogServer(Settings settings) {
        return typeOf(settings) != CatalogSettings.Type.HADOOP;
    }

    @Override
    public boolean callsMetastore(Settings settings) {
        return typeOf(settings) == CatalogSettings.Type.HIVE;
    }

    @Override
    public boolean sharesSparksCatalog(Settings settings) {
        return new CatalogSettings(settings).isSparksMetastore();
    }

    @Override
    public Optional<String> locationInOwnCatalog(
            String database, String name, Settings settings, FileSystems fileSystems) throws IOException {
        Location folder = new CatalogSettings(settings).folderOf(database, name, fileSystems);
        return new IcebergTable(ImmutableTableHandle.of(database, name, folder, fileSystems, settings)).locationIfAny();
    }

    @Override
    public Optional<TableServer> server() {
        return Optional.of(new CatalogService());
    }

    @Override
    public Optional<String> registeredByCommit(CatalogKind catalog, Settings settings) {
        if (catalog == CatalogKind.SPARK && new CatalogSettings(settings).mayLieOutside()) {
            return Optional.of(
                    "Spark gets no entry for a table with a location of its own and no catalog server. It reads that folder with format(\"iceberg\").");
        }
        return catalog == CatalogKind.SPARK || callsMetastore(settings)
                ? Optional.of(catalog + " needs no entry: the commit has put the table in "
                        + new CatalogSettings(settings).title() + ".")
                : Optional.empty();
    }

    /** Hive's entry for a table of another catalog. It takes the columns from there. */
    @Override
    public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
        return ImmutableHiveHandler.builder()
                .handler("org.apache.iceberg.mr.hive.HiveIcebergStorageHandler")
                .inputFormat("org.apache.iceberg.mr.hive.HiveIcebergInputFormat")
                .serde("'org.apache.iceberg.mr.hive.HiveIcebergSerDe'")
                .build()
                .registration()
                .signature("iceberg")
                .putProperties(
                        "iceberg.catalog",
                        typeOf(handle.settings()) == CatalogSettings.Type.HADOOP
                                ? "location_based_table"
                                : CatalogSettings.NAME)
                .build();
    }

    @Override
    public Map<String, String> sparkOptions(Settings settings, FileSystems fileSystems) throws IOException {
        String catalog = "spark.sql.catalog." + CatalogSettings.NAME;
        Map<String, String> options = new TreeMap<>();
        options.put(catalog, "org.apache.iceberg.spark.SparkCatalog");
        options.put(catalog + ".cache-enabled", "false");
        // Since 3.5.4 Spark frees each batch, and Iceberg before 1.7.2 then writes the next one into the freed memory.
        options.put("spark.sql.iceberg.vectorization.enabled", "false");
        new CatalogSettings(settings)
                .properties(fileSystems)
                .forEach((key, value) -> options.put(catalog + "." + key, value));
        return options;
    }

    @Override
    public Optional<String> sparkCatalog() {
        return Optional.of(CatalogSettings.NAME);
    }
}
