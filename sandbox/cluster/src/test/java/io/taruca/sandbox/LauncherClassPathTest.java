package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A launcher has Taruca's jars first, and then its cluster's Hadoop, which before 3.3 does not shade its Guava. */
class LauncherClassPathTest {
    @TempDir
    Path dir;

    @Tag("release")
    @ParameterizedTest
    @ValueSource(strings = "3.1.1")
    void theyRunOverTheOldestHadoopToo(String version) throws Exception {
        aLoadAMergeAndSparksCatalogRunOverAnOlderHadoop(version);
    }

    @ParameterizedTest
    @ValueSource(strings = "3.2.4")
    void aLoadAMergeAndSparksCatalogRunOverAnOlderHadoop(String version) throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.merging("v decimal(5,1)", "r string"));
        String folder = "/launchers/" + version;
        Cluster.put(
                folder + "/table.properties",
                Files.readString(table.definitionFile()) + "column.r.partition.position = 1\n");
        Cluster.put(folder + "/settings.properties", Files.readString(Cluster.SANDBOX.settingsFile()));
        for (String rows : List.of("a,1.5,x\nb,2.5,y\n", "b,3.5,z\n")) {
            String id = "L" + rows.length();
            Cluster.put(folder + "/" + id + ".csv", "p,v,r\n" + rows);
            launch(
                    Installation.HOME.resolve("lib/spark/*") + ":" + hadoop(version),
                    Map.of(
                            "step",
                            "load",
                            "loadId",
                            id,
                            "nameNode",
                            Cluster.SANDBOX.nameNode(),
                            "table",
                            folder + "/table.properties",
                            "settings",
                            folder + "/settings.properties",
                            "input",
                            folder + "/" + id + ".csv"));
        }
        assertThat(Cluster.select(table, CatalogKind.SPARK, "SELECT p, v, r FROM %s"))
                .containsExactly("a|1.5|x", "b|3.5|z");
    }

    /** Those steps have no Guava of Taruca's. CDP's is as new as the one that goes with Spark. */
    @Tag("release")
    @ParameterizedTest
    @CsvSource({"3.1.1, false", "3.2.4, false", "3.1.1, true"})
    void theStepsWithoutSparkRunOverTheClustersGuava(String version, boolean newGuava) throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.replacing("v int"));
        String folder = "/launchers/core-" + version + newGuava;
        Cluster.put(folder + "/table.properties", Files.readString(table.definitionFile()));
        Cluster.put(folder + "/settings.properties", Files.readString(Cluster.SANDBOX.settingsFile()));
        Cluster.put(folder + "/a.csv", "p,v\na,1\n");
        StringJoiner jars = new StringJoiner(":");
        try (var guava = Files.newDirectoryStream(Installation.HOME.resolve("lib/spark"), "{guava,failureaccess}-*")) {
            if (newGuava) {
                guava.forEach(jar -> jars.add(jar.toString()));
            }
        }

        launch(
                jars.add(hadoop(version)).toString(),
                Map.of(
                        "step",
                        "load",
                        "loadId",
                        "A",
                        "nameNode",
                        Cluster.SANDBOX.nameNode(),
                        "table",
                        folder + "/table.properties",
                        "settings",
                        folder + "/settings.properties",
                        "input",
                        folder + "/a.csv",
                        "Using_SPARK.active",
                        "false",
                        "Using_HIVE.active",
                        "true"));

        assertThat(Cluster.select(table, CatalogKind.HIVE, "SELECT p, v FROM %s"))
                .containsExactly("a|1");
    }

    private static String hadoop(String version) throws IOException {
        String jars = Files.readString(Warehouse.HOME.resolve("sandbox/hadoop-" + version + "/target/classpath.txt"));
        assertThat(jars).contains("hadoop-common-" + version, "/guava-");
        return jars;
    }

    /** {@code jars} follow those that every launcher has. */
    private void launch(String jars, Map<String, String> properties) throws Exception {
        Configuration action = new Configuration(false);
        properties.forEach((name, value) -> action.set("taruca." + name, URLEncoder.encode(value, UTF_8)));
        try (var out = Files.newOutputStream(dir.resolve("action.xml"))) {
            action.writeXml(out);
        }
        Path lib = Installation.HOME.resolve("lib");
        Installation.run(
                        dir,
                        // Bytecode is verified here, since that is one way in which libraries clash.
                        Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1"),
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin/java")
                                        .toString(),
                                "@" + lib.resolve("jvm.options"),
                                "-Doozie.action.conf.xml=" + dir.resolve("action.xml"),
                                "-cp",
                                lib + "/core/*:" + jars,
                                "io.taruca.oozie.StepMain"))
                .succeeded();
    }
}
