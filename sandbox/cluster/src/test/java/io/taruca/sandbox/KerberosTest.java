package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.io.LocalFileIO;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The package against a sandbox of its own, in which every server wants Kerberos and the user is no superuser. */
class KerberosTest {
    private static final String SALES = "config/tables/ventas.properties";

    private static Sandbox sandbox;

    @TempDir
    Path dir;

    @BeforeAll
    static void start() throws Exception {
        Path folder = Warehouse.HOME.resolve("sandbox/cluster/target/kerberos");
        new LocalFileIO().delete(folder.toString());
        sandbox = new Sandbox(Warehouse.HOME, folder, Sandbox.Security.KERBEROS);
        sandbox.start();
    }

    @AfterAll
    static void stop() throws Exception {
        sandbox.stop();
    }

    private static Warehouse.Result taruca(Map<String, String> environment, String command, Object... arguments)
            throws Exception {
        // With no cache to write in, the launcher must do without its class archive.
        Map<String, String> uncached = new TreeMap<>(environment);
        uncached.put("XDG_CACHE_HOME", "/dev/null");
        return Installation.taruca(
                uncached,
                Stream.concat(Stream.of(command, "--settings", sandbox.settingsFile()), Stream.of(arguments))
                        .toArray());
    }

    private static String taruca(String command, Object... arguments) throws Exception {
        return taruca(sandbox.environment(), command, arguments).succeeded().out();
    }

    @Test
    void launchersReachYarnTheMetastoreAndHiveWithTokensAndCommandsWithTheTicket() throws Exception {
        assertThat(taruca("check", "--table", SALES, "-DUsing_HIVE.active=true", "-Doozie.url=")
                        .lines())
                .filteredOn(line -> line.startsWith("ok"))
                .hasSize(4);

        String loaded = taruca(
                "submit",
                "--wait",
                "--table",
                SALES,
                "-DUsing_HIVE.active=true",
                "-Dengine=spark",
                "-Dspark.executor.instances=1",
                "config/examples/20170501_com01.txt");

        assertThat(taruca("status", loaded.lines().findFirst().orElseThrow()))
                .containsPattern("create-metadata-spark +OK\n +create-metadata-hive +OK");
        assertThat(taruca("query", "--hive", "--json", "SELECT app FROM comercial.ventas")
                        .lines())
                .containsExactlyInAnyOrder("{\"app\":\"internet\"}", "{\"app\":\"tienda\"}");
    }

    @Test
    void aLauncherWritesToHBaseWithItsToken() throws Exception {
        Path table = Files.writeString(
                dir.resolve("t.properties"),
                "database = db\nname = t\ntype = transaction\nformat = hbase\ncolumns = id, v\ncolumn.id.primaryKey = true\n");
        assertThat(taruca("check", "--table", table, "-Doozie.url=")).containsPattern("ok +HBase");

        taruca(
                "submit",
                "--wait",
                "--step",
                "load",
                "--table",
                table,
                Files.writeString(dir.resolve("a.csv"), "id,v\n1,a\n"));

        assertThat(taruca("query", "--hive", "--json", "SELECT id, v FROM db.t"))
                .isEqualTo("{\"id\":\"1\",\"v\":\"a\"}\n");
    }

    @Tag("release")
    @Test
    void aLauncherCommitsAnIcebergTableToTheMetastoreWithItsToken() throws Exception {
        Path table = Files.writeString(
                dir.resolve("t.properties"),
                Warehouse.replacing("v int").replace("name = t", "name = ice") + "format = iceberg\n");

        taruca("submit", "--wait", "--table", table, Files.writeString(dir.resolve("a.csv"), "p,v\na,1\n"));

        assertThat(taruca("query", "--hive", "--json", "SELECT p, v FROM db.ice"))
                .isEqualTo("{\"p\":\"a\",\"v\":1}\n");
    }

    @Test
    void withoutATicketOrACredentialTheCureIsNamed() throws Exception {
        Map<String, String> loggedOut = new TreeMap<>(sandbox.environment());
        loggedOut.put("KRB5CCNAME", dir.resolve("none").toString());
        Object[] check = {
            "--table", SALES, "-DUsing_HIVE.active=true", "-DUsing_SPARK.active=false", "-Doozie.credentials=hcat"
        };

        assertThat(taruca(loggedOut, "check", check).out().lines())
                .filteredOn(line -> line.matches("FAILED.*kinit.*"))
                .hasSize(3);
        assertThat(taruca(sandbox.environment(), "check", check).out()).contains("Add hive2 to oozie.credentials");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void itsServersListenOnLoopbackOnly() throws IOException {
        SandboxTest.assertLoopbackOnly(sandbox.processes());
    }
}
