package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.testing.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Part of {@code release/check}: the package writes on a real Java 8, and the build's own Java reads the rows back. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class Java8Check {
    private static final String JAVA_HOME = System.getProperty("taruca.java8");

    /** On a busy machine, a new Derby catalog can take longer than the default. */
    private static final String TIMEOUT = "PT20M";

    @TempDir
    Path dir;

    @BeforeAll
    static void itIsJava8() throws Exception {
        assertThat(Installation.run(Installation.HOME, Map.of(), List.of(JAVA_HOME + "/bin/java", "-version"))
                        .err())
                .contains("version \"1.8.");
    }

    private static Warehouse.Result taruca(Object... arguments) throws Exception {
        return Installation.taruca(Map.of("JAVA_HOME", JAVA_HOME), arguments);
    }

    private static Warehouse.Result run(Path settings, Warehouse table, String command, Object... arguments)
            throws Exception {
        List<Object> line = new ArrayList<>(List.of(
                command, "--json", "-Dtimeout=" + TIMEOUT, "--settings", settings, "--table", table.definitionFile()));
        line.addAll(List.of(arguments));
        return taruca(line.toArray());
    }

    private Path localSettings(boolean sparksCatalog) throws Exception {
        return Files.writeString(
                dir.resolve("settings.properties"),
                "warehouse = " + dir.resolve("warehouse") + "\nUsing_SPARK.active = " + sparksCatalog + "\n");
    }

    @Test
    void aLocalLoadWithAnExpressionIsInSparksCatalog() throws Exception {
        Path settings = localSettings(true);
        Warehouse table = new Warehouse(
                dir, Warehouse.replacing("n int", "v string") + "column.v.expression = concat(upper(p), n * 2)\n");
        run(settings, table, "load", table.file("a.csv", "p,n\na,1\nñ,2\n")).succeeded();
        assertThat(taruca("query", "--json", "--settings", settings, "SELECT p, v FROM db.t")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactlyInAnyOrder("{\"p\":\"a\",\"v\":\"A2\"}", "{\"p\":\"ñ\",\"v\":\"Ñ4\"}");
    }

    @Test
    void aLocalTableIsCompactedAndDeletedFromAndABadFileIsRefused() throws Exception {
        Path settings = localSettings(false);
        Warehouse table = new Warehouse(dir, Warehouse.appending("n int"));
        table.load("A", "p,n\na,1\na,2\n").succeeded();
        table.load("B", "p,n\na,3\n").succeeded();
        assertThat(run(settings, table, "compact").status()).isEqualTo("compacted");
        assertThat(table.files()).hasSize(1);
        assertThat(run(settings, table, "delete", "--load-id", "D", "--where", "n % 2 = 1")
                        .status())
                .isEqualTo("deleted");
        assertThat(run(settings, table, "load", table.file("bad.csv", "p,n\na,x\n"))
                        .failedWith(ErrorCode.VALUE_INVALID))
                .contains("bad.csv", "'x'");
        assertThat(table.rows()).containsExactly("a|2");
        run(settings, table, "undo", "--load-id", "D").succeeded();
        assertThat(table.rows()).containsExactly("a|1", "a|2", "a|3");
    }

    /** The merge reads what the load wrote, and a row that it misread would count as updated. */
    @ParameterizedTest
    @MethodSource("io.taruca.sandbox.TypeMatrix#fileFormats")
    void everyTypeIsLoadedAndMergedLocally(Format format) throws Exception {
        Path settings = localSettings(false);
        Warehouse table = new Warehouse(dir, Warehouse.merging(TypeMatrix.columns()) + "format = " + format + "\n");
        TypeMatrix matrix = TypeMatrix.storableIn(format);
        run(
                        settings,
                        table,
                        "load",
                        table.file("some.csv", new TypeMatrix(matrix.rows().subList(0, 5)).csv()))
                .succeeded();
        assertThat(run(settings, table, "load", table.file("all.csv", matrix.csv()))
                        .succeeded()
                        .out())
                .contains("\"rowsInserted\":1,", "\"rowsUpdated\":0,", "\"rowsUnchanged\":5,");
        table.set("Using_SPARK.active", true).run("create-metadata-spark").succeeded();
        assertThat(table.query(CatalogKind.SPARK, TypeMatrix.SELECT.formatted("db.t")))
                .containsExactlyInAnyOrderElementsOf(matrix.expected());
    }

    @Test
    void theClustersHBaseIsLoadedAndRegistered() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.merging("n int") + "format = hbase\n");
        run(Cluster.SANDBOX.settingsFile(), table, "load", table.file("a.csv", "p,n\na,1\n"))
                .succeeded();
        assertThat(Cluster.select(table, CatalogKind.HIVE, "SELECT p, n FROM %s"))
                .containsExactly("a|1");
    }

    @Test
    void theClustersLauncherMergesInSparkAndRegistersInBothCatalogs() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.merging("n int")).set("Using_HIVE.active", true);
        table.load("p,n\na,1\nb,2\n").succeeded();
        String job = Cluster.jobOf(table.set("oozie.javaHome", JAVA_HOME)
                .set("timeout", TIMEOUT)
                .set("engine", "spark")
                .set("spark.master", "local[1]")
                .run("submit", "--wait", "--step", "load", table.file("b.csv", "p,n\nb,3\nc,4\n"))
                .succeeded());
        assertThat(Cluster.launcherLog(job)).containsPattern("java.version *[:=] *1\\.8\\.");
        for (CatalogKind reader : CatalogKind.values()) {
            assertThat(Cluster.select(table, reader, "SELECT p, n FROM %s")).containsExactly("a|1", "b|3", "c|4");
        }
    }
}
