package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.io.LocalFileIO;
import io.taruca.testing.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.oozie.client.CoordinatorAction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Feeds on an Oozie that has no other test's jobs, so that status can exit with 0. Its processing zone is India's. */
@Tag("release")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OwnOozieTest {
    private static Sandbox sandbox;
    private static Operator operator;

    @TempDir
    Path dir;

    @BeforeAll
    static void start() throws Exception {
        Path folder = Warehouse.HOME.resolve("sandbox/cluster/target/sandbox-own-oozie");
        new LocalFileIO().delete(folder.toString());
        sandbox = new Sandbox(Warehouse.HOME, folder, Sandbox.Security.NONE);
        Files.writeString(
                Files.createDirectories(sandbox.workFolder().resolve("hadoop/oozie/conf"))
                        .resolve("oozie-site.xml"),
                "<configuration><property><name>oozie.processing.timezone</name><value>GMT+0530</value></property></configuration>");
        sandbox.start();
        operator = new Operator(sandbox.settingsFile());
        assertThat(operator.oozie().getServerConfiguration()).containsEntry("oozie.processing.timezone", "GMT+0530");
    }

    @AfterAll
    static void stop() throws Exception {
        sandbox.stop();
    }

    @Order(1)
    @Test
    void threeNightsWithALateAndABadFileEndWithEveryRowAndNoFault() throws Exception {
        Nightly nightly = new Nightly(operator);
        nightly.schedule();
        nightly.deliver("2024-05-01", "payments", "stores", "customers");
        operator.await(() -> operator.hdfs("/flags/shop/payments/2024-05-01").exists(), true);
        nightly.deliver("2024-05-02", "stores", "customers");
        String payments = Nightly.file("payments", "2024-05-02");
        nightly.put("payments", "2024-05-02", payments.replace("120.00", "12.00"));
        nightly.flag("payments", "2024-05-02");
        nightly.deliver("2024-05-03", "payments", "stores");
        operator.await(() -> operator.hdfs("/flags/shop/stores/2024-05-03").exists(), true);

        operator.await(
                nightly::faults,
                List.of(
                        "customers 03 late",
                        "payments 02 failed",
                        "payments 03 waiting",
                        "takings 02 waiting",
                        "takings 03 waiting"));
        Warehouse.Result status = operator.taruca("status");
        assertThat(status.exitCode()).isOne();
        assertThat(status.out()).contains("TOTAL_MISMATCH", "/landing/customers_2024-05-03.done");
        assertThat(query("SELECT DISTINCT day FROM shop.payments")).containsExactly("{\"day\":\"2024-05-01\"}");

        nightly.put("customers", "2024-05-03", Nightly.file("customers", "2024-05-03"));
        nightly.put("payments", "2024-05-02", payments);
        assertThat(operator.cure(Nightly.TABLES)).hasSize(2);

        for (JsonNode feed : operator.feeds(Nightly.TABLES)) {
            operator.awaitStates(feed.get("job").asText(), "SSS");
        }
        assertThat(operator.taruca("status").succeeded().out()).endsWith("4 feeds, no faults.\n");
        assertThat(query("SELECT concat(day, ' ', sum(takings)) AS d FROM shop.takings GROUP BY day ORDER BY day"))
                .containsExactly(
                        "{\"d\":\"2024-05-01 24.90\"}",
                        "{\"d\":\"2024-05-02 100.10\"}",
                        "{\"d\":\"2024-05-03 42.50\"}");
    }

    private static List<String> query(String sql) {
        return operator.taruca("query", "--json", sql).succeeded().out().lines().toList();
    }

    /** At these times the date differs in UTC, in India or in both. Santiago's clocks went back on the Sunday. */
    @Order(2)
    @ParameterizedTest
    @CsvSource({"America/Santiago, 23:50", "America/Santiago, 16:00", "Pacific/Auckland, 00:10", "Asia/Kolkata, 00:00"})
    void weekdaysAndTheirFlagsAreThoseOfTheFeedsZone(String zone, String time) throws Exception {
        Path table = Files.writeString(
                dir.resolve("t.properties"), Warehouse.replacing("v string") + "Using_SPARK.active = false\n");

        String job = operator.taruca(
                        "schedule",
                        "--table",
                        table,
                        "--input",
                        "/zones/{day}",
                        "--time-zone",
                        zone,
                        "--at",
                        time,
                        "--every",
                        "weekday",
                        "--from",
                        "2017-05-12",
                        "--until",
                        "2017-05-15")
                .succeeded()
                .out()
                .trim();

        operator.awaitStates(job, "WSSW");
        List<CoordinatorAction> runs = operator.runs(job);
        assertThat(runs.get(0).getMissingDependencies()).endsWith("/zones/2017-05-12/_SUCCESS");
        assertThat(runs.get(3).getMissingDependencies()).endsWith("/zones/2017-05-15/_SUCCESS");
        assertThat(operator.oozie()
                        .getJobInfo(runs.get(2).getExternalId())
                        .getConf()
                        .replaceAll("\\s", ""))
                .contains("<name>businessDate</name><value>2017-05-14<");
        assertThat(operator.faults("db.t")).containsExactly("2017-05-12 late", "2017-05-15 late");
        operator.taruca("unschedule", "--table", table).succeeded();
    }

    @Order(3)
    @Test
    void amongTwoThousandJobsNoneOfSixtyFeedsIsMissed() throws Exception {
        ManyFeeds.fill(operator, dir);

        assertThat(operator.feeds("many\\..*"))
                .map(feed ->
                        feed.get("table").asText() + " " + feed.get("state").asText())
                .isEqualTo(IntStream.range(0, ManyFeeds.FEEDS)
                        .mapToObj(i -> "many.t%02d %s".formatted(i, i % 3 == 0 ? "late" : "ok"))
                        .toList());
    }
}
