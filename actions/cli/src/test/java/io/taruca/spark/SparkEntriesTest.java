package io.taruca.spark;

import static io.taruca.config.CatalogKind.SPARK;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.Sql;
import io.taruca.common.ErrorCode;
import io.taruca.config.ColumnKey;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import io.taruca.step.Step;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.SparkContext$;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Taruca registers tables in the database {@code db}, and Spark SQL registers the same folders in {@code twin}. */
@Tag("slow")
class SparkEntriesTest {
    private static final List<String> ODD_VALUES =
            List.of("A/B", "10:30", "O'Higgins", "50%", "%2F", "a=b", "Ñuñoa", "${env:HOME}", "a\\b", "a b+c");
    private static final String COMMENT = "it's ${a}; \"b\" ñ";
    private static final String COLUMNS = "v string COMMENT " + Sql.literal(COMMENT) + ", n bigint, t timestamp";
    private static final String CREATED = " TBLPROPERTIES ('taruca.created' = 'true')";
    private static final List<String> NOT_COMPARED = List.of("transient_lastDdlTime", "taruca.change");

    @TempDir
    Path dir;

    /** What Spark SQL is to run, in the order of Taruca's changes. */
    private final List<String> statements = new ArrayList<>(List.of("CREATE DATABASE twin"));

    private String database() {
        return "jdbc:derby:" + dir.resolve("warehouse/_catalog/derby") + ";create=true";
    }

    private Warehouse table(String name, String format, String definition) {
        return new Warehouse(dir, definition)
                .set("name", name)
                .set("format", format)
                .set("column.v.comment", COMMENT)
                .set("Using_SPARK.active", true);
    }

    private Warehouse partitioned(String name, String format) {
        return table(name, format, Warehouse.replacing("v string", "n bigint", "t timestamp"));
    }

    private static String at(Warehouse table, String... folders) throws IOException {
        String path = folders.length == 0 ? "" : "/" + String.join("/", folders);
        return " LOCATION " + Sql.literal(table.location().uri() + path);
    }

    /** A context that a run has started lives until the run is closed. Returns the table's schema. */
    private static TableSchema runWithoutSpark(StepName step, ImmutableRequest.Builder request) throws IOException {
        try (Context run = new Context(request.build())) {
            Step.named(step).execute(run);
            assertThat(SparkContext$.MODULE$.getActive().isDefined())
                    .as("a SparkContext runs")
                    .isFalse();
            return run.journal().head().schema();
        }
    }

    private static TableSchema loadWithoutSpark(Warehouse table, String id, String rows) throws IOException {
        return runWithoutSpark(StepName.LOAD, table.request(id, table.file(id + ".csv", rows)));
    }

