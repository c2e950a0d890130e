package io.taruca.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.xxhash64;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The Spark jobs that one would write instead. Arguments: job, format, schema, input, output folder. The input is CSV, unless its extension names a format. */
public final class SparkPeer {
    private SparkPeer() {}

    public static void main(String[] args) throws Exception {
        String job = args[0];
        String format = args[1];
        String schema = args[2];
        String work = args[4];
        String table = work + "/bench/sales";
        try (SparkSession spark = session(job, format, work)) {
            if (job.equals("checksum")) {
                Column[] columns = Stream.of(schema.split(";"))
                        .map(column -> col(column.split(" ", 2)[0]))
                        .toArray(Column[]::new);
                for (String output : List.of(args[3].split("\n"))) {
                    String[] source = output.split("=", 2);
                    Row sums = spark.read()
                            .format(source[0])
                            .load(source[1])
                            .agg(count(lit(1)), sum(xxhash64(columns).cast("decimal(38,0)")))
                            .first();
                    System.out.println(sums.mkString(" rows, checksum "));
                }
                return;
            }
            Dataset<Row> rows = read(spark, StructType.fromDDL(schema.replace(';', ',')), args[3]);
            switch (job) {
                case "convert" ->
                    rows.coalesce(1).write().format(format).mode("overwrite").save(work);
                case "overwrite" ->
                    rows.write()
                            .format(format)
                            .mode("overwrite")
                            .partitionBy("store")
                            .save(table);
                case "shuffled" ->
                    rows.repartition(col("store"))
                            .write()
                            .format(format)
                            .mode("overwrite")
                            .partitionBy("store")
                            .save(table);
                case "catalog" ->
                    rows.write()
                            .format(format)
                            .mode("overwrite")
                            .partitionBy("store")
                            .option("path", table)
                            .saveAsTable("sales");
                case "iceberg" -> {
                    spark.sql(
                            "CREATE TABLE ice.bench.sales (" + schema.replace(';', ',')
                                    + ") USING iceberg PARTITIONED BY (store)"
                                    + " TBLPROPERTIES ('write.parquet.compression-codec'='snappy', 'write.distribution-mode'='none', 'write.spark.fanout.enabled'='true')");
                    rows.writeTo("ice.bench.sales").overwritePartitions();
                }
                case "merge" -> {
                    rows.createOrReplaceTempView("changes");
                    spark.sql(
                            "MERGE INTO delta.`" + table
                                    + "` t USING changes c ON t.id = c.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
                }
                case "rewrite" -> {
                    Dataset<Row> kept = spark.read().parquet(table).join(rows.select("id"), "id", "left_anti");
                    kept.unionByName(rows).write().partitionBy("store").parquet(table + ".new");
                    Processes.delete(Path.of(table));
                    Files.move(Path.of(table + ".new"), Path.of(table));
                }
                default -> throw new IllegalArgumentException(job);
            }
        }
    }

    private static Dataset<Row> read(SparkSession spark, StructType schema, String input) {
        String format =
                input.matches(".*\\.(json|parquet|orc|avro)") ? input.substring(input.lastIndexOf('.') + 1) : "csv";
        DataFrameReader reader =
                spark.read().format(format).option("header", true).option("mode", "FAILFAST");
        // Avro holds a smallint as an int, which Spark's reader refuses to narrow.
        return format.equals("avro")
                ? reader.load(input).to(schema)
                : reader.schema(schema).load(input);
    }

    private static SparkSession session(String job, String format, String work) {
        SparkSession.Builder builder = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
                .config("spark.sql.sources.partitionOverwriteMode", "dynamic")
                .config("spark.sql.warehouse.dir", work + "/warehouse");
        if (format.equals("delta") || job.equals("checksum")) {
            builder.config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                    .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                    .config("spark.databricks.delta.snapshotPartitions", 2);
        }
        if (job.equals("iceberg")) {
            builder.config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
                    .config("spark.sql.catalog.ice.type", "hadoop")
                    .config("spark.sql.catalog.ice.warehouse", work);
        }
        return (job.equals("catalog") ? builder.enableHiveSupport() : builder).getOrCreate();
    }
}
