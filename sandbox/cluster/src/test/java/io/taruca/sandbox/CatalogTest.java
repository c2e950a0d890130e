package io.taruca.sandbox;

import static io.taruca.config.CatalogKind.HIVE;
import static io.taruca.config.CatalogKind.SPARK;
import static io.taruca.testing.Warehouse.SALES_HEADER;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.config.ColumnKey;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark's catalog and Hive's show after a load. Each has its own metastore here. */
class CatalogTest {
    private static final List<String> ODD_VALUES = List.of(
            "A/B",
            "10:30",
            "O'Higgins",
            "50%",
            "%2F",
            "a=b",
            "a*",
            "..",
            "ab",
            "Ñuñoa",
            "001",
            "1",
            "null",
            "${env:HOME}",
            "a\\b",
            "x;y",
            "`",
            "a b+c");

    @TempDir
    Path dir;

    private Warehouse table(String definition) throws IOException, InterruptedException {
        return Cluster.table(dir, definition)
                .set("Using_HIVE.active", true)
                .set("spark.hadoop.hive.metastore.uris", Cluster.SANDBOX.startSeparateMetastore());
    }

    private static void assertBothShow(Warehouse table, String sql, List<String> rows) throws IOException {
        for (CatalogKind catalog : CatalogKind.values()) {
            assertThat(Cluster.select(table, catalog, sql)).as("%s", catalog).containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void oddPartitionValuesLoadTwiceReadBackUnchangedAndGoAgain(String format) throws Exception {
        Warehouse table =
                table(Warehouse.replacing("v int")).set("format", format).set("column.v.comment", "it's ${a}; b");
        table.load("keep", "p,v\nzz,0\n").succeeded();
        for (int run = 1; run <= 2; run++) {
            table.load("L" + run, ODD_VALUES.stream().collect(joining("," + run + "\n", "p,v\n", "," + run)))
                    .succeeded();
        }
        assertBothShow(
                table,
                "SELECT p, v FROM %s",
                Stream.concat(Stream.of("zz|0"), ODD_VALUES.stream().map(value -> value + "|2"))
                        .toList());
        table.run("undo", "--load-id", "L2").succeeded();
        table.run("undo", "--load-id", "L1").succeeded();
        assertBothShow(
                table,
                format.equals("delta") ? "SELECT concat('p=', p) FROM %s" : "SHOW PARTITIONS %s",
                List.of("p=zz"));
    }

    @Test
    void anAppThatIsNoLongerReportedLeavesBothCatalogsEvenIfItsLoadDiedBeforeThem() throws Exception {
        Warehouse table = table(Warehouse.sales());
        table.load(
                        SALES_HEADER
                                + "20170501|com1|web|a|1\n20170501|com1|shop|b|2\n20170501|com10|shop|c|3\n20170501|com2|x|c|3\n")
                .succeeded();
        table.load(SALES_HEADER + "20170501|com1|web|d|4\n").succeeded();
        String day = "periodo=2017-05-01/empresa=";
        assertBothShow(
                table, "SHOW PARTITIONS %s", List.of(day + "com1/app=web", day + "com10/app=shop", day + "com2/app=x"));

        table.run("validate-partitions", "--load-id", "A", table.file("a.txt", SALES_HEADER + "20170501|com2|y|e|5\n"))
                .succeeded();
        table.run("drop-partitions", "--load-id", "A").succeeded();
        table.load(SALES_HEADER + "20170501|com3|z|f|6\n").succeeded();
        assertBothShow(
                table,
                "SHOW PARTITIONS %s",
                List.of(day + "com1/app=web", day + "com10/app=shop", day + "com2/app=y", day + "com3/app=z"));
    }

    @Test
    void typedPartitionsAreRegisteredAndDropped() throws Exception {
        Warehouse table = table(Warehouse.replacing("n int", "flag boolean", "rate decimal(4,2)", "v string"));
        int position = 2;
        for (String column : List.of("n", "flag", "rate")) {
            table.set(ColumnKey.POSITION.of(column), position++)
                    .set(ColumnKey.DROP_BEFORE_INSERT.of(column), false)
                    .set(ColumnKey.ONE_VALUE_PER_PROCESS.of(column), false);
        }
        table.load("p,n,flag,rate,v\na,-01,TRUE,1.5,old\na,2,no,0.25,old\n").succeeded();
        table.load("p,n,flag,rate,v\na,2,no,0.25,new\n").succeeded();
        assertBothShow(table, "SELECT n, flag, rate, v FROM %s", List.of("2|false|0.25|new"));
        assertBothShow(table, "SHOW PARTITIONS %s", List.of("p=a/n=2/flag=false/rate=0.25"));
    }

    @Test
    void aMasterPartitionThatLosesItsLastRowLeavesBothCatalogs() throws Exception {
        Warehouse table = table(
                "database = db\nname = t\ntype = master\ncolumns = id, p\ncolumn.id.primaryKey = true\ncolumn.p.partition.position = 1\n");
        table.load("id,p\n1,a\n2,b\n").succeeded();
        table.load("id,p\n2,a\n").succeeded();
        assertBothShow(table, "SHOW PARTITIONS %s", List.of("p=a"));
        assertBothShow(table, "SELECT id, mdm_statusreg FROM %s", List.of("1|2", "2|2"));
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource({"avro, false", "parquet, true", "delta, false"})
    void aColumnIsAddedWithTheOtherArrangementOfMetastores(String format, boolean shared) throws Exception {
        aColumnAddedAtTheEndReachesBothCatalogsAndOldPartitions(format, shared);
    }

    @ParameterizedTest
    @CsvSource({"parquet, false", "orc, true", "avro, true", "delta, true"})
    void aColumnAddedAtTheEndReachesBothCatalogsAndOldPartitions(String format, boolean shared) throws Exception {
        Warehouse table = table(Warehouse.replacing("a int")).set("format", format);
        if (shared) {
            table.unset("spark.hadoop.hive.metastore.uris");
        }
        table.load("p,a\nx,1\ny,2\n").succeeded();
        table.set("columns", "p, a, b")
                .set("column.b.type", "decimal(5,1)")
                .load("p,a,b\ny,3,4.5\n")
                .succeeded();
        assertBothShow(table, "SELECT p, a, b FROM %s", List.of("x|1|NULL", "y|3|4.5"));
    }

    @ParameterizedTest
    @CsvSource({"TABLE, ''", "EXTERNAL TABLE, TBLPROPERTIES ('external.table.purge'='true')"})
    void aTableWhoseFilesHiveWouldDeleteIsRefused(String kind, String properties) throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v string"));
        createInHive(table, kind, properties);
        Map<String, Long> before = table.files();
        table.load("p,v\na,new\n").failedWith(ErrorCode.TABLE_NOT_EXTERNAL);
        table.set("Using_SPARK.active", false)
                .set("Using_HIVE.active", true)
                .load("p,v\na,new\n")
                .failedWith(ErrorCode.TABLE_NOT_EXTERNAL);
        assertThat(table.files()).isEqualTo(before).hasSize(2);
    }

    private static void createInHive(Warehouse table, String kind, String properties) throws IOException {
        table.query(HIVE, "CREATE DATABASE IF NOT EXISTS db");
        String name = Cluster.nameOf(table);
        table.query(
                HIVE,
                "CREATE " + kind + " " + name + " (v string) PARTITIONED BY (p string) STORED AS PARQUET LOCATION '"
                        + table.location().uri() + "' " + properties);
        table.query(HIVE, "INSERT INTO " + name + " PARTITION (p = 'a') VALUES ('hive')");
        table.query(SPARK, "INSERT INTO " + name + " PARTITION (p = 'b') VALUES ('spark')");
    }

    @Test
    void aTableThatHiveAndSparkWroteIsLoadedIntoAndRestored() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v string")).set("Using_HIVE.active", true);
        createInHive(table, "EXTERNAL TABLE", "");
        table.query(
                HIVE, "ALTER TABLE " + Cluster.nameOf(table) + " ADD PARTITION (p = 'far') LOCATION '/elsewhere/far'");
        assertThat(table.set("column.v.type", "int").load("p,v\na,1\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("'v string'", "'v int'");
        table.unset("column.v.type").load("p,v\nfar,new\n").failedWith(ErrorCode.PARTITION_ELSEWHERE);
        table.load("A", "p,v\na,new\nc,new\n").succeeded();
        table.load("p,v\nfar,new\n").failedWith(ErrorCode.PARTITION_ELSEWHERE);
        assertBothShow(table, "SELECT p, v FROM %s", List.of("a|new", "b|spark", "c|new"));
        table.run("undo", "--load-id", "A").succeeded();
        assertBothShow(table, "SELECT p, v FROM %s", List.of("a|hive", "b|spark"));
        assertBothShow(table, "SHOW PARTITIONS %s", List.of("p=a", "p=b", "p=far"));
    }

    @Test
    void aLoadOfManyPartitionsNoticesTheOneThatWasPointedElsewhere() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v string"));
        String rows = IntStream.range(10, 50).mapToObj(i -> "n/" + i + ",v\n").collect(joining("", "p,v\n", ""));
        table.load(rows).succeeded();
        table.query(
                SPARK,
                "ALTER TABLE " + Cluster.nameOf(table) + " PARTITION (p = 'n/49') SET LOCATION '"
                        + Cluster.hdfs("/copy" + table.location().path() + "/moved")
                                .uri() + "'");

        assertThat(table.load(rows).failedWith(ErrorCode.PARTITION_ELSEWHERE)).contains("p=n%2F49");
    }

    @Test
    void aDeltaTableThatSparkWroteIsLoadedIntoAndRestored() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v string")).set("format", "delta");
        table.query(
                SPARK,
                "CREATE TABLE delta.`" + table.location().uri()
                        + "` USING delta PARTITIONED BY (p) AS SELECT col1 p, col2 v FROM VALUES ('a', 'spark'), ('b', 'spark')");
        table.load("A", "p,v\na,new\n").succeeded();
        assertThat(Cluster.select(table, SPARK, "SELECT p, v FROM %s")).containsExactly("a|new", "b|spark");
        table.run("undo", "--load-id", "A").succeeded();
        assertThat(Cluster.select(table, SPARK, "SELECT p, v FROM %s")).containsExactly("a|spark", "b|spark");
    }

    @Test
    void aHiveWithoutDeltasHandlerSaysSoAndGetsNoTable() throws Exception {
        Warehouse table =
                table(Warehouse.replacing("v string")).set("format", "delta").set("Using_SPARK.active", false);
        Cluster.SANDBOX.stopHive();
        Cluster.SANDBOX.startHive(jar -> !jar.contains("delta-hive"));
        try {
            assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.HANDLER_MISSING))
                    .contains("DeltaStorageHandler");
            assertThat(Cluster.has(table, HIVE, "")).isFalse();
        } finally {
            Cluster.SANDBOX.stopHive();
            Cluster.SANDBOX.startHive();
        }
    }

    @Test
    void aServerThatNeverAnswersIsGivenUpOn() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            Warehouse table = Cluster.table(dir, Warehouse.replacing("v string"))
                    .set("timeout", "PT1S")
                    .set("retries", 1)
                    .set("Using_SPARK.active", false);
            table.set("oozie.url", "http://" + address + "/oozie")
                    .runAlone("status")
                    .failedWith(ErrorCode.OOZIE_FAILED);
            table.set("Using_HIVE.active", true).set("HIVE_Setting", "jdbc:hive2://" + address + "/");
            assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.HIVE_FAILED))
                    .contains("Nothing was changed");
            table.set("Using_HIVE.active", false).load("p,v\na,1\n").succeeded();
            table.set("Using_HIVE.active", true);
            assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.HIVE_FAILED))
                    .contains("no answer within PT1S", "files are in place");
            table.set("Using_SPARK.active", true)
                    .set("spark.hadoop.hive.metastore.uris", "thrift://" + address)
                    .run("create-metadata-spark")
                    .failedWith(ErrorCode.SPARK_FAILED);
        }
    }
}
