package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeployTest {
    @TempDir
    Path dir;

    /** As in Spark's own distribution: with Hadoop and the common libraries, and without Delta and Avro's data source. */
    private static Location sparkInstallation() throws IOException {
        Location folder = Cluster.hdfs("/opt/spark/jars").makeFolders();
        Location lib = new Location(new LocalFileIO(), System.getProperty("taruca.lib"));
        for (String jar : lib.fileSizes().keySet()) {
            if (!jar.matches(
                    ".*/(taruca|delta|spark-avro|hbase|oozie|picocli|shapeless|jackson-dataformat-csv|commons-configuration).*")) {
                lib.plus(jar).copyTo(folder.child(lib.plus(jar).name()));
            }
        }
        return folder;
    }

    @Test
    void aWorkflowUsesTheClustersSparkQueueMemoryAndJavaAndKeepsItsJarsThroughADeploy() throws Exception {
        Path javaHome = Files.createSymbolicLink(dir.resolve("other-java"), Path.of(System.getProperty("java.home")));
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("format", "delta")
                .set("Using_HIVE.active", true)
                .set("oozie.deployFolder", "/apps/taruca")
                .set("oozie.sparkJars", sparkInstallation().path())
                .set("oozie.queue", "etl")
                .set("oozie.launcherMemory", 1280)
                .set("oozie.javaHome", javaHome);
        assertThat(table.run("deploy").succeeded().err())
                .containsPattern("Uploading \\d jars to .*/spark-additions-")
                .containsPattern("Uploading 1 jar to .*/taruca-spark-additions-");

        String job =
                Cluster.jobOf(table.run("submit", Warehouse.salesFiles().get(0)).succeeded());
        assertThat(table.unset("oozie.sparkJars").run("deploy").succeeded().err())
                .contains("workflows/load/config-default.xml");
        assertThat(Cluster.containers(job)).noneMatch(node -> node.startsWith("create-metadata-spark"));
        Cluster.awaitSuccess(job);

        String launcher = Cluster.oozie()
                .getWorkflowActionInfo(job + "@create-metadata-spark")
                .getExternalId();
        assertThat(Cluster.oozie()
                        .getWorkflowActionInfo(job + "@create-metadata-spark")
                        .getConf())
                .contains("/opt/spark/jars/spark-sql")
                .doesNotContain("hadoop-client", "/opt/spark/jars/guava");
        assertThat(Cluster.yarnApplications())
                .filteredOn(
                        application -> application.getApplicationId().toString().equals(launcher))
                .singleElement()
                .satisfies(application -> assertThat(application.getQueue()).endsWith("etl"));
        assertThat(Cluster.launcherLog(job)).contains("JAVA_HOME=" + javaHome, "-Xmx784640k");
        for (CatalogKind catalog : CatalogKind.values()) {
            assertThat(Cluster.select(table, catalog, "SELECT app FROM %s")).containsExactly("internet", "tienda");
        }
    }

    private static Map<String, String> filesOf(Warehouse table) throws IOException {
        Location folder =
                Cluster.hdfs("/user/" + System.getProperty("user.name") + "/taruca/tables/" + Cluster.nameOf(table));
        Map<String, String> texts = new TreeMap<>();
        for (String file : folder.fileSizes().keySet()) {
            texts.put(file, folder.plus(file).readText());
        }
        return texts;
    }

    @Test
    void deployingOneTableChangesNothingThatAnotherRunsWith() throws IOException {
        Warehouse secured = Cluster.table(dir, Warehouse.sales()).set("oozie.credentials", "hcat");
        Warehouse plain = Cluster.table(dir, Warehouse.sales()).set("oozie.queue", "etl");
        String printed = secured.run("deploy").succeeded().out();
        Map<String, String> before = filesOf(secured);

        assertThat(plain.run("deploy").succeeded().err().lines())
                .filteredOn(line -> line.startsWith("Updated"))
                .isNotEmpty()
                .allMatch(line -> line.contains("/tables/db.t")
                        && !printed.contains(line.replaceAll(".*(/tables/[^/]*/).*", "$1")));

        assertThat(printed).containsPattern("tarucaRoot=.*/tables/" + Cluster.nameOf(secured) + "\n");
        assertThat(filesOf(secured)).isEqualTo(before);
        assertThat(before.get("/workflows/load/workflow.xml")).contains("type=\"hcat\"");
        assertThat(filesOf(plain).get("/workflows/load/workflow.xml")).doesNotContain("<credential");
    }

    @Test
    void aFolderWithoutSparkIsRefused() throws IOException {
        Warehouse table = Cluster.table(dir, Warehouse.sales()).set("oozie.sparkJars", "/nowhere");

        assertThat(table.run("deploy").failedWith(ErrorCode.CONFIG_INVALID))
                .contains("oozie.sparkJars", "spark-sql_2.12-3.5");
    }
}
