package io.taruca.spark;

import static java.util.stream.Collectors.toList;
import static scala.collection.JavaConverters.seqAsJavaList;

import io.taruca.catalog.CatalogPartitions;
import io.taruca.catalog.CatalogPath;
import io.taruca.catalog.PartitionEntries;
import io.taruca.catalog.Sql;
import io.taruca.data.Partitions;
import io.taruca.io.Location;
import io.taruca.table.TableHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import scala.Option;
import scala.Tuple2;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** A table's entries through Spark's catalog classes. Spark SQL would take a statement a partition, or has none. */
public final class SparkEntries implements PartitionEntries {
    /** Spark lists about so many in the time that it takes to fetch one. */
    private static final int LISTED_FOR_ONE_FETCHED = 20;

    private static final Pattern STATISTIC = Pattern.compile(
            "spark\\.sql\\.statistics\\..*|numRows|rawDataSize|totalSize|numFiles|COLUMN_STATS_ACCURATE");

    private final SparkCatalog spark;
    private final TableHandle handle;
    private final org.apache.spark.sql.catalyst.catalog.CatalogTable table;
    private final List<String> columns;
    private final Map<List<String>, CatalogTablePartition> known = new HashMap<>();

    public SparkEntries(SparkCatalog spark, TableHandle handle) {
        this.spark = spark;
        this.handle = handle;
        this.table = spark.ask(metastore -> metastore.getTable(handle.database(), handle.name()));
        this.columns = seqAsJavaList(table.partitionColumnNames());
    }

    public SparkEntries expecting(int wanted, int registered) {
        if (wanted > 1 && wanted > registered / LISTED_FOR_ONE_FETCHED) {
            for (CatalogTablePartition partition : seqAsJavaList(spark.ask(
                    metastore -> metastore.listPartitions(handle.database(), handle.name(), Option.empty())))) {
                known.put(columns.stream().map(partition.spec()::apply).collect(toList()), partition);
            }
        }
        return this;
    }

    private CatalogTablePartition entry(String partition) {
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
        CatalogStorageFormat format = table.storage();
        for (String partition : partitions.keySet()) {
            CatalogTablePartition old = entry(partition);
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

    /** Spark SQL has no CASCADE. */
    public void cascadeColumns() {
        save(spark.ask(metastore -> metastore.listPartitions(handle.database(), handle.name(), Option.empty())));
    }

    private void save(Seq<CatalogTablePartition> partitions) {
        spark.ask(metastore -> {
            metastore.alterPartitions(handle.database(), handle.name(), partitions);
            return partitions;
        });
    }

    /** For the table as a whole, once its files have changed. */
    public void refreshStatistics() {
        if (table.ignoredProperties().get("numRows").exists(rows -> !rows.equals("-1"))) {
            spark.run("ALTER TABLE " + Sql.table(handle)
                    + " SET TBLPROPERTIES ('numRows' = '-1', 'rawDataSize' = '-1', 'COLUMN_STATS_ACCURATE' = 'false')");
        }
        if (table.stats().isDefined()) {
            spark.ask(metastore -> {
                metastore.alterTableStats(handle.database(), handle.name(), Option.empty());
                return table;
            });
            // The metastore's own size of an unpartitioned table would count otherwise.
            if (columns.isEmpty()) {
                spark.run("ANALYZE TABLE " + Sql.table(handle) + " COMPUTE STATISTICS NOSCAN");
            }
        }
    }
}
