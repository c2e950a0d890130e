package io.taruca.spark;

import static io.taruca.config.CatalogKind.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.Step;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Taruca as a library, in a process that has other work. */
@Tag("slow")
class SharedProcessTest {
    /** Santiago's clocks skipped the first and repeated the second, and Madrid's repeated the third. */
    private static final String TIMES = """
            p|t
            a|2019-09-08 00:30:00
            b|2019-04-06 23:30:00.000001
            c|2019-10-27 02:30:00
            d|1900-01-03 00:00:00.5
            e|
            """;

    private final TimeZone zone = TimeZone.getDefault();

    @TempDir
    Path dir;

    @BeforeEach
    void moveToSantiago() {
        TimeZone.setDefault(TimeZone.getTimeZone("America/Santiago"));
    }

    @AfterEach
    void restoreTheZone() {
        TimeZone.setDefault(zone);
    }

    private Warehouse table(String name, String definition, String format, String timestampZone) {
        return new Warehouse(dir.resolve(name), definition)
                .set("format", format)
                .set("timestampZone", timestampZone);
    }

    private static List<Object> stateOf(SparkSession host) {
        SparkContext context = host.sparkContext();
        return List.of(
                context.isStopped(),
                context.getConf().toDebugString(),
                context.hadoopConfiguration().getPropsWithPrefix(""),
                host.conf().getAll(),
                SparkSession.getDefaultSession(),
                TimeZone.getDefault().getID());
    }

    @Test
    void aHostsSessionAndZoneStayAsTheyAreAndChangeNoRow() throws IOException {
        try (SparkSession host = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.warehouse.dir", dir.resolve("host").toString())
                .config("spark.sql.session.timeZone", "Asia/Tokyo")
                .config("spark.sql.caseSensitive", true)
                .getOrCreate()) {
            host.sql("CREATE DATABASE hosts");
            List<Object> before = stateOf(host);
            Set<List<Object>> during = ConcurrentHashMap.newKeySet();
            host.sparkContext().addSparkListener(new SparkListener() {
                @Override
                public void onJobStart(SparkListenerJobStart job) {
                    during.add(stateOf(host));
                }
            });

            // In the host's session the rule would not find its column, and would take the time for another day's.
            Warehouse table = table("own", Warehouse.merging("t timestamp"), "orc", "Europe/Madrid")
                    .set("rule.day.check", "P <> 'b' OR day(t) = 6")
                    .set("Using_SPARK.active", true);
            table.load(TIMES).succeeded();
            try (Context load = new Context(table.unset("rule.day.check")
                    .request("B", table.file("b.csv", "p|t\nf|2019-03-31 03:00:00\n"))
                    .build())) {
                Step.named(StepName.LOAD).execute(load);
                assertThat(SparkSession.getActiveSession().get()).isSameAs(host);
            }

            assertThat(table.query(SPARK, "SELECT p, t FROM db.t"))
                    .containsExactlyInAnyOrderElementsOf((TIMES.replace("e|", "e|NULL") + "f|2019-03-31 03:00:00")
                            .lines()
                            .skip(1)
                            .toList());
            assertThat(table.runAlone("query", "INSERT INTO db.t SELECT * FROM db.t")
                            .failedWith(ErrorCode.SPARK_UNAVAILABLE))
                    .contains("column t", "-Duser.timezone=Europe/Madrid");
            assertThat(during).containsExactly(before);
            assertThat(stateOf(host)).isEqualTo(before);
            assertThat(SparkSession.getActiveSession().get()).isSameAs(host);
            assertThat(host.sql("SHOW DATABASES").collectAsList())
                    .map(row -> row.getString(0))
                    .containsExactly("default", "hosts");
        }
    }

    @Test
    void loadsOnSeveralThreadsShareAContextThatTheLastOfThemStops() throws Exception {
        List<Warehouse> merged = List.of(
                table("parquet", Warehouse.merging("t timestamp"), "parquet", "Europe/Madrid"),
                table("orc", Warehouse.merging("t timestamp"), "orc", "Asia/Tokyo"),
                table("delta", Warehouse.merging("t timestamp"), "delta", "UTC"));
        CyclicBarrier together = new CyclicBarrier(merged.size());
        Set<SparkContext> contexts = ConcurrentHashMap.newKeySet();
        List<Callable<Warehouse>> loads = new ArrayList<>();
        for (Warehouse table : merged) {
            loads.add(() -> {
                table.load(TIMES).succeeded();
                Path more = table.file("b.csv", TIMES + "f|2020-01-01 00:00:00\n");
                try (Context merge = new Context(
                        table.set("engine", "spark").request("B", more).build())) {
                    Step.named(StepName.LOAD).execute(merge);
                    contexts.add(SparkContext$.MODULE$.getActive().get());
                    together.await(2, TimeUnit.MINUTES);
                }
                String counts = table.run("history", "--json").succeeded().out();
                assertThat(counts).contains("\"rowsUnchanged\":5", "\"rowsInserted\":1");
                return table;
            });
        }
        for (String name : List.of("x", "y")) {
            loads.add(() -> {
                Warehouse table = table(name, Warehouse.replacing("v string"), "parquet", "UTC");
                table.load("p,v\na,old\nb," + name + "\n").succeeded();
                table.load("p,v\na," + name + "\n").succeeded();
                assertThat(table.rows()).containsExactly("a|" + name, "b|" + name);
                return table;
            });
        }

        ExecutorService threads = Executors.newFixedThreadPool(loads.size());
        try {
            for (Future<Warehouse> load : threads.invokeAll(loads)) {
                load.get();
            }
        } finally {
            threads.shutdown();
        }

        assertThat(contexts).singleElement().matches(SparkContext::isStopped);
        assertThat(SparkSession.getDefaultSession().isDefined()).isFalse();
        assertThat(TimeZone.getDefault().getID()).isEqualTo("America/Santiago");
        assertThat(merged.get(0).mergedRows()).hasSize(6).contains("a|2019-09-07T22:30:00Z");
        assertThat(merged.get(2).mergedRows()).hasSize(6).contains("a|2019-09-08T00:30:00Z");
    }
}
