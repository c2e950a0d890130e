package io.taruca.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.step.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JarsTest {
    @TempDir
    Path dir;

    private Location at(String path) throws IOException {
        return new FileSystems(Map.of()).locate(dir.resolve(path).toString());
    }

    private Location folder(String path, String... jars) throws IOException {
        for (String jar : jars) {
            at(path).makeFolders().child(jar).writeText("");
        }
        return at(path);
    }

    private static List<String> namesOn(String libPath) throws IOException {
        List<String> names = new ArrayList<>();
        for (String uri : libPath.split(",", -1)) {
            Location entry = new FileSystems(Map.of()).locate(uri);
            entry.fileSizes()
                    .keySet()
                    .forEach(rest -> names.add(entry.plus(rest).name()));
        }
        return names;
    }

    @ParameterizedTest
    @CsvSource({
        "spark-sql_2.12-3.5.9.jar, spark-sql_2.12",
        "spark-sql_2.12-3.5.4.7.3.1.100-57.jar, spark-sql_2.12",
        "spark-sql-api_2.12-3.5.1-amzn-0.jar, spark-sql-api_2.12",
        "spark-core_2.12-3.5.1.0-eep-930.jar, spark-core_2.12",
        "guava.jar, guava",
        "guava-32.0.1-jre.jar, guava",
        "hive-exec-2.3.9-core.jar, hive-exec",
        "hive-shims-3.1.3000.7.3.1.100-57.jar, hive-shims",
        "hive-shims-0.23-3.1.3000.7.3.1.100-57.jar, hive-shims-0.23",
        "log4j-1.2-api-2.20.0.jar, log4j-1.2-api",
        "log4j-1.2.17-cloudera6.jar, log4j",
        "commons-lang3-3.14.0.jar, commons-lang3",
        "json4s-ast_2.12-3.7.0-M11.jar, json4s-ast_2.12",
        "taruca-core.jar, taruca-core"
    })
    void aLibraryIsKnownWhateverAVendorAddsToItsVersion(String jar, String library) {
        assertThat(Jars.library(jar)).isEqualTo(library);
    }

    @Test
    void aVendorsSparkGivesEachLibraryOnce() throws IOException {
        folder("own/core", "taruca-core.jar", "parquet-column-1.13.1.jar");
        folder("own/client", "hadoop-client-api-3.3.6.jar");
        folder("own/spark", "taruca-spark.jar", "spark-sql_2.12-3.5.9.jar", "guava-32.1.3-jre.jar");
        Location vendors = folder(
                "vendor",
                "spark-sql_2.12-3.5.4.7.3.1.100-57.jar",
                "parquet-column-1.12.3.7.3.1.100-57.jar",
                "hadoop-client-api-3.1.1.7.3.1.100-57.jar",
                "guava-14.0.1-1.jar");

        assertThat(namesOn(new Jars(at("own"), at("root/lib"), message -> {}).spark(vendors)))
                .containsExactlyInAnyOrder(
                        "spark-sql_2.12-3.5.4.7.3.1.100-57.jar", "taruca-spark.jar", "guava-32.1.3-jre.jar");
    }

    @Test
    void aTrialUploadsOnlyTheSetsThatAreNotDeployedAndOnlyIntoItsOwnFolder() throws IOException {
        folder("own/core", "taruca-core.jar");
        folder("own/spark", "taruca-spark.jar");
        String deployed = new Jars(at("own"), at("root/lib"), message -> {}).core();

        try (Scratch trial = new Scratch(at("root"), "id")) {
            Jars jars = new Jars(at("own"), trial.folder().child("lib"), message -> {});
            assertThat(jars.core()).isEqualTo(deployed);
            assertThat(jars.spark()).startsWith(trial.folder().uri());
        }
        assertThat(at("root/lib").list()).hasSize(1);
    }
}
