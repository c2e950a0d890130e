package io.taruca.sandbox;

import static io.taruca.config.CatalogKind.HIVE;
import static io.taruca.config.CatalogKind.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a reader that caches files, as Impala does, is told of each change. */
class CachingReadersTest {
    private static final String FLAT_LISTING = "impala.disable.recursive.listing";

    @TempDir
    Path dir;

    private Warehouse table;
    private Events events;

    private void define(String definition, CatalogKind... on) throws IOException {
        table = Cluster.table(dir, definition)
                .set("Using_SPARK.active", List.of(on).contains(SPARK))
                .set("Using_HIVE.active", List.of(on).contains(HIVE));
        events = new Events(Cluster.SANDBOX.workFolder().resolve("metastore"), Cluster.nameOf(table));
    }

    private List<String> hive(String sql) throws IOException {
        return Cluster.select(table, HIVE, sql.replace("HOME", table.location().uri())).stream()
                .map(line -> line.replace(" ", ""))
                .toList();
    }

    private List<String> eventsOf(Warehouse.Result result) throws IOException {
        result.succeeded();
        return events.onFiles();
    }

    private void loadAndDieBeforeTheCatalogs(String id, String rows) throws IOException {
        table.run("validate-partitions", "--load-id", id, table.file(id + ".csv", rows))
                .succeeded();
        table.run("drop-partitions", "--load-id", id).succeeded();
        table.run("write", "--load-id", id).succeeded();
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void eachPartitionThatIsAppendedToOrRestoredIsReloadedOnceAndNoOther(CatalogKind catalog) throws IOException {
        define(Warehouse.appending("v int"), catalog);
        assertThat(eventsOf(table.load("p,v\na,1\nb,1\nc,1\n"))).containsExactly("add a", "add b", "add c", "create");
        assertThat(eventsOf(table.load("B", "p,v\na,2\nd,2\n"))).containsExactly("add d", "reload a");
        assertThat(eventsOf(table.run("recover"))).isEmpty();
        loadAndDieBeforeTheCatalogs("C", "p,v\nb,3\n");
        assertThat(eventsOf(table.run("undo", "--load-id", "B"))).containsExactly("drop d", "reload a", "reload b");
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void aMergeReloadsItsTableAndSideTablesAndImpalaKeepsOutOfTheJournal(CatalogKind catalog) throws IOException {
        define(Warehouse.merging("v string") + "column.v.traceOldValue = true\n", catalog);
        table.load("p,v\na,1\n").succeeded();
        assertThat(hive("SHOW TBLPROPERTIES %s")).contains(FLAT_LISTING + "|true");
        table.load("p,v\na,2\n").succeeded();
        hive("ALTER TABLE %s UNSET TBLPROPERTIES ('" + FLAT_LISTING + "')");
        hive("ALTER TABLE %s SET TBLPROPERTIES ('steward' = 'ana')");
        events.all();
        assertThat(eventsOf(table.load("p,v\na,3\n"))).containsExactly("_oldvalue reload v", "reload");
        assertThat(hive("SHOW TBLPROPERTIES %s")).contains(FLAT_LISTING + "|true", "steward|ana");
    }

    @Test
    void twoStepsOnOneMetastoreMakeOneEvent() throws IOException {
        define(Warehouse.replacing("v int"), SPARK, HIVE);
        assertThat(eventsOf(table.load("p,v\na,1\nb,1\n"))).containsExactly("add a", "add b", "create");
        table.load("p,v\na,2\n").succeeded();
        assertThat(events.all()).containsExactly("reload a");
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource({"SPARK, parquet", "HIVE, parquet", "SPARK, orc", "HIVE, avro"})
    void maintenanceAndItsUndoReloadWhatTheyRewrite(CatalogKind catalog, String format) throws IOException {
        define(
                Warehouse.appending("v int") + "column.v.max = 5\ncolumn.v.onViolation = warn\nformat = " + format,
                catalog);
        table.load("A", "p,v\na,1\na,8\na,9\nb,1\nc,1\n").succeeded();
        table.load("p,v\nb,2\n").succeeded();
        events.all();
        assertThat(eventsOf(table.run("compact"))).containsExactly("reload b");
        assertThat(eventsOf(table.run("delete", "--where", "p = 'c'"))).containsExactly("drop c");
        assertThat(eventsOf(table.run("delete", "--where", "v = 9", "--erase")))
                .containsExactly("_dq reload A", "reload a");
        assertThat(eventsOf(table.set("column.v.type", "bigint").run("alter", "--load-id", "wider")))
                .containsExactly("reload a", "reload b");
        assertThat(eventsOf(table.unset("column.v.type").run("undo", "--load-id", "wider")))
                .containsExactly("reload a", "reload b");
        assertThat(hive("SELECT p, v FROM %s")).containsExactly("a|1", "a|8", "b|1", "b|2");
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource({"SPARK, delta", "HIVE, delta", "HIVE, hbase"})
    void aTableWithItsOwnLogOrServerMakesAnEventToo(CatalogKind catalog, String format) throws IOException {
        define(Warehouse.merging("v string") + "format = " + format, catalog);
        table.load("p,v\na,1\n").succeeded();
        events.all();
        table.load("p,v\na,2\n").succeeded();
        assertThat(events.all()).containsExactly("alter");
        assertThat(Cluster.select(table, catalog, "SELECT p, v FROM %s")).containsExactly("a|2");
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource({"SPARK, parquet", "HIVE, parquet", "HIVE, avro"})
    void anAdoptedPartitionIsReloadedAfterAKilledFirstLoadAndKeepsItsOwnersSettings(CatalogKind catalog, String format)
            throws IOException {
        define(Warehouse.replacing("v string", "w int") + "format = " + format, catalog);
        hive("CREATE DATABASE IF NOT EXISTS db");
        hive("CREATE EXTERNAL TABLE %s (v string) PARTITIONED BY (p string) STORED AS " + format + " LOCATION 'HOME'");
        hive("ALTER TABLE %s ADD PARTITION (p = 'a') PARTITION (p = 'text')");
        hive("ALTER TABLE %s PARTITION (p = 'text') SET FILEFORMAT TEXTFILE");
        hive("ALTER TABLE %s PARTITION (p = 'a') SET SERDEPROPERTIES ('steward' = 'ana')");
        hive("ALTER TABLE %s ADD COLUMNS (w int)");
        Cluster.select(table, SPARK, "ANALYZE TABLE %s PARTITION (p = 'a') COMPUTE STATISTICS");
        hive("ALTER TABLE %s UPDATE STATISTICS SET ('numRows' = '7', 'rawDataSize' = '9')");
        events.all();
        loadAndDieBeforeTheCatalogs("A", "p,v,w\na,x,1\ntext,y,2\n");
        assertThat(eventsOf(table.load("p,v,w\nb,z,3\n")))
                .contains("add b", "reload a", "reload text")
                .noneMatch(event -> event.startsWith("drop"));
        assertThat(hive("DESCRIBE FORMATTED %s PARTITION (p = 'a')")).contains("|steward|ana");
        assertThat(hive("SHOW TBLPROPERTIES %s")).doesNotContain("numRows|7");
        assertThat(hive("SELECT p, w FROM %s")).containsExactly("a|1", "b|3", "text|2");
    }

    @Test
    void aTableThatImpalaIsToldToListInDepthIsRefusedBeforeItsFirstLoad() throws IOException {
        define(Warehouse.merging("v string"), HIVE);
        hive("CREATE DATABASE IF NOT EXISTS db");
        hive("CREATE EXTERNAL TABLE %s (p string, v string) STORED AS PARQUET LOCATION 'HOME' TBLPROPERTIES ('"
                + FLAT_LISTING + "' = 'false')");
        String cure = "('" + FLAT_LISTING + "' = 'true')";
        assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.TABLE_UNSUPPORTED))
                .contains(cure, "Nothing was changed");
        assertThat(table.files()).isEmpty();
    }

    /** HiveServer2 has Impala's protocol and takes the session's option, but REFRESH is no statement of its own. */
    @Test
    void markersWaitUntilImpalaHasTakenTheRefreshAndItsPasswordStaysHidden() throws IOException {
        define(Warehouse.replacing("v string"), SPARK);
        String password = UUID.randomUUID().toString();
        Path marker = dir.resolve("flags/a");
        table.set("marker", "file:" + dir + "/flags/{p}")
                .set("retries", 0)
                .set(
                        "IMPALA_Setting.file",
                        table.file(
                                "impala.txt",
                                Cluster.settings().getProperty("HIVE_Setting") + ";user=etl;password=" + password));

        Warehouse.Result refused = table.run("load", "--verbose", "--load-id", "A", table.file("a.csv", "p,v\na,1\n"));

        assertThat(refused.failedWith(ErrorCode.IMPALA_FAILED))
                .contains("Impala at 127.0.0.1", "near 'REFRESH' 'db' '.'", "Impala may not show them");
        assertThat(refused.err() + table.history("A")).doesNotContain(password);
        assertThat(events.onFiles()).containsExactly("add a", "create");
        assertThat(marker).doesNotExist();
        table.run("recover").failedWith(ErrorCode.IMPALA_FAILED);
        assertThat(marker).doesNotExist();
        table.unset("IMPALA_Setting.file")
                .run("create-metadata-spark", "--load-id", "A")
                .succeeded();
        assertThat(marker).hasContent("A");
    }

    @Tag("release")
    @Test
    void checkTriesImpalaAndALoginThatNoLauncherHasIsRefusedBeforeAnythingMoves() throws Exception {
        define(Warehouse.replacing("v string"), HIVE);
        String url = Cluster.settings().getProperty("HIVE_Setting");
        assertThat(table.set("IMPALA_Setting", url).run("check").out()).containsPattern("ok +Impala");
        table.set("IMPALA_Setting", url + ";principal=impala/localhost@EXAMPLE.COM");
        assertThat(table.run("check").out()).containsPattern("FAILED +Impala .*Cure: Put ;user= and ;password=");
        UserGroupInformation launcher = UserGroupInformation.createRemoteUser(System.getProperty("user.name"));
        launcher.addToken(new Token<>(new byte[0], new byte[0], new Text("kind"), new Text("service")));
        PrivilegedExceptionAction<Warehouse.Result> load = () -> table.load("p,v\na,1\n");
        assertThat(launcher.doAs(load).failedWith(ErrorCode.CONFIG_INVALID)).contains("Impala issues no token");
        assertThat(table.location().exists()).isFalse();
    }

    @Tag("release")
    @Test
    void aWorkflowPassesImpalasUrlOnAndOnlyTheLastCatalogsNodeCallsIt() throws Exception {
        define(Warehouse.replacing("v string"), SPARK, HIVE);
        Cluster.put("/secrets/impala", Cluster.settings().getProperty("HIVE_Setting") + ";user=etl;password=p");
        table.set("retries", 0)
                .set("IMPALA_Setting.file", Cluster.hdfs("/secrets/impala").uri());
        table.run("deploy").succeeded();
        String job = Cluster.jobOf(table.run("submit", table.file("a.csv", "p,v\na,1\n")));
        Cluster.await(job, () -> Cluster.hasEnded(job));
        assertThat(Cluster.containers(job)).endsWith("create-metadata-spark OK", "create-metadata-hive ERROR");
        assertThat(Cluster.launcherLog(job)).contains("IMPALA_FAILED", "near 'REFRESH'");
    }
}
