package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.feed.Fault;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.testing.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.OozieClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Feeds over their life: scheduled, replaced, cured and stopped. The days are in May 2017, which began on a Monday. */
class ScheduleTest {
    private static final String APPENDING = Warehouse.appending("v string");

    @TempDir
    Path dir;

    private Operator operator;
    private Warehouse table;
    private String name;

    @BeforeEach
    void defineATableThatAppends() throws IOException {
        operator = new Operator(Cluster.SANDBOX.settingsFile());
        define(APPENDING);
    }

    private void define(String definition) throws IOException {
        table = Cluster.table(dir, definition + "Using_SPARK.active = false\n");
        name = Cluster.nameOf(table);
    }

    private static String may(int day) {
        return "2017-05-%02d".formatted(day);
    }

    private String folder() {
        return "/feeds/" + name + "/";
    }

    private Warehouse.Result trySchedule(Object... options) throws IOException {
        Stream<Object> usual = Stream.of(
                "--input",
                folder() + "{day}/*.csv",
                "--time-zone",
                "America/Santiago",
                "--at",
                "22:00",
                "--one-launcher");
        return table.run("schedule", Stream.concat(usual, Stream.of(options)).toArray());
    }

    private String schedule(Object... options) throws IOException {
        return Cluster.jobOf(trySchedule(options).succeeded());
    }

    private String put(int day, String rows) throws IOException {
        Cluster.put(folder() + may(day) + "/" + day + ".csv", "p,v\n" + rows + "\n");
        return Cluster.hdfs(folder() + may(day) + "/" + day + ".csv").uri();
    }

    private void deliver(int day, String rows) throws IOException {
        put(day, rows);
        Cluster.put(folder() + may(day) + "/_SUCCESS", "");
    }

    private Path local(int day, String rows) throws IOException {
        return table.file("by-hand-" + day + ".csv", "p,v\n" + rows + "\n");
    }

    private List<String> awaited(String job) throws Exception {
        return operator.runs(job).stream()
                .filter(run -> run.getStatus() == CoordinatorAction.Status.WAITING)
                .map(run -> String.valueOf(run.getMissingDependencies())
                        .replace(Cluster.SANDBOX.nameNode(), "")
                        .replace(folder(), ""))
                .toList();
    }

    private Location deployed(String path) throws IOException {
        return Cluster.hdfs("/user/" + System.getProperty("user.name") + "/taruca/tables/" + name + path);
    }

    @Test
    void aFeedWaitsForItsWeekdaysAndFlagsIsReplacedWithoutALoadedDayAndIsStopped() throws Exception {
        Object[] weekdays = {
            "--every", "weekday", "--after", "/a/{day}", "--after", "/b/${YEAR}${MONTH}", "--until", may(9)
        };
        String first = schedule(
                Stream.concat(Stream.of(weekdays), Stream.of("--from", may(4))).toArray());
        operator.awaitStates(first, "WWSSWW");
        assertThat(awaited(first))
                .containsExactlyElementsOf(Stream.of(4, 5, 8, 9)
                        .map(day -> "%s/_SUCCESS#/a/%<s#/b/201705".formatted(may(day)))
                        .toList());
        assertThat(Cluster.containers(operator.runs(first).get(2).getExternalId()))
                .isEmpty();

        for (int day : List.of(4, 8)) {
            table.run("load", "--day", may(day), local(day, "a," + day)).succeeded();
        }
        assertThat(operator.faults(name)).containsExactly(may(5) + " late", may(9) + " late");
        assertThat(operator.feeds(name).get(0).at("/lastLoad/day").asText()).isEqualTo(may(8));

        assertThat(trySchedule("--from", may(8)).failedWith(ErrorCode.USAGE)).contains("yet to load", "unschedule");
        assertThat(trySchedule("--from", may(1), "--until", may(2)).failedWith(ErrorCode.USAGE))
                .contains("leave out --until");
        String second = schedule("--every", "weekday", "--until", may(10));
        operator.awaitStates(second, "WSSSWW");
        assertThat(awaited(second)).containsExactly(may(5) + "/_SUCCESS", may(9) + "/_SUCCESS", may(10) + "/_SUCCESS");
        assertThat(operator.oozie().getStatus(first)).isEqualTo("KILLED");
        assertThat(operator.feeds(name)).map(feed -> feed.get("job").asText()).containsExactly(second);
        assertThat(operator.taruca("rerun", first, "--day", may(5)).failedWith(ErrorCode.USAGE))
                .contains("taruca rerun " + second);

        assertThat(table.run("unschedule", "--feed", "other").failedWith(ErrorCode.USAGE))
                .contains("no --feed");
        Warehouse.Result stopped = table.run("unschedule").succeeded();
        assertThat(stopped.out()).isEqualTo(second + "\n");
        assertThat(stopped.err()).contains("has not loaded 2017-05-05, 2017-05-09, 2017-05-10");
        assertThat(operator.oozie().getStatus(second)).isEqualTo("KILLED");
        assertThat(operator.feeds(name)).isEmpty();
    }

