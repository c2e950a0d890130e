package io.taruca.spark;

import static io.taruca.spark.SparkTables.noEntries;
import static io.taruca.spark.SparkTables.scalaMap;
import static io.taruca.spark.SparkTables.seq;
import static java.util.stream.Collectors.toList;
import static scala.collection.JavaConverters.mapAsJavaMap;
import static scala.collection.JavaConverters.seqAsJavaList;

import io.taruca.catalog.CatalogPartitions;
import io.taruca.catalog.CatalogPath;
import io.taruca.catalog.PartitionGroups;
import io.taruca.catalog.PartitionLimit;
import io.taruca.catalog.Sql;
import io.taruca.catalog.Stamp;
import io.taruca.catalog.TableEntries;
import io.taruca.catalog.TableEntry;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.io.Location;
import io.taruca.table.HiveHandler;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.execution.command.CommandUtils;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.StaticSQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;
import scala.Option;
import scala.collection.Seq;
import scala.math.BigInt;

/** A table's entries through Spark's catalog classes. Each change is the one that Spark SQL's statement would make. */
final class SparkEntries implements TableEntries {
    /** Spark lists about so many in the time that it takes to fetch one. */
    private static final int LISTED_FOR_ONE_FETCHED = 20;

    private static final Pattern STATISTIC = Pattern.compile(
            "spark\\.sql\\.statistics\\..*|numRows|rawDataSize|totalSize|numFiles|numFilesErasureCoded|COLUMN_STATS_ACCURATE|impala_intermediate_stats_.*");

    private final SparkCatalog spark;
    private final Metastore metastore;
    private final TableHandle handle;
    private final String database;
    private final String name;
    private final Registration wanted;
    private final Map<List<String>, CatalogTablePartition> known = new HashMap<>();
    private List<String> registered = Collections.emptyList();
    private @Nullable CatalogTable fetched;

    SparkEntries(SparkCatalog spark, Metastore metastore, TableHandle handle, Registration wanted) {
        this.spark = spark;
        this.metastore = metastore;
        this.handle = handle;
        this.database = handle.database();
        this.name = handle.name();
        this.wanted = wanted;
    }

    @Override
    public Optional<TableEntry> read() {
        if (!metastore.ask(client -> client.tableExists(database, name))) {
            return Optional.empty();
        }
        CatalogTable table = table();
        // Spark before 2.1 left a data source's columns to be found in its files.
        StructType schema = table.schema().isEmpty()
                        && !wanted.columns().isEmpty()
                        && table.provider().exists(source -> Texts.lower(source).contains(wanted.signature()))
                ? spark.inSession(session -> session.table(table.identifier()).schema())
                : table.schema();
        return Optional.of(metastore.ask(client -> SparkTables.entryOf(table, schema)));
    }

    private CatalogTable table() {
        if (fetched == null) {
            fetched = metastore.ask(client -> client.getTable(database, name));
        }
        return fetched;
    }

    /** A call after which the table's own entry is read again. */
    private void alter(Consumer<ExternalCatalog> call) {
        fetched = null;
        metastore.tell(call);
    }

    @Override
    public void create(Map<String, String> properties) {
        metastore.tell(this::createDatabase);
        if (metastore.ask(client -> needsSession())) {
            spark.run(Sql.createTable(handle, wanted, properties));
        } else {
            alter(client -> client.createTable(SparkTables.newTable(handle, wanted, properties), false));
        }
    }

    private boolean needsSession() {
        return !(wanted.storedAs().isPresent() || wanted.source().isPresent())
                || wanted.sessionSwitches().stream()
                        .anyMatch(key -> Boolean.parseBoolean(
                                SQLConf.get().getConfString(key, "false").trim()));
    }

