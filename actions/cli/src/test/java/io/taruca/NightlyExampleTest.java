package io.taruca;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads config/nightly, and holds the queries of docs/nightly.md to the rows beneath them. */
@Tag("slow")
class NightlyExampleTest {
    private static final Path EXAMPLE = Warehouse.HOME.resolve("config/nightly");
    private static final Pattern QUERY_AND_ROWS = Pattern.compile("```sql\n(.*)\n```\n\n((?:    .*\n)+)");

    @TempDir
    Path dir;

    @Test
    void threeNightsGiveTheRowsThatTheManualShows() throws IOException {
        Warehouse shop = new Warehouse(dir, "").set("Using_SPARK.active", true).set("compression", "none");
        for (String day : List.of("2024-05-01", "2024-05-02", "2024-05-03")) {
            for (String table : List.of("stores", "customers", "payments", "takings")) {
                shop.define(Files.readString(EXAMPLE.resolve(table + ".properties")))
                        .run(
                                "load",
                                "--day",
                                day,
                                EXAMPLE.resolve(
                                        table.equals("takings")
                                                ? "takings.sql"
                                                : "files/" + table + "_" + day + ".csv"))
                        .succeeded();
            }
        }
        var queries = QUERY_AND_ROWS
                .matcher(Files.readString(Warehouse.HOME.resolve("docs/nightly.md")))
                .results()
                .toList();
        assertThat(queries).hasSize(3);
        for (var query : queries) {
            assertThat(shop.query(CatalogKind.SPARK, query.group(1)))
                    .isEqualTo(query.group(2)
                            .lines()
                            .map(line -> line.trim().replaceAll("  +", "|"))
                            .toList());
        }
        try (Stream<Path> files = Files.walk(dir.resolve("warehouse/shop"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(new String(Files.readAllBytes(file), UTF_8))
                        .as("%s", file)
                        .doesNotContain("4111111111111111", "4242424242424242");
            }
        }
    }
}
