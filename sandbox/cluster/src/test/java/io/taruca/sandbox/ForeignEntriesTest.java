package io.taruca.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Entries in the catalogs that others made or changed. */
class ForeignEntriesTest {
    @TempDir
    Path dir;

    private Warehouse table;

    /** With only {@code catalog} on. */
    private void define(CatalogKind catalog, String definition) throws IOException {
        table = Cluster.table(dir, definition)
                .set("Using_SPARK.active", catalog == CatalogKind.SPARK)
                .set("Using_HIVE.active", catalog == CatalogKind.HIVE);
        hive("CREATE DATABASE IF NOT EXISTS db");
    }

    private List<String> hive(String sql) throws IOException {
        return Cluster.select(
                table, CatalogKind.HIVE, sql.replace("HOME", table.location().uri()));
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void bucketsAndLongCommentsAreRefusedOverAnEmptyFolder(CatalogKind catalog) throws IOException {
        define(catalog, Warehouse.replacing("v string"));
        assertThat(table.set("column.v.comment", "x".repeat(257))
                        .load("p,v\na,1\n")
                        .failedWith(ErrorCode.CONFIG_INVALID))
                .contains("column.v.comment");
        hive(
                "CREATE EXTERNAL TABLE %s (v string) PARTITIONED BY (p string) CLUSTERED BY (v) INTO 4 BUCKETS STORED AS PARQUET LOCATION 'HOME'");
        table.unset("column.v.comment").load("p,v\na,1\n").failedWith(ErrorCode.TABLE_UNSUPPORTED);
        assertThat(table.files()).isEmpty();
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource("HIVE, orc")
    void aReplacedPartitionOfAnotherFormatHasTheTablesColumns(CatalogKind catalog, String format) throws Exception {
        aReplacedPartitionHasTheTablesColumnsAndNoStaleStatistics(catalog, format);
    }

    @ParameterizedTest
    @CsvSource({"SPARK, parquet", "HIVE, parquet", "HIVE, avro"})
    void aReplacedPartitionHasTheTablesColumnsAndNoStaleStatistics(CatalogKind catalog, String format)
            throws IOException {
        define(catalog, Warehouse.replacing("v string", "w int") + "format = " + format);
        hive("CREATE EXTERNAL TABLE %s (v string) PARTITIONED BY (p string) STORED AS " + format + " LOCATION 'HOME'");
        hive("ALTER TABLE %s ADD PARTITION (p = 'narrow')");
        hive("ALTER TABLE %s ADD COLUMNS (w int)");
        table.load("p,v,w\ncounted,x,1\n").succeeded();
        hive("ALTER TABLE %s PARTITION (p = 'counted') UPDATE STATISTICS SET ('numRows' = '1', 'rawDataSize' = '9')");
        table.load("p,v,w\nnarrow,y,2\ncounted,z,3\ncounted,zz,4\n").succeeded();
        assertThat(hive("SELECT p, w FROM %s")).containsExactly("counted|3", "counted|4", "narrow|2");
        long size = table.location()
                .child("p=counted")
                .fileSizes()
                .values()
                .iterator()
                .next();
        assertThat(hive("DESCRIBE FORMATTED %s PARTITION (p = 'counted')"))
                .map(line -> line.replace(" ", ""))
                .doesNotContain("|numRows|1")
                .allMatch(line -> !line.startsWith("|totalSize") || line.endsWith("|" + size));
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void anUnpartitionedTableLosesItsStaleRowCounts(CatalogKind catalog) throws IOException {
        define(catalog, Warehouse.merging("v string"));
        table.load("p,v\na,1\n").succeeded();
        Cluster.select(table, CatalogKind.SPARK, "ANALYZE TABLE %s COMPUTE STATISTICS");
        hive("ALTER TABLE %s UPDATE STATISTICS SET ('numRows' = '1', 'rawDataSize' = '9')");
        assertThat(hive("SHOW TBLPROPERTIES %s"))
                .filteredOn(line -> line.endsWith("numRows|1"))
                .hasSize(2);
        table.load("p,v\nb,2\n").succeeded();
        assertThat(hive("SHOW TBLPROPERTIES %s")).noneMatch(line -> line.endsWith("numRows|1"));
    }

    @Test
    void hiveChecksTheLocationOfEveryPartitionOfALoad() throws IOException {
        define(CatalogKind.HIVE, Warehouse.replacing("v decimal(4,1)"));
        String rows = IntStream.range(10, 60).mapToObj(i -> "n " + i + ",1\n").collect(joining("", "p,v\n", ""));
        table.load(rows).succeeded();
        assertThat(table.load(rows + rows.substring(4).replace(",1", ",2"))
                        .succeeded()
                        .err())
                .contains("0 partitions added, 0 dropped");
        assertThat(hive("DESCRIBE FORMATTED %s PARTITION (p = 'n 33')"))
                .map(line -> line.replace(" ", ""))
                .contains("|totalSize|"
                        + table.location()
                                .child("p=n 33")
                                .fileSizes()
                                .values()
                                .iterator()
                                .next());
        hive("ALTER TABLE %s PARTITION (p = 'n 59') SET LOCATION '"
                + Cluster.hdfs("/moved" + table.location().path()).uri() + "'");
        table.set("marker", "file:" + dir + "/flags/{p}");
        assertThat(table.load(rows).failedWith(ErrorCode.PARTITION_ELSEWHERE)).contains("p=n 59");
        table.load("p,v\nother,1\n").succeeded();
        assertThat(dir.resolve("flags").toFile().list()).containsExactly("other");
        assertThat(table.load("p,v\nn 59,2\n").failedWith(ErrorCode.PARTITION_ELSEWHERE))
                .contains("Nothing was changed");
    }

    @Test
    void aPartitionArchivedUnderTheSamePathOnAnotherFileSystemStays() throws IOException {
        define(CatalogKind.SPARK, Warehouse.replacing("v string"));
        table.load("p,v\nold,1\n").succeeded();
        // A name node that nobody asks: it is only written into the entry.
        String archive = "hdfs://127.0.0.1:1" + table.location().path() + "/p=old";
        Cluster.select(table, CatalogKind.SPARK, "ALTER TABLE %s PARTITION (p = 'old') SET LOCATION '" + archive + "'");
        table.location().child("p=old").delete();
        table.load("p,v\nnew,2\n").succeeded();
        assertThat(hive("SHOW PARTITIONS %s")).containsExactly("p=new", "p=old");
    }

    @Test
    void aPlainWarehouseIsOnOoziesCluster() throws IOException {
        define(CatalogKind.HIVE, Warehouse.replacing("v string"));
        table.run("validate-partitions", "--load-id", "A", table.file("a.csv", "p,v\na,1\n"))
                .succeeded();
        table.run("drop-partitions", "--load-id", "A").succeeded();
        assertThat(table.run("recover", "-D", "warehouse=/warehouse")
                        .succeeded()
                        .err())
                .contains("Finished load A");
    }
}