    private void createDatabase(ExternalCatalog client) {
        if (client.databaseExists(database)) {
            return;
        }
        SQLConf conf = SQLConf.get();
        // No session would start on a metastore that had it.
        if (database.equals(conf.getConf(StaticSQLConf.GLOBAL_TEMP_DATABASE()))) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    "Spark reserves the database " + database + " for temporary views.",
                    "Use another database.");
        }
        URI folder = CatalogUtils.makeQualifiedDBObjectPath(
                CatalogUtils.stringToURI(database + ".db"), conf.warehousePath(), metastore.hadoopSettings());
        Map<String, String> owner = Collections.singletonMap("owner", Utils.getCurrentUserName());
        client.createDatabase(new CatalogDatabase(database, "", folder, scalaMap(owner)), /* ignoreIfExists= */ true);
    }

    @Override
    public void drop() {
        alter(client -> client.dropTable(database, name, /* ignoreIfNotExists= */ false, /* purge= */ false));
    }

    @Override
    public void addColumns(TableEntry entry, List<Field> added) {
        boolean partitioned = !wanted.partitionColumns().isEmpty();
        if (!added.isEmpty()) {
            if (partitioned) {
                editProperties(properties -> properties.put(CASCADING, "true"));
            }
            StructType before = table().dataSchema();
            alter(client -> client.alterTableDataSchema(database, name, SparkTables.withColumns(before, added)));
        }
        if (partitioned && (!added.isEmpty() || entry.isTrue(CASCADING))) {
            // Spark has no CASCADE.
            List<String> all = partitions();
            expect(all);
            save(all.stream().map(this::entry).collect(toList()));
            editProperties(properties -> properties.remove(CASCADING));
        }
    }

    @Override
    public void replaceColumns(TableEntry entry) {
        if (!wanted.partitionColumns().isEmpty()) {
            editProperties(properties -> properties.put(CASCADING, "true"));
        }
        CatalogTable table = table();
        alter(client -> SparkColumns.replace(client, table, wanted.columns()));
    }

    private void editProperties(Consumer<Map<String, String>> edit) {
        alter(client -> {
            CatalogTable table = client.getTable(database, name);
            Map<String, String> properties = new HashMap<>(mapAsJavaMap(table.properties()));
            edit.accept(properties);
            client.alterTable(SparkTables.withProperties(table, properties));
        });
    }

    @Override
    public void setProperty(String key, String value) {
        // Spark would write back the columns and formats that it made of a handler's entry. Hive's step has such a
        // table.
        if (!table().properties().contains(HiveHandler.PROPERTY)) {
            editProperties(properties -> properties.put(key, value));
        }
    }

    @Override
    public void stamp(Stamp stamp) {
        alter(client -> {
            CatalogTable table = client.getTable(database, name);
            client.alterTable(table.withNewStorage(
                    table.storage().locationUri(),
                    table.storage().inputFormat(),
                    table.storage().outputFormat(),
                    table.storage().compressed(),
                    table.storage().serde(),
                    stamped(table.storage().properties(), stamp)));
        });
    }

    private static scala.collection.immutable.Map<String, String> stamped(
            scala.collection.immutable.Map<String, String> parameters, Stamp stamp) {
        return parameters.updated(Stamp.KEY, stamp.toString());
    }

    @Override
    public List<String> partitions() {
        if (DDLUtils.isDatasourceTable(table()) && !table().tracksPartitionsInCatalog()) {
            throw new TarucaException(
                    ErrorCode.SPARK_FAILED,
                    "Spark does not keep the partitions of " + Sql.table(handle) + " in the metastore.",
                    "Run MSCK REPAIR TABLE on it in Spark, then run the step again.");
        }
        registered = new ArrayList<>(
                seqAsJavaList(metastore.ask(client -> client.listPartitionNames(database, name, Option.empty()))));
        return registered;
    }

    @Override
    public void addPartitions(List<Map.Entry<String, Location>> partitions, Stamp stamp) {
        CatalogTable table = table();
        metastore.tell(client -> client.createPartitions(
                database,
                name,
                seq(partitions.stream()
                        .map(partition -> newPartition(table, partition.getKey(), partition.getValue(), stamp))
                        .collect(toList())),
                /* ignoreIfExists= */ true));
        forgetSparksStatistics();
    }

    private static CatalogTablePartition newPartition(CatalogTable table, String path, Location folder, Stamp stamp) {
        return new CatalogTablePartition(
                SparkTables.normalized(spec(table, path), table.partitionSchema(), table.qualifiedName()),
                SparkTables.storageAt(
                        table, SparkTables.uriOf(folder), table.storage().properties()),
                stamped(noEntries(), stamp),
                System.currentTimeMillis(),
                /* lastAccessTime= */ -1,
                /* stats= */ Option.empty());
    }

    @Override
    public void dropPartitions(List<String> partitions) {
        CatalogTable table = table();
        metastore.tell(client -> client.dropPartitions(
                database,
                name,
                seq(partitions.stream().map(path -> spec(table, path)).collect(toList())),
                /* ignoreIfNotExists= */ true,
                /* purge= */ false,
                /* retainData= */ true));
        forgetSparksStatistics();
    }

    private static scala.collection.immutable.Map<String, String> spec(CatalogTable table, String partition) {
        List<String> values = Partitions.values(partition);
        Map<String, String> spec = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            spec.put(table.partitionColumnNames().apply(i), values.get(i));
        }
        return scalaMap(spec);
    }

    @Override
    public void expect(Collection<String> asked) {
        // The others are fetched one by one when they are asked about.
        new PartitionGroups(LISTED_FOR_ONE_FETCHED, folder -> PartitionLimit.allows(() -> fetchBeneath(folder)))
                .reach(asked, registered);
    }

    private void fetchBeneath(String folder) {
        CatalogTable table = table();
        List<String> columns = seqAsJavaList(table.partitionColumnNames());
        Seq<CatalogTablePartition> found = metastore.ask(client -> client.listPartitions(
                database, name, folder.isEmpty() ? Option.empty() : Option.apply(spec(table, folder))));
        for (CatalogTablePartition partition : seqAsJavaList(found)) {
            known.put(columns.stream().map(partition.spec()::apply).collect(toList()), partition);
        }
    }

    private CatalogTablePartition entry(String partition) {
        CatalogTable table = table();
        return known.computeIfAbsent(
                Partitions.values(partition),
                values -> metastore.ask(client -> client.getPartition(database, name, spec(table, partition))));
    }

    @Override
    public CatalogPath locationOf(String partition) {
        return new CatalogPath(new Path(entry(partition).location()).toString());
    }

    /** A partition that Spark saves again gets the table's columns. */
    @Override
    public List<String> refresh(Map<String, Location> partitions, Stamp stamp) {
        List<CatalogTablePartition> current = new ArrayList<>();
        for (String partition : partitions.keySet()) {
            CatalogTablePartition old = entry(partition);
            Map<String, String> parameters = new HashMap<>(mapAsJavaMap(old.parameters()));
            parameters
                    .keySet()
                    .removeIf(key ->
                            key.equals(Stamp.KEY) || STATISTIC.matcher(key).matches());
            current.add(new CatalogTablePartition(
                    old.spec(),
                    SparkTables.storageAt(
                            table(),
                            old.storage().locationUri(),
                            stamped(old.storage().properties(), stamp)),
                    scalaMap(parameters),
                    old.createTime(),
                    old.lastAccessTime(),
                    Option.empty()));
        }
        save(current);
        return Collections.emptyList();
    }

    private void save(List<CatalogTablePartition> partitions) {
        for (List<CatalogTablePartition> batch : CatalogPartitions.batches(partitions)) {
            metastore.tell(client -> client.alterPartitions(database, name, seq(batch)));
        }
    }

    @Override
    public void refreshStatistics(TableEntry entry) throws IOException {
        // A format that tells the catalog its columns also keeps the statistics.
        if (wanted.columns().isEmpty()) {
            return;
        }
        boolean measured = table().stats().isDefined();
        if (table().ignoredProperties().get("numRows").exists(rows -> !rows.equals("-1"))) {
            editProperties(properties -> {
                properties.put("numRows", "-1");
                properties.put("rawDataSize", "-1");
                properties.put("COLUMN_STATS_ACCURATE", "false");
            });
        }
        forgetSparksStatistics();
        // The metastore's own size of an unpartitioned table would count otherwise.
        if (measured && wanted.partitionColumns().isEmpty()) {
            long size = handle.location().fileSizes().values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            Option<CatalogStatistics> changed =
                    CommandUtils.compareAndGetNewStats(table().stats(), BigInt.apply(size), Option.empty());
            if (changed.isDefined()) {
                alter(client -> client.alterTableStats(database, name, changed));
            }
        }
    }

    private void forgetSparksStatistics() {
        if (table().stats().isDefined()) {
            alter(client -> client.alterTableStats(database, name, Option.empty()));
        }
    }
}