    private static String columns(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + " " + field.type()
                        + (field.comment() == null ? "" : " COMMENT " + Sql.literal(field.comment())))
                .collect(joining(", ", " (", ")"));
    }

    private static String partition(Warehouse table, String value, String verb) throws IOException {
        return " PARTITION (p = " + Sql.literal(value) + ")" + verb + at(table, Partitions.folder("p", value));
    }

    private void addPartitionsAndThenAColumn(String format, List<String> values) throws IOException {
        Warehouse table = partitioned("parts_" + format, format).set("column.p.comment", "where");
        loadWithoutSpark(table, "A", "p,v,n,t\nold,x,1,\n");
        table.set("columns", "p, v, n, t, w")
                .set("column.w.type", "decimal(5,1)")
                .set("column.w.comment", "new");
        loadWithoutSpark(table, "B", values.stream().collect(joining(",x,1,,\n", "p,v,n,t,w\n", ",x,1,,\n")));
        String alter = "ALTER TABLE twin.parts_" + format;
        StringBuilder add = new StringBuilder(alter + " ADD");
        for (String value : values) {
            add.append(partition(table, value, ""));
        }
        statements.addAll(List.of(
                "CREATE EXTERNAL TABLE twin.parts_" + format + " (" + COLUMNS
                        + ") PARTITIONED BY (p string COMMENT 'where') STORED AS " + format + at(table) + CREATED,
                alter + " ADD" + partition(table, "old", ""),
                alter + " SET TBLPROPERTIES ('taruca.cascading' = 'true')",
                alter + " ADD COLUMNS (w decimal(5,1) COMMENT 'new')",
                // Spark SQL has no CASCADE, but this too saves the partition again.
                alter + partition(table, "old", " SET"),
                alter + " UNSET TBLPROPERTIES ('taruca.cascading')",
                add.toString()));
    }

    private void registerAnUnpartitionedTable(String format) throws IOException {
        Warehouse table = table("flat_" + format, format, Warehouse.merging("v string"));
        table.set("Using_SPARK.active", false).load("A", "p,v\na,x\n").succeeded();
        TableSchema schema = runWithoutSpark(
                StepName.metadata(SPARK), table.set("Using_SPARK.active", true).request("A"));
        statements.add("CREATE EXTERNAL TABLE twin.flat_" + format
                + (format.equals("delta")
                        ? " USING delta" + at(table)
                        : columns(schema.fields()) + " STORED AS " + format + at(table)
                                + CREATED.replace(")", ", 'impala.disable.recursive.listing' = 'true')")));
    }

    private void replaceTypedPartitionsAndAddAColumn() throws IOException {
        Warehouse table = table("typed", "parquet", Warehouse.replacing("d date", "r decimal(9,8)", "v string"));
        int position = 2;
        for (String column : List.of("d", "r")) {
            table.set(ColumnKey.POSITION.of(column), position++)
                    .set(ColumnKey.DROP_BEFORE_INSERT.of(column), false)
                    .set(ColumnKey.ONE_VALUE_PER_PROCESS.of(column), false);
        }
        loadWithoutSpark(table, "A", "p,d,r,v\na,2024-01-02,1.5,gone\n");
        loadWithoutSpark(table.set("columns", "p, d, r, v, w"), "B", "p,d,r,v,w\na,2024-01-03,0.00000001,new,\n");
        String gone = "PARTITION (p = 'a', d = '2024-01-02', r = '1.50000000')";
        String alter = "ALTER TABLE twin.typed ";
        statements.addAll(List.of(
                "CREATE EXTERNAL TABLE twin.typed (v string COMMENT " + Sql.literal(COMMENT)
                        + ") PARTITIONED BY (p string, d date, r decimal(9,8)) STORED AS parquet" + at(table) + CREATED,
                alter + "ADD " + gone + at(table, "p=a", "d=2024-01-02", "r=1.50000000"),
                alter + "SET TBLPROPERTIES ('taruca.cascading' = 'true')",
                alter + "ADD COLUMNS (w string)",
                alter + "UNSET TBLPROPERTIES ('taruca.cascading')",
                alter + "DROP " + gone,
                alter + "ADD PARTITION (p = 'a', d = '2024-01-03', r = '0.00000001')"
                        + at(table, "p=a", "d=2024-01-03", "r=0.00000001")));
    }

    private void loadDeltaTwiceWithASideTable() throws IOException {
        Warehouse table =
                partitioned("parts_delta", "delta").set("column.n.max", 5).set("column.n.onViolation", "warn");
        loadWithoutSpark(table, "A", "p,v,n,t\na,x,9,\n");
        TableSchema side = loadWithoutSpark(table, "B", "p,v,n,t\nb,y,2,\n").of(TableRole.QUALITY);
        String folder = table.location().uri() + TableRole.QUALITY.suffix();
        statements.addAll(List.of(
                "CREATE EXTERNAL TABLE twin.parts_delta USING delta" + at(table),
                "CREATE EXTERNAL TABLE twin.parts_delta_dq" + columns(side.dataFields()) + " PARTITIONED BY"
                        + columns(side.partitionFields()) + " STORED AS parquet LOCATION " + Sql.literal(folder)
                        + CREATED,
                "ALTER TABLE twin.parts_delta_dq ADD PARTITION ("
                        + side.partitionFields().get(0).name() + " = 'A')"));
    }

    @Test
    void entriesEqualThoseOfSparkSqlAndNeedNoContext() throws Exception {
        addPartitionsAndThenAColumn("parquet", ODD_VALUES);
        addPartitionsAndThenAColumn("orc", List.of("new"));
        addPartitionsAndThenAColumn("avro", List.of("new"));
        replaceTypedPartitionsAndAddAColumn();
        loadDeltaTwiceWithASideTable();
        for (String format : List.of("parquet", "orc", "avro", "delta")) {
            registerAnUnpartitionedTable(format);
        }
        partitioned("reserved", "parquet")
                .set("database", "global_temp")
                .load("p,v,n,t\na,x,1,\n")
                .failedWith(ErrorCode.CONFIG_INVALID);

        try (Context run =
                        new Context(partitioned("any", "parquet").request("any").build());
                Catalog spark = run.services().connect(SPARK)) {
            for (String statement : statements) {
                spark.run(statement);
            }
            Map<String, List<Object>> own = Spark.apart(() -> entriesOf("db"));
            assertThat(own).hasSize(11);
            assertThat(own.get("parts_parquet")).hasSize(2 + ODD_VALUES.size());
            assertThat(own).containsExactlyEntriesOf(Spark.apart(() -> entriesOf("twin")));
        }
    }

    @Tag("release")
    @Test
    void deltaCopiesItsColumnsIntoTheEntryIfItIsSetTo() throws Exception {
        Warehouse table = partitioned("t", "delta").set("spark.databricks.delta.catalog.update.enabled", true);
        try (Context load = new Context(
                table.request("A", table.file("a.csv", "p,v,n,t\na,x,1,\n")).build())) {
            Step.named(StepName.LOAD).execute(load);
            Table entry = (Table) Spark.apart(() -> entriesOf("db")).get("t").get(0);
            assertThat(entry.getParameters().get("spark.sql.sources.schema")).contains("\"name\":\"v\"");
        }
    }

    /** As Hive's own client reads them, but for their times and the database's name. Call it in a run's turn at Derby. */
    private Map<String, List<Object>> entriesOf(String name) throws IOException {
        HiveConf settings = new HiveConf();
        settings.set("javax.jdo.option.ConnectionURL", database());
        settings.set(
                "hive.metastore.warehouse.dir",
                dir.resolve("warehouse/_catalog/databases").toString());
        settings.setBoolean("hive.metastore.schema.verification", false);
        settings.setBoolean("datanucleus.schema.autoCreateAll", true);
        Map<String, List<Object>> entries = new TreeMap<>();
        try {
            HiveMetaStoreClient metastore = new HiveMetaStoreClient(settings);
            Database database = metastore.getDatabase(name);
            database.setName("");
            database.setLocationUri(database.getLocationUri().replace("/" + name + ".db", "/.db"));
            entries.put("", List.of(database));
            for (String tableName : metastore.getAllTables(name)) {
                Table table = metastore.getTable(name, tableName);
                table.setDbName("");
                table.setCreateTime(0);
                table.getParameters().keySet().removeAll(NOT_COMPARED);
                // The metastore measures a Delta entry's empty placeholder when a load stamps it.
                table.getParameters().remove("totalSize", "0");
                table.getParameters().remove("numFiles", "0");
                table.getSd().setLocation(table.getSd().getLocation().replace("/" + name + ".db/", "/.db/"));
                List<Object> all = new ArrayList<>(List.of(table));
                for (Partition partition : metastore.listPartitions(name, tableName, (short) -1)) {
                    partition.setDbName("");
                    partition.setCreateTime(0);
                    partition.getParameters().keySet().removeAll(NOT_COMPARED);
                    all.add(partition);
                }
                entries.put(tableName, all);
            }
            metastore.close();
        } catch (TException e) {
            throw new IOException(e);
        }
        return entries;
    }
}
