package io.taruca.spark;

import static java.util.stream.Collectors.toList;
import static scala.collection.JavaConverters.seqAsJavaList;

import io.taruca.catalog.CatalogPartitions;
import io.taruca.catalog.CatalogPath;
import io.taruca.catalog.Sql;
import io.taruca.catalog.TableEntries;
import io.taruca.catalog.TableEntry;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.io.Location;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.V1Table;
import scala.Option;
import scala.Tuple2;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** A table's entries through Spark's catalog classes. Spark SQL would take a statement a partition, or has none. */
final class SparkEntries implements TableEntries {
    /** Set while the partitions may lack new columns, so that the next run finishes what a kill cut short. */
    private static final String CASCADING = "taruca.cascading";

    /** Spark lists about so many in the time that it takes to fetch one. */
    private static final int LISTED_FOR_ONE_FETCHED = 20;

    private static final Pattern STATISTIC = Pattern.compile(
            "spark\\.sql\\.statistics\\..*|numRows|rawDataSize|totalSize|numFiles|COLUMN_STATS_ACCURATE");

    private final SparkCatalog spark;
    private final TableHandle handle;
    private final Registration wanted;
    private final Map<List<String>, CatalogTablePartition> known = new HashMap<>();
    private @Nullable CatalogTable fetched;

    SparkEntries(SparkCatalog spark, TableHandle handle, Registration wanted) {
        this.spark = spark;
        this.handle = handle;
        this.wanted = wanted;
    }

    @Override
    public boolean databaseExists() {
        return spark.ask(metastore -> metastore.databaseExists(handle.database()));
    }

    @Override
    public Optional<TableEntry> read() {
        return spark.inSession(this::read);
    }

    /** Through the session's catalog, since the metastore holds a mere placeholder of a table such as Delta's. */
    private Optional<TableEntry> read(SparkSession session) {
        TableCatalog catalog =
                (TableCatalog) session.sessionState().catalogManager().v2SessionCatalog();
        Table table;
        try {
            table = catalog.loadTable(Identifier.of(new String[] {handle.database()}, handle.name()));
        } catch (NoSuchTableException e) {
            return Optional.empty();
        }
        if (!(table instanceof V1Table)) {
            return Optional.of(SparkTables.entryOf(table));
        }
        fetched = ((V1Table) table).catalogTable();
        return Optional.of(SparkTables.entryOf(fetched, session));
    }

    private CatalogTable table() {
        if (fetched == null) {
            fetched = spark.ask(metastore -> metastore.getTable(handle.database(), handle.name()));
        }
        return fetched;
    }

    @Override
    public void addColumns(TableEntry entry, List<Field> added) {
        boolean partitioned = !wanted.partitionColumns().isEmpty();
        if (!added.isEmpty()) {
            if (partitioned) {
                alter("SET " + Sql.properties(Collections.singletonMap(CASCADING, "true")));
            }
            alter("ADD COLUMNS " + Sql.columns(added));
            fetched = null;
        }
        if (partitioned && (!added.isEmpty() || entry.isTrue(CASCADING))) {
            // Spark SQL has no CASCADE.
            save(allPartitions());
            alter("UNSET TBLPROPERTIES ('" + CASCADING + "')");
        }
    }

    private void alter(String clause) {
        spark.run("ALTER TABLE " + Sql.table(handle) + " " + clause);
    }

    private Seq<CatalogTablePartition> allPartitions() {
        return spark.ask(metastore -> metastore.listPartitions(handle.database(), handle.name(), Option.empty()));
    }

    private List<String> partitionColumns() {
        return seqAsJavaList(table().partitionColumnNames());
    }

    @Override
    public void expect(int asked, int registered) {
        if (asked > 1 && asked > registered / LISTED_FOR_ONE_FETCHED) {
            List<String> columns = partitionColumns();
            for (CatalogTablePartition partition : seqAsJavaList(allPartitions())) {
                known.put(columns.stream().map(partition.spec()::apply).collect(toList()), partition);
            }
        }
    }

    private CatalogTablePartition entry(String partition) {
        List<String> columns = partitionColumns();
        return known.computeIfAbsent(
                Partitions.values(partition),
                values -> spark.ask(metastore -> metastore.getPartition(
                        handle.database(),
                        handle.name(),
                        scalaMap(IntStream.range(0, columns.size())
                                .mapToObj(i -> new Tuple2<>(columns.get(i), values.get(i)))))));
    }

    private static scala.collection.immutable.Map<String, String> scalaMap(Stream<Tuple2<String, String>> entries) {
        return scala.collection.immutable.Map$.MODULE$
                .<String, String>empty()
                .$plus$plus(JavaConverters.asScalaBuffer(entries.collect(toList())));
    }

    @Override
    public CatalogPath locationOf(String partition) {
        return new CatalogPath(new Path(entry(partition).location()).toString());
    }

    /** A partition that Spark saves again gets the table's columns. */
    @Override
    public List<String> refresh(Map<String, Location> partitions) {
        List<CatalogTablePartition> current = new ArrayList<>();
        for (String partition : partitions.keySet()) {
            CatalogTablePartition old = entry(partition);
            CatalogStorageFormat format = table().storage();
            current.add(new CatalogTablePartition(
                    old.spec(),
                    new CatalogStorageFormat(
                            old.storage().locationUri(),
                            format.inputFormat(),
                            format.outputFormat(),
                            format.serde(),
                            format.compressed(),
                            old.storage().properties()),
                    scalaMap(seqAsJavaList(old.parameters().toList()).stream()
                            .filter(parameter ->
                                    !STATISTIC.matcher(parameter._1()).matches())),
                    old.createTime(),
                    old.lastAccessTime(),
                    Option.empty()));
        }
        for (List<CatalogTablePartition> batch : CatalogPartitions.batches(current)) {
            save(JavaConverters.asScalaBuffer(batch));
        }
        return Collections.emptyList();
    }

    private void save(Seq<CatalogTablePartition> partitions) {
        spark.ask(metastore -> {
            metastore.alterPartitions(handle.database(), handle.name(), partitions);
            return partitions;
        });
    }

    @Override
    public void refreshStatistics(TableEntry entry) {
        // A format that tells the catalog its columns also keeps the statistics.
        if (wanted.columns().isEmpty()) {
            return;
        }
        CatalogTable table = table();
        if (table.ignoredProperties().get("numRows").exists(rows -> !rows.equals("-1"))) {
            alter("SET TBLPROPERTIES ('numRows' = '-1', 'rawDataSize' = '-1', 'COLUMN_STATS_ACCURATE' = 'false')");
        }
        if (table.stats().isDefined()) {
            spark.ask(metastore -> {
                metastore.alterTableStats(handle.database(), handle.name(), Option.empty());
                return table;
            });
            // The metastore's own size of an unpartitioned table would count otherwise.
            if (wanted.partitionColumns().isEmpty()) {
                spark.run("ANALYZE TABLE " + Sql.table(handle) + " COMPUTE STATISTICS NOSCAN");
            }
        }
    }
}
