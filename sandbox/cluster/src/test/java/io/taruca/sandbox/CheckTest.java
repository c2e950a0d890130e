package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    private static final String IN_HBASE =
            "database = db\nname = t\ntype = transaction\nformat = hbase\ncolumns = id, v\ncolumn.id.primaryKey = true\n";

    @TempDir
    Path dir;

    private static List<String> outcomes(Warehouse.Result result) {
        return result.out()
                .lines()
                .map(line -> line.replaceFirst("^(\\w+) +(\\w+).*", "$2 $1"))
                .toList();
    }

    private static int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Test
    void aSoundClusterPassesAndNothingIsLeftOnIt() throws IOException {
        Warehouse table = Cluster.table(dir, Warehouse.sales()).set("Using_HIVE.active", true);

        assertThat(outcomes(table.run("check").succeeded()))
                .containsExactly(
                        "definition ok", "storage ok", "Oozie ok", "metastore ok", "HiveServer2 ok", "HBase skipped");
        assertThat(outcomes(Cluster.table(dir, IN_HBASE).run("check").succeeded()))
                .contains("metastore skipped", "HBase ok");
        assertThat(table.location().exists()).isFalse();
    }

    @Test
    void eachDeadServerGetsALineWithItsSetting() throws IOException {
        String nobody = "127.0.0.1:" + closedPort();
        String password = "pw " + UUID.randomUUID() + "#tail" + UUID.randomUUID();
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_HIVE.active", true)
                .set("oozie.url", "http://" + nobody + "/oozie")
                .set("spark.hadoop.hive.metastore.uris", "thrift://" + nobody);
        table.set(
                "HIVE_Setting.file",
                table.file("url.txt", "jdbc:hive2://" + nobody + "/default;user=u;password=" + password));

        Warehouse.Result result = table.run("check", "--verbose");

        assertThat(result.failedWith(ErrorCode.OOZIE_FAILED)).contains("3 checks failed");
        assertThat(result.out())
                .containsPattern("FAILED +Oozie .*Cure: .*oozie.url")
                .containsPattern("FAILED +metastore .*Cure: .*hive.metastore.uris")
                .containsPattern("FAILED +HiveServer2 .*Cure: .*HIVE_Setting");
        assertThat(result.out() + result.err()).doesNotContain(password.substring(3, 39), password.substring(40));
        assertThat(Cluster.table(dir, IN_HBASE)
                        .set("hadoop.hbase.zookeeper.property.clientPort", closedPort())
                        .set("timeout", "PT3S")
                        .run("check")
                        .out())
                .containsPattern("FAILED +HBase .*Cure: .*hbase.zookeeper.quorum");
    }

    @Test
    void aFolderThatTheUserMayNotWriteInIsNamed() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_SPARK.active", false)
                .set("oozie.url", "");

        Warehouse.Result result = UserGroupInformation.createRemoteUser("stranger")
                .doAs((PrivilegedExceptionAction<Warehouse.Result>) () -> table.run("check"));

        result.failedWith(ErrorCode.STORAGE_FAILED);
        assertThat(result.out())
                .containsPattern(
                        "FAILED +storage .*cannot write in .*/warehouse.*user=stranger.*Cure: Have .* created");
    }

    @Test
    void aCredentialThatOozieLacksAndAManagedTableAreFound() throws IOException {
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_SPARK.active", false)
                .set("Using_HIVE.active", true)
                .set("oozie.credentials", "hbase");
        table.query(CatalogKind.HIVE, "CREATE DATABASE IF NOT EXISTS db");
        table.query(CatalogKind.HIVE, "CREATE TABLE " + Cluster.nameOf(table) + " (a int)");

        assertThat(table.run("check").out())
                .containsPattern("FAILED +Oozie .*no credential type hbase.*oozie-site.xml")
                .containsPattern("FAILED +HiveServer2 +TABLE_NOT_EXTERNAL.*Cure: Run ALTER TABLE");
    }

    @Test
    void aWrongDefinitionIsTheOnlyLine() throws IOException {
        Warehouse.Result result =
                Cluster.table(dir, Warehouse.sales() + "fromat = orc\n").run("check");

        assertThat(result.failedWith(ErrorCode.CONFIG_INVALID)).contains("did you mean format?");
        assertThat(outcomes(result)).containsExactly("definition FAILED");
    }
}