    @Test
    void aMonthlyFeedKeepsTheLastDayOfTheMonthThroughAReplacement() throws Exception {
        String first = schedule("--every", "month", "--from", "2017-01-31", "--until", "2017-04-30");
        operator.awaitStates(first, "WWWW");
        table.run("load", "--day", "2017-01-31", local(1, "a,1")).succeeded();

        String second = schedule("--every", "month", "--until", "2017-04-30");

        operator.awaitStates(second, "SWWW");
        assertThat(awaited(second))
                .containsExactly("2017-02-28/_SUCCESS", "2017-03-31/_SUCCESS", "2017-04-30/_SUCCESS");
        table.run("unschedule").succeeded();
    }

    @Test
    void aCoordinatorThatIsBehindOrKilledIsNamedWithTheCommandThatCuresIt() throws Exception {
        table.set("oozie.queue", "etl").set("retention", "P9D");
        String first = schedule("--feed", "north", "--from", "2031-01-01");
        assertThat(operator.faults(name)).isEmpty();

        Location defaults = deployed("/workflows/load/config-default.xml");
        String current = defaults.readText();
        defaults.replaceText(current.replace(">" + System.getProperty("taruca.version") + "<", ">0.1.9<"));
        assertThat(operator.faults(name)).containsExactly("behind");
        assertThat(operator.cure(name)).singleElement().asString().startsWith("taruca deploy");
        assertThat(defaults.readText()).isEqualTo(current);

        table.define(Files.readString(table.definitionFile())
                        .replace("transaction", "master")
                        .replaceAll("column.p.partition.*\n", "")
                + "column.p.primaryKey = true\n");
        table.run("deploy").succeeded();
        assertThat(operator.faults(name)).containsExactly("behind");
        operator.cure(name);
        String second = operator.feeds(name).get(0).get("job").asText();
        assertThat(second).isNotEqualTo(first);

        operator.oozie().kill(second);
        assertThat(operator.faults(name)).containsExactly("stopped");
        operator.cure(name);
        assertThat(operator.faults(name)).isEmpty();
        JsonNode feed = operator.feeds(name).get(0);
        assertThat(feed.get("feed").asText() + feed.get("schedule"))
                .isEqualTo("north{\"every\":\"day\",\"at\":\"22:00\",\"timeZone\":\"America/Santiago\"}");
        assertThat(operator.oozie().getCoordJobInfo(feed.get("job").asText()).getConf())
                .contains("<value>etl</value>", "<value>P9D</value>", "2031-01-01");
        table.run("unschedule", "--feed", "north").succeeded();
    }

