package io.taruca.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.xxhash64;

import java.io.PrintWriter;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.types.StructType;

/** The Spark jobs that one would write instead. Arguments: job, format, schema, input, output folder, and any that the job adds. The input is CSV, unless its extension names a format. */
public final class SparkPeer {
    static final String CHECKSUM = "checksum ";

    private SparkPeer() {}

    public static void main(String[] args) {
        SparkSession.Builder builder = args[1].equals("delta") ? withDelta(builder(args[4])) : builder(args[4]);
        try (SparkSession spark = (args[0].equals("catalog") ? builder.enableHiveSupport() : builder).getOrCreate()) {
            run(spark, args, new PrintWriter(System.out, true, UTF_8));
        }
    }

    static void run(SparkSession spark, String[] args, PrintWriter out) {
        String job = args[0];
        String format = args[1];
        String columns = args[2].replace(';', ',');
        StructType schema = StructType.fromDDL(columns);
        String work = args[4];
        String table = work + "/" + Table.PATH;
        if (job.equals("checksum")) {
            args[3].lines().forEach(source -> out.println(CHECKSUM + checksum(spark, schema, source)));
            return;
        }
        if (job.equals("statement")) {
            spark.sql(args[5].replace("%s", "delta.`" + table + "`"));
            return;
        }
        Dataset<Row> rows = read(spark, schema, args[3]);
        switch (job) {
            case "convert" ->
                rows.coalesce(1).write().format(format).mode("overwrite").save(work);
            case "overwrite" -> partitioned(rows, format).save(table);
            case "sized" ->
                partitioned(rows, format).option("maxRecordsPerFile", args[5]).save(table);
            case "derive" -> partitioned(derived(rows, args), format).save(table);
            case "shuffled" ->
                partitioned(rows.repartition(col("store")), format).save(table);
            case "catalog" -> partitioned(rows, format).option("path", table).saveAsTable("sales");
            case "iceberg" -> intoIceberg(rows, columns, work);
            case "merge" ->
                merge(
                        rows,
                        format.equals("iceberg") ? inIcebergCatalog(spark, work) : "delta.`" + table + "`",
                        "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
            case "merge-full" ->
                merge(
                        rows,
                        "delta.`" + table + "`",
                        "WHEN MATCHED AND NOT (" + sameValues(schema)
                                + ") THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED BY SOURCE THEN DELETE");
            default -> throw new IllegalArgumentException(job);
        }
    }

    /** {@code source} is "format=location". */
    private static String checksum(SparkSession spark, StructType schema, String source) {
        Column[] columns = Stream.of(schema.fieldNames()).map(name -> col(name)).toArray(Column[]::new);
        String[] parts = source.split("=", 2);
        return spark.read()
                .format(parts[0])
                .load(parts[1])
                .agg(count(lit(1)), sum(xxhash64(columns).cast("decimal(38,0)")))
                .first()
                .mkString(",");
    }

    /** The further arguments are a filter, and then each column's name and expression. */
    private static Dataset<Row> derived(Dataset<Row> rows, String[] args) {
        Dataset<Row> derived = rows.where(args[5]);
        for (int i = 6; i < args.length; i += 2) {
            derived = derived.withColumn(args[i], expr(args[i + 1]));
        }
        return derived;
    }

    private static DataFrameWriter<Row> partitioned(Dataset<Row> rows, String format) {
        return rows.write().format(format).mode("overwrite").partitionBy("store");
    }

    /** Returns the table's name. */
    private static String inIcebergCatalog(SparkSession spark, String work) {
        spark.conf().set("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog");
        spark.conf().set("spark.sql.catalog.ice.type", "hadoop");
        spark.conf().set("spark.sql.catalog.ice.warehouse", work);
        return "ice.bench.sales";
    }

    private static void intoIceberg(Dataset<Row> rows, String columns, String work) {
        String table = inIcebergCatalog(rows.sparkSession(), work);
        rows.sparkSession()
                .sql(
                        "CREATE TABLE " + table + " (" + columns + ") USING iceberg PARTITIONED BY (store)"
                                + " TBLPROPERTIES ('write.parquet.compression-codec'='snappy', 'write.distribution-mode'='none', 'write.spark.fanout.enabled'='true')");
        try {
            rows.writeTo(table).overwritePartitions();
        } catch (NoSuchTableException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void merge(Dataset<Row> rows, String table, String clauses) {
        rows.createOrReplaceTempView("changes");
        rows.sparkSession().sql("MERGE INTO " + table + " t USING changes c ON t.id = c.id " + clauses);
    }

    private static String sameValues(StructType schema) {
        return Stream.of(schema.fieldNames())
                .map(name -> "t." + name + " <=> c." + name)
                .collect(joining(" AND "));
    }

    private static Dataset<Row> read(SparkSession spark, StructType schema, String input) {
        if (input.endsWith(".xlsx")) {
            // With maxRowsInMemory it streams the sheet. Without the range, it tries 16,384 columns in each row.
            return spark.read()
                    .format("excel")
                    .option("header", true)
                    .option("maxRowsInMemory", 1000)
                    .option("dataAddress", Excel.range(schema.size(), Excel.ROWS_OF_A_SHEET))
                    .schema(schema)
                    .load(input);
        }
        String format =
                input.matches(".*\\.(json|parquet|orc|avro)") ? input.substring(input.lastIndexOf('.') + 1) : "csv";
        DataFrameReader reader = spark.read()
                .format(format)
                .option("header", true)
                .option("escape", "\"")
                .option("mode", "FAILFAST");
        // Avro holds a smallint as an int, which Spark's reader refuses to narrow.
        return format.equals("avro")
                ? reader.load(input).to(schema)
                : reader.schema(schema).load(input);
    }

    static SparkSession.Builder builder(String work) {
        return SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
                .config("spark.sql.sources.partitionOverwriteMode", "dynamic")
                .config("spark.sql.warehouse.dir", work + "/warehouse");
    }

    static SparkSession.Builder withDelta(SparkSession.Builder builder) {
        return builder.config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.databricks.delta.snapshotPartitions", 2);
    }
}
