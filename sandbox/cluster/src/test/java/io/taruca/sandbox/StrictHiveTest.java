package io.taruca.sandbox;

import static io.taruca.config.CatalogKind.HIVE;
import static io.taruca.config.CatalogKind.SPARK;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.catalog.HiveUrl;
import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.config.ColumnKey;
import io.taruca.config.Config;
import io.taruca.io.FileSystems;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Loads against a Hive that is set up as other people's are. */
@Tag("release")
class StrictHiveTest {
    private static final int PARTITIONS = 2 * StrictHive.PARTITION_LIMIT + 4;

    @TempDir
    static Path site;

    private static StrictHive servers;
    private static int tables;

    @TempDir
    Path dir;

    private Warehouse table;
    private String name;

    @BeforeAll
    static void start() throws Exception {
        servers = new StrictHive(site);
        servers.start();
    }

    @AfterAll
    static void stop() throws Exception {
        servers.stop();
    }

    private void define(CatalogKind catalog, String definition) {
        name = "db.t" + ++tables;
        table = new Warehouse(dir, definition)
                .set("name", "t" + tables)
                .set("retries", 0)
                .set("HIVE_Setting", servers.url())
                .set("spark.hadoop.hive.metastore.uris", servers.metastoreUri())
                .set("Using_SPARK.active", catalog == SPARK)
                .set("Using_HIVE.active", catalog == HIVE);
    }

    private void partitionAlsoBy(String column, int position) {
        table.set(ColumnKey.POSITION.of(column), position)
                .set(ColumnKey.DROP_BEFORE_INSERT.of(column), false)
                .set(ColumnKey.ONE_VALUE_PER_PROCESS.of(column), false);
    }

    private List<String> hive(String sql) throws IOException {
        return table.query(HIVE, sql.replace("%s", name)).stream()
                .map(line -> line.replace(" ", ""))
                .toList();
    }

