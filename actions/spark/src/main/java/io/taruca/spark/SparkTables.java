package io.taruca.spark;

import static java.util.stream.Collectors.toList;
import static scala.collection.JavaConverters.asScalaBuffer;
import static scala.collection.JavaConverters.mapAsJavaMap;
import static scala.collection.JavaConverters.mapAsScalaMap;

import io.taruca.catalog.CatalogPath;
import io.taruca.catalog.ImmutableTableEntry;
import io.taruca.catalog.TableEntry;
import io.taruca.common.Texts;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.io.Location;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.net.URI;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.package$;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.internal.HiveSerDe;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.PartitioningUtils;
import scala.Option;
import scala.collection.Seq;
import scala.collection.immutable.Map$;

/** Converts between Spark's description of a table and Taruca's. */
final class SparkTables {
    private static final String HIVE = "hive";

    private SparkTables() {}

    /** {@code schema} is the table's, unless the metastore does not hold that. */
    static TableEntry entryOf(CatalogTable table, StructType schema) {
        String inputFormat = table.storage().inputFormat().getOrElse(() -> "");
        String provider = table.provider().getOrElse(() -> HIVE);
        Option<URI> folder = table.storage().locationUri();
        Map<String, String> byLowerCase = new HashMap<>();
        mapAsJavaMap(table.properties()).forEach((name, value) -> byLowerCase.put(Texts.lower(name), value));
        ImmutableTableEntry.Builder entry = ImmutableTableEntry.builder()
                .properties(byLowerCase)
                .external(table.tableType().equals(CatalogTableType.EXTERNAL()))
                .bucketed(table.bucketSpec().isDefined())
                .format(provider.equals(HIVE) ? inputFormat : provider)
                .inputFormat(inputFormat)
                .location(new CatalogPath(folder.isDefined() ? new Path(folder.get()).toString() : ""));
        // Spark shows char and varchar as string, though they pad and cut values.
        for (StructField field : CharVarcharUtils.getRawSchema(schema).fields()) {
            String column = Texts.lower(field.name() + " " + field.dataType().simpleString());
            if (table.partitionColumnNames().contains(field.name())) {
                entry.addPartitionColumns(column);
            } else {
                entry.addColumns(column);
            }
        }
        return entry.build();
    }

    /** What CREATE TABLE hands to the catalog. {@code wanted} must have a file format or a source. */
    static CatalogTable newTable(TableHandle handle, Registration wanted, Map<String, String> properties) {
        HiveSerDe serde = wanted.storedAs()
                .map(format -> HiveSerDe.sourceToSerDe(format).get())
                .orElseGet(() -> new HiveSerDe(Option.empty(), Option.empty(), Option.empty()));
        return new CatalogTable(
                new TableIdentifier(handle.name(), Option.apply(handle.database())),
                CatalogTableType.EXTERNAL(),
                new CatalogStorageFormat(
                        uriOf(handle.location()),
                        serde.inputFormat(),
                        serde.outputFormat(),
                        serde.serde(),
                        false,
                        noEntries()),
                withColumns(withColumns(new StructType(), wanted.columns()), wanted.partitionColumns()),
                Option.apply(wanted.source().orElse(HIVE)),
                seq(wanted.partitionColumns().stream().map(Field::name).collect(toList())),
                /* bucketSpec= */ Option.empty(),
                /* owner= */ "",
                System.currentTimeMillis(),
                /* lastAccessTime= */ -1,
                /* createVersion= */ package$.MODULE$.SPARK_VERSION(),
                scalaMap(properties),
                /* stats= */ Option.empty(),
                /* viewText= */ Option.empty(),
                /* comment= */ Option.empty(),
                /* unsupportedFeatures= */ seq(Collections.emptyList()),
                /* tracksPartitionsInCatalog= */ wanted.source().isPresent(),
                /* schemaPreservesCase= */ true,
                /* ignoredProperties= */ noEntries(),
                /* viewOriginalText= */ Option.empty());
    }

    /** A partition's values as ADD PARTITION would store them. */
    static scala.collection.immutable.Map<String, String> normalized(
            scala.collection.immutable.Map<String, String> spec, StructType columns, String table) {
        return PartitioningUtils.normalizePartitionSpec(
                spec, columns, table, SQLConf.get().resolver());
    }

    /** Starts Spark's parser of types, its JSON and its casts, for a thread that would otherwise wait for the metastore. */
    static void loadClasses() {
        // The metastore's thread starts this class too. Waiting for it inside another's initializer could deadlock.
        SQLConf.get();
        StructType columns = withColumns(new StructType(), Collections.singletonList(Field.of("p", ColumnType.STRING)));
        DataType.fromJson(columns.json());
        normalized(scalaMap(Collections.singletonMap("p", "a")), columns, "t");
    }

    static StructType withColumns(StructType schema, List<Field> added) {
        StructType all = schema;
        for (Field field : added) {
            DataType type =
                    CatalystSqlParser$.MODULE$.parseDataType(field.type().toString());
            String comment = field.comment();
            all = comment == null ? all.add(field.name(), type) : all.add(field.name(), type, true, comment);
        }
        return all;
    }

    static CatalogTable withProperties(CatalogTable table, Map<String, String> properties) {
        return table.copy(
                table.identifier(),
                table.tableType(),
                table.storage(),
                table.schema(),
                table.provider(),
                table.partitionColumnNames(),
                table.bucketSpec(),
                table.owner(),
                table.createTime(),
                table.lastAccessTime(),
                table.createVersion(),
                scalaMap(properties),
                table.stats(),
                table.viewText(),
                table.comment(),
                table.unsupportedFeatures(),
                table.tracksPartitionsInCatalog(),
                table.schemaPreservesCase(),
                table.ignoredProperties(),
                table.viewOriginalText());
    }

    /** The table's file format at another folder. */
    static CatalogStorageFormat storageAt(
            CatalogTable table, Option<URI> folder, scala.collection.immutable.Map<String, String> properties) {
        CatalogStorageFormat format = table.storage();
        return format.copy(
                folder, format.inputFormat(), format.outputFormat(), format.serde(), format.compressed(), properties);
    }

    static Option<URI> uriOf(Location folder) {
        return Option.apply(CatalogUtils.stringToURI(folder.uri()));
    }

    static <T> Seq<T> seq(List<T> list) {
        return asScalaBuffer(list).toList();
    }

    static <V> scala.collection.immutable.Map<String, V> noEntries() {
        return Map$.MODULE$.empty();
    }

    static scala.collection.immutable.Map<String, String> scalaMap(Map<String, String> entries) {
        return SparkTables.<String>noEntries().$plus$plus(mapAsScalaMap(entries));
    }
}
