package io.taruca.spark;

import io.taruca.common.Texts;
import io.taruca.data.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Replaces the columns of a table's entry in Spark's metastore. */
final class SparkColumns {
    /** The metastore's guard for tables whose files keep their old columns. These have been rewritten. */
    static final String GUARD = "hive.metastore.disallow.incompatible.col.type.changes";

    private SparkColumns() {}

    /** A column that keeps its name keeps its letter case, and the catalog's comment if the definition has none. */
    static void replace(ExternalCatalog client, CatalogTable table, List<Field> wanted) {
        Map<String, StructField> before = new HashMap<>();
        for (StructField field : table.dataSchema().fields()) {
            before.put(Texts.lower(field.name()), field);
        }
        StructType columns = new StructType();
        for (StructField field :
                SparkTables.withColumns(new StructType(), wanted).fields()) {
            StructField old = before.getOrDefault(field.name(), field);
            StructField named = new StructField(old.name(), field.dataType(), true, field.metadata());
            columns = columns.add(
                    field.getComment().isEmpty() && old.getComment().isDefined()
                            ? named.withComment(old.getComment().get())
                            : named);
        }
        HiveCalls.setForThisConnection(client, GUARD, "false");
        client.alterTableDataSchema(table.database(), table.identifier().table(), columns);
    }
}
