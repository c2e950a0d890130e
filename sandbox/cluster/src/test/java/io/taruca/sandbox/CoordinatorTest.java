package io.taruca.sandbox;

import static io.taruca.testing.Warehouse.SALES_HEADER;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.oozie.client.CoordinatorAction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoordinatorTest {
    @TempDir
    Path dir;

    private static List<CoordinatorAction> days(String job) throws Exception {
        return Cluster.oozie().getCoordJobInfo(job, null, 1, 1000).getActions();
    }

    private static void awaitStates(String job, String... states) throws Exception {
        Cluster.await(
                Arrays.toString(states),
                () -> days(job).stream()
                        .map(day -> day.getStatus().toString())
                        .toList()
                        .equals(List.of(states)));
    }

    private static void deliver(String folder, String day, int quantity) throws IOException {
        Cluster.put(folder + "/sales.txt", SALES_HEADER + day + "|c|a|p|" + quantity + "\n");
        Cluster.put(folder + "/_SUCCESS", "");
    }

    /** The table appends, which is where a rerun could double rows. */
    @Test
    void loadsThreeDaysWaitsForALateFileRefusesAWrongDayAndRerunsOne() throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.sales())
                .set("Using_SPARK.active", false)
                .set("column.empresa.partition.dropBeforeInsert", false);
        deliver("/in/20170501", "20170501", 1);
        deliver("/in/20170503", "20170502", 3);
        String job = Cluster.jobOf(table.run(
                        "schedule",
                        "--input",
                        "/in/${YEAR}${MONTH}${DAY}/*.txt",
                        "--time-zone",
                        "America/Santiago",
                        "--at",
                        "22:00",
                        "--from",
                        "2017-05-01",
                        "--until",
                        "2017-05-03",
                        "--one-launcher")
                .succeeded());
        awaitStates(job, "SUCCEEDED", "WAITING", "KILLED");
        assertThat(table.runAlone("status", job).out())
                .contains("/in/20170502/_SUCCESS", "VALUE_UNEXPECTED", "taruca rerun " + job + " --day 2017-05-03");

        Operator operator = new Operator(Cluster.SANDBOX.settingsFile());
        String name = Cluster.nameOf(table);
        assertThat(operator.faults(name)).containsExactly("2017-05-02 late", "2017-05-03 failed");

        Cluster.put("/in/20170502/sales.txt", SALES_HEADER + "20170502|c|a|p|2\n");
        deliver("/in/20170503", "20170503", 3);
        operator.cure(name);
        awaitStates(job, "SUCCEEDED", "SUCCEEDED", "SUCCEEDED");
        assertThat(operator.faults(name)).isEmpty();
        deliver("/in/20170501", "20170501", 10);
        operator.taruca("rerun", job, "--day", "2017-05-01").succeeded();
        awaitStates(job, "SUCCEEDED", "SUCCEEDED", "SUCCEEDED");
        assertThat(table.rows()).containsExactly("2017-05-01|c|a|p|10", "2017-05-02|c|a|p|2", "2017-05-03|c|a|p|3");
        assertThat(Cluster.hdfs("/in/20170501").list()).hasSize(2);
    }

    @Test
    void aMasterTablesDaysLoadInOrderWhateverTheirFlagsDoAndFollowALaterDeploy() throws Exception {
        String definition = Warehouse.merging("v string");
        Warehouse table = Cluster.table(dir, definition).set("Using_SPARK.active", false);
        String deployed = Files.readString(table.definitionFile());
        Object[] schedule = {
            "--input",
            "/master/${YEAR}${MONTH}${DAY}",
            "--time-zone",
            "UTC",
            "--from",
            "2017-05-01",
            "--until",
            "2017-05-03",
            "--one-launcher"
        };
        for (int day = 3; day > 1; day--) {
            Cluster.put("/master/2017050" + day + "/m.csv", "p,v,w\nk,day" + day + ",late\nonly" + day + ",x,late\n");
            Cluster.put("/master/2017050" + day + "/_SUCCESS", "");
        }
        String job = Cluster.jobOf(table.run("schedule", schedule).succeeded());
        awaitStates(job, "WAITING");

        table.define(deployed.replace("columns = p, v", "columns = p, v, w"));
        assertThat(table.run("schedule", schedule).failedWith(ErrorCode.USAGE)).contains("taruca deploy");
        table.run("deploy").succeeded();
        awaitStates(job, "WAITING");
        Cluster.put("/master/20170501/m.csv", "p,v,w\nk,day1,late\n");
        Cluster.put("/master/20170501/_SUCCESS", "");
        awaitStates(job, "SUCCEEDED", "SUCCEEDED", "SUCCEEDED");
        assertThat(table.mergedRows()).containsExactly("k|day3|late", "only2|x|late", "only3|x|late");
        assertThat(new Journal(table.location()).records())
                .map(LoadRecord::day)
                .containsExactly("2017-05-01", "2017-05-02", "2017-05-03");

        Cluster.put("/master/20170503/m.csv", "p,v,w\nk,fixed,late\n");
        table.unset("Using_SPARK.active")
                .runAlone("rerun", job, "--day", "2017-05-03")
                .succeeded();
        awaitStates(job, "SUCCEEDED", "SUCCEEDED", "SUCCEEDED");
        assertThat(table.mergedRows()).containsExactly("k|fixed|late", "only2|x|late");
    }

    /** Santiago's clocks went back on 2017-05-14 and forward on 2017-08-13. */
    @Tag("release")
    @ParameterizedTest
    @CsvSource({"America/Santiago, 22:00, 2017-08-11", "Asia/Kathmandu, 00:10, 2017-05-12"})
    void eachLocalDateComesExactlyOnceInSpringAndEastOfUtc(String zone, String time, LocalDate first) throws Exception {
        eachLocalDateComesExactlyOnce(zone, time, first);
    }

    @ParameterizedTest
    @CsvSource("America/Santiago, 22:00, 2017-05-12")
    void eachLocalDateComesExactlyOnce(String zone, String time, LocalDate first) throws Exception {
        Warehouse table = Cluster.table(dir, Warehouse.sales()).set("Using_SPARK.active", false);
        String folder = "/zones/" + table.location().name() + "/";
        List<LocalDate> dates = first.datesUntil(first.plusDays(4)).toList();
        String job = Cluster.jobOf(table.run(
                        "schedule",
                        "--input",
                        folder + "${YEAR}-${MONTH}-${DAY}",
                        "--time-zone",
                        zone,
                        "--at",
                        time,
                        "--from",
                        first,
                        "--until",
                        dates.get(3),
                        "--one-launcher")
                .succeeded());
        awaitStates(job, "WAITING", "WAITING", "WAITING", "WAITING");
        assertThat(days(job))
                .map(CoordinatorAction::getMissingDependencies)
                .containsExactlyElementsOf(dates.stream()
                        .map(date -> Cluster.SANDBOX.nameNode() + folder + date + "/_SUCCESS")
                        .toList());
        for (LocalDate date : dates.subList(1, 3)) {
            deliver(folder + date, date.toString(), 1);
        }
        awaitStates(job, "WAITING", "SUCCEEDED", "SUCCEEDED", "WAITING");
        Cluster.oozie().kill(job);
        assertThat(table.rows()).containsExactly(dates.get(1) + "|c|a|p|1", dates.get(2) + "|c|a|p|1");
    }
}