    @Test
    void theNightlyExamplesTablesWaitForTheirMastersAndComeAfterThem() throws Exception {
        Nightly nightly = new Nightly(operator);
        nightly.schedule();
        nightly.deliver("2024-05-01", "payments");

        operator.await(
                nightly::faults,
                List.of(
                        "customers 01 late",
                        "stores 01 late",
                        "payments 01 waiting",
                        "payments 02 late",
                        "payments 03 late",
                        "takings 01 waiting",
                        "takings 02 waiting",
                        "takings 03 waiting"));
        Warehouse.Result status = operator.taruca("status");
        assertThat(status.exitCode()).isOne();
        assertThat(status.out())
                .contains("shop.payments 2024-05-01: waiting since 2024-05-01 10:00 UTC\n  It waits for shop.stores (");
        for (String each : List.of("stores", "customers", "payments", "takings")) {
            operator.taruca("unschedule", "--table", Nightly.EXAMPLE.resolve(each + ".properties"))
                    .succeeded();
        }
    }

    @Test
    void flagsThatOozieCouldNotWaitForAreRefused() throws IOException {
        for (String flag :
                List.of("/flags/stores", "flags/{day}", "/flags/{store}/{day}", "/a b/{day}", "/a,b/{day}")) {
            assertThat(trySchedule("--after", flag).failedWith(ErrorCode.USAGE)).contains("flag");
        }
    }

    @Tag("release")
    @Test
    void twentyMissingDaysDoNotHoldUpTheDaysAfterThem() throws Exception {
        deliver(21, "a,21");
        deliver(22, "a,22");

        String job = schedule("--from", may(1), "--until", may(22));

        operator.awaitStates(job, "W".repeat(20) + "SS");
        assertThat(table.rows()).containsExactly("a|21", "a|22");
        assertThat(operator.faults(name))
                .isEqualTo(IntStream.rangeClosed(1, 20)
                        .mapToObj(day -> may(day) + " late")
                        .toList());
        table.run("unschedule").succeeded();
    }

    @Tag("release")
    @Test
    void aDayThatTimedOutIsShownUntilSomeoneLoadsItAndAgainAfterAnUndo() throws Exception {
        String job = schedule("--feed", "north", "--from", may(1), "--until", may(4), "--timeout", "PT1M");
        schedule("--feed", "south", "--from", "2031-01-01");
        operator.awaitStates(job, "TTTT");
        assertThat(operator.faults(name, "--since", "PT1H")).hasSize(4).allMatch(fault -> fault.endsWith("timed out"));
        assertThat(operator.faults(name, "--since", "PT0S")).isEmpty();

        table.run("load", "--day", may(1), "--feed", "south", local(1, "south,1"))
                .succeeded();
        table.run("load", "--day", may(2), "--feed", "north", "--load-id", "two", local(2, "a,2"))
                .succeeded();
        table.run("submit", "--wait", "--step", "load", "--day", may(3), put(3, "a,3"))
                .succeeded();
        operator.oozie().ignore(job, "4");
        assertThat(operator.faults(name)).containsExactly(may(1) + " timed out");

        table.run("undo", "--load-id", "two").succeeded();
        assertThat(operator.faults(name)).containsExactly(may(1) + " timed out", may(2) + " timed out");
        deliver(1, "a,1");
        deliver(2, "a,2");
        operator.cure(name);
        assertThat(operator.faults(name)).isEmpty();

        deliver(3, "a,corrected");
        operator.taruca("rerun", job, "--day", may(3), "--wait").succeeded();
        assertThat(table.rows()).containsExactly("a|1", "a|2", "a|corrected", "south|1");
        table.run("unschedule", "--feed", "south").succeeded();
    }

    @Tag("release")
    @Test
    void aFeedThatIsReplacedWhileItLoadsLoadsEachDayOnceAndCanStillCorrectAnOldDay() throws Exception {
        define(Warehouse.appending("v int"));
        deliver(1, "a,1");
        deliver(2, "a,bad");
        deliver(3, "a,3");
        deliver(4, "a,4");
        String first = schedule("--from", may(1), "--until", may(5));
        operator.await(() -> operator.states(first).matches("SKR.*"), true);

        deliver(2, "a,2");
        String second = schedule("--from", may(1), "--until", may(5));
        deliver(5, "a,5");

        operator.awaitStates(second, "SSSS");
        assertThat(table.rows()).containsExactly("a|1", "a|2", "a|3", "a|4", "a|5");
        assertThat(new Journal(table.location()).records())
                .map(LoadRecord::status)
                .containsExactlyInAnyOrder("refused", "loaded", "loaded", "loaded", "loaded", "loaded");
        for (int day : List.of(1, 3)) {
            put(day, "a," + day * 10);
            operator.taruca("rerun", second, "--day", may(day), "--wait").succeeded();
        }
        assertThat(table.rows()).containsExactlyInAnyOrder("a|10", "a|2", "a|30", "a|4", "a|5");
        assertThat(operator.faults(name)).isEmpty();
    }