    /** One folder has more partitions than the limit, and the others fewer. */
    private static String rows(String header, String rest) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(i -> "d" + Math.max(1, i / 6) + "," + i + rest + "\n")
                .collect(joining("", header + "\n", ""));
    }

    @ParameterizedTest
    @CsvSource({"SPARK, parquet", "HIVE, parquet", "HIVE, avro", "HIVE, orc"})
    void aTableWithMorePartitionsThanOneRequestMayNameIsLoadedAlteredAndTakenOver(CatalogKind catalog, String format)
            throws IOException {
        define(catalog, Warehouse.replacing("n int", "v int") + "format = " + format);
        partitionAlsoBy("n", 2);
        Events events = servers.events(name);
        table.load(rows("p,n,v", ",1")).succeeded();
        assertThat(table.runAlone("query", "--hive", "SELECT * FROM " + name).err())
                .contains("exceeds limit");
        events.all();

        table.set("columns", "p, n, v, w").load("p,n,v,w\nnew,0,2,x\n").succeeded();
        assertThat(hive("DESCRIBE %s PARTITION (p = 'd1', n = 3)")).anyMatch(line -> line.startsWith("w|string"));
        events.all();
        table.load(rows("p,n,v,w", ",3,y")).succeeded();
        assertThat(events.onFiles())
                .doesNotHaveDuplicates()
                .filteredOn(event -> event.startsWith("reload d"))
                .hasSize(PARTITIONS);

        table.unset("columns").define(Warehouse.replacing("n int", "v bigint") + "format = " + format);
        table.run("alter", "--drop", "w").succeeded();
        assertThat(hive("DESCRIBE %s PARTITION (p = 'd3', n = 23)"))
                .anyMatch(line -> line.startsWith("v|bigint"))
                .noneMatch(line -> line.startsWith("w|"));
        assertThat(hive("SELECT n, v FROM %s WHERE p = 'd2'")).hasSize(6).contains("12|3");
        assertThat(hive("SHOW TBLPROPERTIES %s")).noneMatch(line -> line.matches("taruca.(cascading|altering).*"));

        assertThat(table.runAlone("init", "--from-table", name).succeeded().out())
                .contains("column.v.type = bigint", "column.n.partition.position = 2");
        table.location().child("_taruca").delete();
        table.load("p,n,v\nd3,1,4\n").succeeded();
        assertThat(hive("SHOW PARTITIONS %s")).hasSize(PARTITIONS - 4);
    }

    @Test
    void sparkLoadsAndQueriesAlthoughTheMetastoreLacksGetTable() throws Exception {
        define(SPARK, Warehouse.merging("v int"));
        table.load("p,v\na,1\n").succeeded();
        table.load("p,v\na,2\n").succeeded();
        assertThat(table.query(SPARK, "SELECT p, v FROM " + name)).containsExactly("a|2");
        assertThat(table.query(SPARK, "SHOW TABLE EXTENDED IN db LIKE 't" + tables + "'"))
                .hasSize(1);
        HiveConf settings = new HiveConf();
        settings.set("hive.metastore.uris", servers.metastoreUri());
        HiveMetaStoreClient plain = new HiveMetaStoreClient(settings);
        assertThatThrownBy(() -> plain.getTable("db", "t" + tables)).hasMessage("Invalid method name: 'get_table'");
        plain.close();
    }

    @Test
    void aTableIsNotPurgedJustBecauseThatIsTheSitesDefault() throws IOException {
        define(HIVE, Warehouse.replacing("v int"));
        table.load("p,v\na,1\n").succeeded();
        hive("CREATE EXTERNAL TABLE %s_other (v int)");
        assertThat(hive("SHOW TBLPROPERTIES %s_other")).contains("external.table.purge|true");
        table.load("p,v\na,2\n").succeeded();
        hive("DROP TABLE %s");
        assertThat(table.rows()).containsExactly("a|2");
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void aTableBeneathTheManagedRootIsRefusedBeforeAnythingMoves(CatalogKind catalog) throws IOException {
        define(catalog, Warehouse.replacing("v int"));
        table.set("warehouse", site.resolve("managed"));
        Warehouse.Result checked = table.run("check");
        checked.failedWith(ErrorCode.LOCATION_UNSUPPORTED);
        assertThat(checked.out()).contains("`warehouse = " + site.resolve("external") + "`");
        String refusal = table.load("p,v\na,1\n").failedWith(ErrorCode.LOCATION_UNSUPPORTED);
        assertThat(table.location().exists()).isFalse();
        table.followAdvice(refusal, "warehouse").load("p,v\na,1\n").succeeded();
        table.set("name", "beside" + tables)
                .set("warehouse", site.resolve("managed2"))
                .run("check")
                .succeeded();
    }

    @Test
    void aTrustStoreServesOverHttpWithItsPasswordAndWithout() throws IOException {
        define(HIVE, Warehouse.replacing("v int"));
        table.set("HIVE_Setting", servers.httpsUrl()).load("p,v\na,1\n").succeeded();
        table.unset("HIVE_Setting")
                .set(
                        "HIVE_Setting.file",
                        table.file("url", servers.httpsUrl() + ";trustStorePassword=" + StrictHive.STORE_PASSWORD))
                .load("p,v\nb,2\n")
                .succeeded();
        assertThat(hive("SHOW PARTITIONS %s")).containsExactly("p=a", "p=b");
    }

    @Test
    void theUrlThatOozieGetsServesAJavaWhoseOwnTrustStoreHasTheCertificate() throws Exception {
        String url = HiveUrl.of(Config.of(Map.of("HIVE_Setting", servers.httpsUrl())), new FileSystems(Map.of()))
                .withoutLogin();
        Object[] query = {"query", "-DHIVE_Setting=" + url, "-Dretries=0", "--hive", "SELECT 6 * 7"};

        Map<String, String> trusting = Map.of("TARUCA_OPTS", "-Djavax.net.ssl.trustStore=" + servers.trustStore());
        assertThat(Installation.taruca(trusting, query).succeeded().out()).contains("42");
        assertThat(Installation.taruca(Map.of(), query).err()).contains("PKIX path building failed");
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void aLongCommentThatATableHasAlreadyIsCutForTheMetastore(CatalogKind catalog) throws IOException {
        define(catalog, Warehouse.replacing("v int"));
        String flag = catalog == SPARK ? "Using_SPARK.active" : "Using_HIVE.active";
        table.set("column.p.comment", "p".repeat(4001));
        assertThat(table.run("check").out()).contains("column.p.comment has over 4000 characters");
        table.set("column.v.comment", "v".repeat(300))
                .set(flag, false)
                .load("p,v\na,1\n")
                .succeeded();
        table.set(flag, true).load("p,v\nb,2\n").succeeded();
        table.set("column.v.type", "bigint").run("alter").succeeded();
        assertThat(hive("DESCRIBE %s")).contains("v|bigint|" + "v".repeat(253) + "...");
    }

    @Test
    void aPartitionWhosePathTheMetastoreCannotHoldIsRefusedBeforeAnythingMoves() throws IOException {
        define(HIVE, Warehouse.replacing("q string", "r string", "s string", "v int"));
        partitionAlsoBy("q", 2);
        partitionAlsoBy("r", 3);
        partitionAlsoBy("s", 4);
        String rows = "p,q,r,s,v\n" + ("x".repeat(189) + ",").repeat(4) + "1\n";
        assertThat(table.load(rows.replace("x,1", "xx,1")).failedWith(ErrorCode.PARTITION_VALUE_INVALID))
                .contains("768 characters", "Nothing was changed");
        table.load(rows).succeeded();
        assertThat(hive("SHOW PARTITIONS %s")).singleElement().asString().hasSize(767);
    }
}
