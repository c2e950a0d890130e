package io.taruca.spark;

import static scala.collection.JavaConverters.mapAsJavaMap;
import static scala.collection.JavaConverters.seqAsJavaList;

import io.taruca.catalog.CatalogPath;
import io.taruca.catalog.ImmutableTableEntry;
import io.taruca.catalog.TableEntry;
import io.taruca.common.Texts;
import java.net.URI;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Spark's two kinds of table as {@link TableEntry}s. */
final class SparkTables {
    private SparkTables() {}

    /** Of a table that the metastore describes. */
    static TableEntry entryOf(CatalogTable table, SparkSession session) {
        // Spark before 2.1 left a data source's columns to be found in its files.
        StructType schema =
                table.schema().isEmpty() ? session.table(table.identifier()).schema() : table.schema();
        String inputFormat = table.storage().inputFormat().getOrElse(() -> "");
        String provider = table.provider().getOrElse(() -> "hive");
        Option<URI> folder = table.storage().locationUri();
        return entry(schema, seqAsJavaList(table.partitionColumnNames()), mapAsJavaMap(table.properties()))
                .external(table.tableType().equals(CatalogTableType.EXTERNAL()))
                .bucketed(table.bucketSpec().isDefined())
                .format(provider.equals("hive") ? inputFormat : provider)
                .inputFormat(inputFormat)
                .location(new CatalogPath(folder.isDefined() ? new Path(folder.get()).toString() : ""))
                .build();
    }

    /** Of a table that describes itself, as Delta's does. The catalog knows no partitions or buckets of it. */
    static TableEntry entryOf(Table table) {
        Map<String, String> properties = table.properties();
        return entry(CatalogV2Util.v2ColumnsToStructType(table.columns()), Collections.emptyList(), properties)
                .external(properties.containsKey(TableCatalog.PROP_EXTERNAL))
                .bucketed(false)
                .format(properties.getOrDefault(TableCatalog.PROP_PROVIDER, ""))
                .inputFormat("")
                .location(new CatalogPath(properties.getOrDefault(TableCatalog.PROP_LOCATION, "")))
                .build();
    }

    private static ImmutableTableEntry.Builder entry(
            StructType schema, List<String> partitionColumns, Map<String, String> properties) {
        Map<String, String> byLowerCase = new HashMap<>();
        properties.forEach((name, value) -> byLowerCase.put(Texts.lower(name), value));
        ImmutableTableEntry.Builder entry = ImmutableTableEntry.builder().properties(byLowerCase);
        // Spark shows char and varchar as string, though they pad and cut values.
        for (StructField field : CharVarcharUtils.getRawSchema(schema).fields()) {
            String column = Texts.lower(field.name() + " " + field.dataType().simpleString());
            if (partitionColumns.contains(field.name())) {
                entry.addPartitionColumns(column);
            } else {
                entry.addColumns(column);
            }
        }
        return entry;
    }
}