    @Tag("release")
    @Test
    void aMastersDayThatLaterOnesHaveOvertakenIsLoadedInItsPlaceEvenAfterAReplacement() throws Exception {
        define(Warehouse.merging("v int"));
        deliver(1, "k,bad");
        deliver(2, "k,2");
        operator.awaitStates(schedule("--from", may(1), "--until", may(3)), "KSW");
        assertThat(operator.faults(name)).containsExactly(may(1) + " failed", may(3) + " late");
        operator.awaitStates(schedule("--until", may(3)), "W");
        deliver(3, "k,3");
        operator.await(() -> table.mergedRows(), List.of("k|3"));
        operator.await(() -> operator.feeds(name).get(0).has("loading"), false);
        assertThat(operator.faults(name)).containsExactly(may(1) + " missed");

        put(1, "k,1\nfirst,1");
        assertThat(operator.cure(name))
                .map(line -> line.split(" ", 3)[1])
                .containsExactly("undo", "undo", "rerun", "rerun", "rerun");

        assertThat(table.mergedRows()).containsExactly("first|1", "k|3");
        assertThat(operator.faults(name)).isEmpty();
    }

    @Tag("release")
    @Test
    void aMastersDayIsLoadedOnTopIfTheLaterOnesCannotBeUndone() throws Exception {
        define(Warehouse.merging("v int") + "retention = PT1S\n");
        deliver(1, "k,bad");
        deliver(2, "k,2");
        operator.awaitStates(schedule("--from", may(1), "--until", may(2)), "KS");

        put(1, "k,1\nfirst,1");
        assertThat(operator.cure(name)).hasSize(2).allMatch(line -> line.contains("--force"));

        assertThat(table.mergedRows()).containsExactly("first|1", "k|2");
        assertThat(operator.faults(name)).isEmpty();
    }

    @Tag("release")
    @Test
    void aSubmittedFileThatWasRefusedIsCuredByItsCommandOrByAnotherLoadOfIt() throws Exception {
        define(Warehouse.appending("v int"));
        for (String file : List.of("it's one.csv", "two.csv")) {
            table.run("submit", "--wait", "--step", "load", table.file(file, "p,v\na,bad\n"))
                    .failedWith(ErrorCode.VALUE_INVALID);
        }
        assertThat(operator.faults(name)).containsExactly("failed", "failed");

        table.run("load", table.file("two.csv", "p,v\na,2\n")).succeeded();
        table.file("it's one.csv", "p,v\na,1\n");
        assertThat(operator.cure(name)).hasSize(1);

        assertThat(table.rows()).containsExactly("a|1", "a|2");
        assertThat(operator.feeds(name)).map(feed -> feed.get("state").asText()).containsExactly("ok");
    }

    @Tag("release")
    @Test
    void aSuspendedWorkflowIsResumedByItsCommand() throws Exception {
        String job = Cluster.jobOf(table.run("submit", local(1, "a,1")).succeeded());
        operator.oozie().suspend(job);
        assertThat(operator.faults(name)).containsExactly("failed");

        operator.cure(name);

        assertThat(table.rows()).containsExactly("a|1");
        assertThat(operator.faults(name)).isEmpty();
    }

