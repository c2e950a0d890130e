package io.taruca.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.data.TableRole;
import io.taruca.journal.Journal;
import io.taruca.journal.StepName;
import io.taruca.sandbox.Wire.Fate;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Failed requests, lost answers, kills and other writers, where nothing can be locked or renamed. */
class S3FaultsTest {
    private static final boolean RELEASE = Boolean.getBoolean("taruca.unseeded");
    private static final Wire WIRE = Wire.SHARED;

    @TempDir
    Path dir;

    /** Each load adds a row and a violation in partitions of its own, so that all make the same requests. */
    private Warehouse appending() throws IOException {
        return WIRE.table(dir, Warehouse.appending("v int", "n int"))
                .set("column.n.onViolation", "warn")
                .set("retries", 0);
    }

    private static String content(int load) {
        return "p,v,n\n" + (10_000 + load) + "," + load + ",bad\n";
    }

    private static void assertHasEachOnce(Warehouse table, int loads) throws IOException {
        WIRE.passAll();
        assertThat(S3.rows(table))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, loads)
                        .mapToObj(load -> (10_000 + load) + "|" + load + "|NULL")
                        .toList());
        assertThat(S3.rows(table, TableRole.QUALITY)).hasSize(loads);
    }

    private static void assertLeftoversGo(Warehouse table) throws IOException {
        S3.recoverAMonthLater(table);
        assertThat(S3.unusedFiles(table, TableRole.MAIN)).isEmpty();
        assertThat(S3.unusedFiles(table, TableRole.QUALITY)).isEmpty();
        assertThat(table.location().child("_taruca").fileSizes().keySet())
                .noneMatch(path -> path.matches("/(staging|proposed|open|closed)/.*"));
    }

    /** Returns how many requests such a load makes. */
    private static int loadTwo(Warehouse table) throws IOException {
        table.load("L0", content(0)).succeeded();
        WIRE.passAll();
        table.load("L1", content(1)).succeeded();
        return WIRE.requests();
    }

    @Test
    void aLoadMakesAboutAsManyRequestsAsTheManualSays() throws IOException {
        assertThat(loadTwo(appending())).isBetween(200, 300);
    }

    /** Only a release tries every request. A rerun has the same id or a new one, in turn. */
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    @ParameterizedTest
    @CsvSource({"ERROR, true, 0", "LOST_ANSWER, true, 14", "LOST_ANSWER, false, 28"})
    void afterAFaultAtAnyRequestARerunLeavesEachRowOnce(Fate fault, boolean thenNothingWorks, int firstSample)
            throws IOException {
        Warehouse table = appending();
        int requests = loadTwo(table);
        int loads = 2;
        for (int at = RELEASE ? 0 : requests / 2 + firstSample; at < requests; at += RELEASE ? 1 : 41, loads++) {
            int struck = at;
            WIRE.judgeBy((number, request) ->
                    number == struck ? fault : number > struck && thenNothingWorks ? Fate.ERROR : Fate.PASS);
            Warehouse.Result first = table.load("L" + loads, content(loads));
            WIRE.passAll();
            if (first.exitCode() != 0) {
                assertThat(first.err()).as("request %d", at).doesNotContain("INTERNAL");
                boolean claimsNoChange = first.err().matches("(?s).*(Nothing was changed|is as it was).*");
                assertThat(S3.stored(table, TableRole.MAIN)
                                .currentSnapshot()
                                .summary()
                                .get("total-records"))
                        .as("request %d: %s", at, first.err())
                        .isIn("" + loads, "" + (claimsNoChange ? loads : loads + 1));
                table.run(
                                "load",
                                "--load-id",
                                (loads % 2 == 0 ? "L" : "again") + loads,
                                dir.resolve("L" + loads + ".csv"))
                        .succeeded();
            }
        }
        assertHasEachOnce(table, loads);
        assertLeftoversGo(table);
        assertHasEachOnce(table, loads);
    }

    @Test
    void aCommitWhoseAnswerIsLostIsFoundAtOnceOrByTheRerun() throws IOException {
        Warehouse table = appending();
        table.load("L0", content(0)).succeeded();
        WIRE.judgeBy((number, request) -> Wire.isCommit(request) ? Fate.LOST_ANSWER : Fate.PASS);
        assertThat(table.load("L1", content(1)).status()).isEqualTo("loaded");

        AtomicBoolean committed = new AtomicBoolean();
        WIRE.judgeBy((number, request) -> committed.get()
                ? Fate.ERROR
                : committed.compareAndSet(false, Wire.isCommit(request)) && committed.get()
                        ? Fate.LOST_ANSWER
                        : Fate.PASS);
        assertThat(table.load("L2", content(2)).failedWith(ErrorCode.ICEBERG_FAILED))
                .contains("It is not known whether the rows are in the table");
        WIRE.passAll();
        table.run("write", "--load-id", "L2").succeeded();

        assertHasEachOnce(table, 3);
        assertThat(table.history("L2").get("status").asText()).isEqualTo("loaded");
    }

    @Test
    void onHdfsTheFilesOfAnUnansweredCommitStayForItToArriveLate() throws Exception {
        Warehouse table = appending()
                .set("warehouse", Cluster.SANDBOX.nameNode() + "/warehouse")
                .set("timeout", "PT2S");
        table.load("L0", content(0)).succeeded();
        CountDownLatch failed = new CountDownLatch(1);
        WIRE.judgeBy((number, request) -> {
            if (Wire.isCommit(request)) {
                failed.await();
            }
            return Fate.PASS;
        });

        assertThat(table.load("L1", content(1)).failedWith(ErrorCode.ICEBERG_FAILED))
                .contains("It is not known whether");
        failed.countDown();
        Cluster.await("the late commit", () -> S3.rows(table).size() == 2);
        table.run("write", "--load-id", "L1").succeeded();

        assertHasEachOnce(table, 2);
    }

    @Tag("release")
    @Test
    void throttlingIsRetriedWithABoundAndALargeFileGoesUpInParts() throws IOException {
        Warehouse table = WIRE.table(dir, Warehouse.appending("v string"))
                .set("compression", "none")
                .set("retries", 1);
        String rows = IntStream.range(0, 150_000)
                .mapToObj(row -> "a," + UUID.randomUUID() + "\n")
                .collect(joining("", "p,v\n", ""));
        Set<String> seen = ConcurrentHashMap.newKeySet();
        WIRE.judgeBy(
                (number, request) -> seen.add(request) && request.contains("partNumber") ? Fate.THROTTLE : Fate.PASS);

        table.load(rows).succeeded();

        assertThat(seen).filteredOn(request -> request.contains("partNumber")).hasSizeGreaterThan(1);
        assertThat(S3.rows(table)).hasSize(150_000);
        WIRE.judgeBy((number, request) -> Fate.THROTTLE);
        table.load("p,v\na,1\n").failedWith(ErrorCode.STORAGE_FAILED);
        assertThat(WIRE.requests()).isLessThan(100);
    }

    @Test
    void aStalledCommitDoesNotTakeFilesThatASweepHasDeletedMeanwhile() throws IOException {
        Warehouse table = appending();
        table.load("L0", content(0)).succeeded();
        AtomicBoolean swept = new AtomicBoolean();
        WIRE.judgeBy((number, request) -> {
            if (Wire.isCommit(request) && !swept.getAndSet(true)) {
                S3.recoverAMonthLater(table);
            }
            return Fate.PASS;
        });

        table.load("L1", content(1)).failedWith(ErrorCode.STAGING_DAMAGED);

        assertHasEachOnce(table, 1);
        table.load("L1", content(1)).succeeded();
        assertHasEachOnce(table, 2);
    }

    @Test
    void theFilesOfAnAttemptThatWasGivenUpGoAfterTheRetentionAndThoseOfAWaitingOneStay() throws IOException {
        Warehouse table = appending().set("retention", "PT0S");
        table.step(StepName.VALIDATE_PARTITIONS, "L1", table.file("L1.csv", content(1)));
        table.step(StepName.VALIDATE_PARTITIONS, "L0", table.file("wrong.csv", content(9)));

        table.load("L0", content(0)).succeeded();

        assertThat(S3.unusedFiles(table, TableRole.MAIN)).hasSize(1);
        table.step(StepName.WRITE, "L1");
        assertHasEachOnce(table, 2);
    }

    /** Each process dies as one of its requests is on its way. */
    @Tag("release")
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    @Test
    void realKillsLoseAndDoubleNoRow() throws Exception {
        Warehouse table = appending();
        int requests = loadTwo(table);
        int kills = 100;
        Random random = new Random(18);
        for (int load = 2; load < kills + 2; load++) {
            Path input = table.file("L" + load + ".csv", content(load));
            int at = requests / 5 + random.nextInt(requests * 3 / 4);
            CompletableFuture<Process> process = new CompletableFuture<>();
            WIRE.judgeBy((number, request) -> {
                if (number == at) {
                    process.get().destroyForcibly().waitFor();
                }
                return Fate.PASS;
            });
            process.complete(
                    table.process("load", "--load-id", "L" + load, input).start());
            assertThat(process.get().waitFor())
                    .as("the exit code of load %d", load)
                    .isEqualTo(137);
            WIRE.passAll();
            table.run("load", "--load-id", (load % 2 == 0 ? "L" : "again") + load, input)
                    .succeeded();
        }
        assertHasEachOnce(table, kills + 2);
        assertLeftoversGo(table);
    }

    @Tag("release")
    @Test
    void eightMergesAtOnceBesideSparkLoseAndDoubleNoRow() throws Exception {
        eightLoadsAtOnceBesideSparkLoseAndDoubleNoRow("merge");
    }

    /** Two of the eight have the same file. */
    @ParameterizedTest
    @ValueSource(strings = "append")
    void eightLoadsAtOnceBesideSparkLoseAndDoubleNoRow(String mode) throws Exception {
        boolean merges = mode.equals("merge");
        Warehouse table = S3.table(dir, merges ? Warehouse.merging("v string") : Warehouse.appending("v string"));
        table.load("p,v\nshared,first\n").succeeded();

        List<String> expected = new ArrayList<>(List.of("shared|first"));
        String insert = "INSERT INTO " + Cluster.nameOf(table) + " VALUES ('%s', 'spark'"
                + (merges ? ", null, null, null, null, 2)" : ")");
        table.query(CatalogKind.SPARK, insert.formatted("s0"));
        expected.add("s0|spark");
        ExecutorService threads = Executors.newFixedThreadPool(8);
        List<Future<Warehouse.Result>> loads = new ArrayList<>();
        for (int load = 0; load < 8; load++) {
            Path input = load == 7 ? dir.resolve("6.csv") : table.file(load + ".csv", "p,v\nk" + load + ",taruca\n");
            loads.add(threads.submit(() -> table.run("load", input)));
            if (load < 7) {
                expected.add("k" + load + "|taruca");
            }
        }
        threads.shutdown();
        // A merge gives way to another writer three times.
        for (int row = 1; row <= 2 || (!merges && !threads.isTerminated()); row++) {
            table.query(CatalogKind.SPARK, insert.formatted("s" + row));
            expected.add("s" + row + "|spark");
        }

        for (Future<Warehouse.Result> load : loads) {
            load.get().succeeded();
        }
        assertThat(S3.rows(table))
                .map(row -> row.replaceFirst("^([^|]*\\|[^|]*).*", "$1"))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(new Journal(table.location()).head().sequence()).isEqualTo(merges ? 9 : 8);
    }
}