    @Tag("release")
    @Test
    void workflowsThatDoNotEndAreStuckUntilTheirCommandsKillThemAndRunThemAgain() throws Exception {
        table.run("load", local(9, "a,9")).succeeded();
        deliver(1, "a,1");
        Closeable lock = new Journal(table.location()).lock(Duration.ofMinutes(1), Clock.systemUTC(), message -> {});
        try (lock) {
            String coordinator = schedule("--from", may(1), "--until", may(1));
            table.run("submit", "--step", "load", local(2, "a,2")).succeeded();
            operator.await(
                    () -> operator.faultsAfter(Duration.ofHours(7), name).stream()
                            .filter(fault -> fault.problem().contains("at step, in YARN's application_"))
                            .count(),
                    2L);
            assertThat(operator.faultsAfter(Duration.ofHours(5), name)).isEmpty();

            for (Fault fault : operator.faultsAfter(Duration.ofHours(7), name)) {
                assertThat(fault.kind()).isEqualTo(Fault.Kind.STUCK);
                operator.run(fault.commands().get(0));
            }
            operator.awaitStates(coordinator, "K");
            operator.await(() -> operator.faults(name), List.of(may(1) + " failed", "failed"));
        }

        operator.cure(name);

        assertThat(table.rows()).containsExactly("a|1", "a|2", "a|9");
        assertThat(operator.faults(name)).isEmpty();
    }

    @Tag("release")
    @Test
    void aRunningCoordinatorTakesWhatALaterDeployNeeds() throws Exception {
        String job = schedule("--from", may(1), "--until", may(1));
        operator.awaitStates(job, "W");

        table.define(Files.readString(table.definitionFile()) + "oozie.queue = etl\ncolumn.v.expression = upper(v)\n");
        table.run("deploy").succeeded();
        deliver(1, "a,x");

        operator.awaitStates(job, "S");
        assertThat(table.rows()).containsExactly("a|X");
        assertThat(operator.oozie()
                        .getJobInfo(operator.runs(job).get(0).getExternalId())
                        .getConf()
                        .replaceAll("\\s", ""))
                .contains("<name>queue</name><value>etl<", "<name>sparkInEveryStep</name><value>true<");
    }

    /** Its workflows were in one folder for all tables, and its feed was only in its name. */
    @Tag("release")
    @Test
    void aCoordinatorOfTheFirstReleaseIsBehindUntilItsCommandReplacesIt() throws Exception {
        Properties job = new Properties();
        job.load(new StringReader(table.set("oozie.deployFolder", "/apps/first")
                .run("deploy")
                .succeeded()
                .out()));
        Location own = Cluster.hdfs("/apps/first/tables/" + name + "/workflows");
        Location shared = Cluster.hdfs("/apps/first/workflows");
        for (String file : own.fileSizes().keySet()) {
            shared.plus(file).replaceText(own.plus(file).readText().replace("deployedRelease", "unknown"));
        }
        own.delete();
        job.load(new StringReader("""
                jobName = %s-north
                input = %s${YEAR}-${MONTH}-${DAY}
                doneFlag = %s%2$s${YEAR}-${MONTH}-${DAY}/_SUCCESS
                timeZone = UTC
                start = 2017-05-01T06:00Z
                end = 2017-05-02T08:00Z
                timeoutMinutes = 1440
                workflow = step
                """.formatted(name, folder(), Cluster.SANDBOX.nameNode())));
        job.setProperty("tarucaRoot", shared.parent().uri());
        job.setProperty(OozieClient.COORDINATOR_APP_PATH, shared.child("daily").uri());
        deliver(1, "a,1");
        operator.awaitStates(operator.oozie().run(job), "SW");
        assertThat(operator.faults(name)).containsExactly("behind", may(2) + " late");

        assertThat(operator.cure(name))
                .singleElement()
                .asString()
                .contains("--feed north", "-Doozie.deployFolder=/apps/first ");
        deliver(2, "a,2");

        operator.awaitStates(operator.feeds(name).get(0).get("job").asText(), "S");
        assertThat(table.rows()).containsExactly("a|1", "a|2");
        assertThat(operator.faults(name)).isEmpty();
    }
}
