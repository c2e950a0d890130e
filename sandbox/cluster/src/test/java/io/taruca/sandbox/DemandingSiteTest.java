package io.taruca.sandbox;

import static io.taruca.testing.Warehouse.SALES_HEADER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.io.LocalFileIO;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The package under Kerberos, with erasure coding, a second NameNode and YARN's memory limits. It prints what containers took. */
@Tag("release")
@EnabledOnOs(OS.LINUX)
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class DemandingSiteTest {
    private static final Pattern CONTAINER =
            Pattern.compile("(?s).*-Xmx(\\d+)([km]).*(LauncherAM|ExecutorBackend|ExecutorLauncher).*");
    private static final Map<String, Long> MOST_BESIDE_HEAP = new ConcurrentSkipListMap<>();
    private static final ScheduledExecutorService WATCHER = Executors.newSingleThreadScheduledExecutor();

    private static Sandbox sandbox;

    @TempDir
    Path dir;

    @BeforeAll
    static void start() throws Exception {
        Path folder = Warehouse.HOME.resolve("sandbox/cluster/target/demanding");
        new LocalFileIO().delete(folder.toString());
        sandbox = new Sandbox(Warehouse.HOME, folder, Sandbox.Security.KERBEROS, Sandbox.Site.DEMANDING);
        sandbox.start();
        var unused = WATCHER.scheduleWithFixedDelay(
                () -> sandbox.processes().stream()
                        .flatMap(ProcessHandle::descendants)
                        .forEach(DemandingSiteTest::measure),
                0,
                500,
                TimeUnit.MILLISECONDS);
    }

    @AfterAll
    static void stop() throws Exception {
        WATCHER.shutdownNow();
        sandbox.stop();
        MOST_BESIDE_HEAP.forEach((what, megabytes) -> System.out.println(what + ": " + megabytes + " MB"));
    }

    private static void measure(ProcessHandle process) {
        try {
            Path proc = Path.of("/proc/" + process.pid());
            Matcher container = CONTAINER.matcher(Files.readString(proc.resolve("cmdline"), ISO_8859_1));
            if (container.matches()) {
                long heap =
                        Long.parseLong(container.group(1)) / (container.group(2).equals("k") ? 1024 : 1);
                Pattern.compile("(VmHWM|VmPeak):\\s+(\\d+)")
                        .matcher(Files.readString(proc.resolve("status"), ISO_8859_1))
                        .results()
                        .forEach(peak -> MOST_BESIDE_HEAP.merge(
                                container.group(3) + ", " + peak.group(1) + " beside a heap of " + heap + " MB",
                                Long.parseLong(peak.group(2)) / 1024 - heap,
                                Math::max));
            }
        } catch (IOException ended) {
            // Its last reading stands.
        }
    }

    private static Map<String, String> environment() {
        Map<String, String> uncached = new TreeMap<>(sandbox.environment());
        uncached.put("XDG_CACHE_HOME", "/dev/null");
        return uncached;
    }

    private static Warehouse.Result taruca(String command, Object... arguments) throws Exception {
        return Installation.taruca(
                environment(),
                Stream.concat(Stream.of(command, "--settings", sandbox.settingsFile()), Stream.of(arguments))
                        .toArray());
    }

    /** Runs one of the package's libraries as the user with the ticket. */
    private static String tool(String mainClass, Object... arguments) throws Exception {
        Path lib = Installation.HOME.resolve("lib");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                environment().get("TARUCA_OPTS"),
                "-cp",
                String.join(
                        ":",
                        environment().get("HADOOP_CONF_DIR"),
                        lib + "/client/*",
                        lib + "/core/*",
                        lib + "/spark/*"),
                mainClass));
        Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
        return Installation.run(Installation.HOME, environment(), command)
                .succeeded()
                .out();
    }

    private static String hdfs(Object... arguments) throws Exception {
        return tool("org.apache.hadoop.fs.FsShell", arguments);
    }

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(dir.resolve(name).getParent());
        return Files.writeString(dir.resolve(name), text);
    }

    private Path table(String name, String definition) throws IOException {
        return file(name + ".properties", definition.replaceFirst("(?m)^name = .*", "name = " + name));
    }

    private static List<String> select(String sql) throws Exception {
        return taruca("query", "--hive", "--json", sql)
                .succeeded()
                .out()
                .lines()
                .toList();
    }

    @Test
    void checkPassesOnTheFirstDayWithMarkersOnTheSecondNameNode() throws Exception {
        Path table = table("checked", Warehouse.sales() + "marker = " + sandbox.secondNameNode() + "/data/done\n");

        Warehouse.Result check = taruca("check", "--table", table, "-DUsing_HIVE.active=true", "-Dtimeout=PT10M");

        assertThat(check.out().lines())
                .as(check.out() + check.err())
                .filteredOn(line -> line.matches("ok +launcher.*"))
                .hasSize(4);
        check.succeeded();
        SandboxTest.assertLoopbackOnly(sandbox.processes());
    }

    @Test
    void aDayIsAwaitedAndReadOnTheSecondNameNodeAndStoredErasureCodedOnTheFirst() throws Exception {
        file("landing/20170501/sales.txt", SALES_HEADER + "20170501|c|a|p|7\n");
        file("landing/20170501/_SUCCESS", "");
        hdfs("-put", dir.resolve("landing"), sandbox.secondNameNode() + "/data");
        Path table = table("daily", Warehouse.sales() + "Using_SPARK.active = false\nUsing_HIVE.active = true\n");
        assertThat(taruca("deploy", "--table", table).succeeded().out())
                .contains("hdfsServers=" + sandbox.nameNode() + "\n");

        String job = Cluster.jobOf(taruca(
                        "schedule",
                        "--table",
                        table,
                        "--input",
                        sandbox.secondNameNode() + "/data/landing/${YEAR}${MONTH}${DAY}/*.txt",
                        "--time-zone",
                        "UTC",
                        "--from",
                        "2017-05-01",
                        "--until",
                        "2017-05-01",
                        "--one-launcher")
                .succeeded());
        Cluster.await(
                "the day", () -> taruca("status", job).out().matches("(?s).*(SUCCEEDED|KILLED|FAILED|SUSPENDED).*"));

        assertThat(taruca("status", job).out()).contains("SUCCEEDED");
        assertThat(select("SELECT cantidad FROM comercial.daily")).containsExactly("{\"cantidad\":7}");
        assertThat(hdfs("-ls", "-R", "-e", "/warehouse").lines())
                .filteredOn(line -> line.matches(".*/daily/periodo=.*parquet"))
                .singleElement()
                .asString()
                .contains("XOR-2-1");
    }

    @Test
    void aTableLiesInAnEncryptionZoneOfTheSecondNameNodeWithItsMarker() throws Exception {
        String second = sandbox.secondNameNode();
        Path table = table(
                "secret",
                Warehouse.replacing("v int") + "column.v.max = 5\ncolumn.v.onViolation = warn\nlocation = " + second
                        + "/encrypted\nmarker = " + second + "/data/flags/{p}\nUsing_SPARK.active = false\n");
        Warehouse.Result check = taruca("check", "--table", table, "-Doozie.url=");
        check.failedWith(ErrorCode.LOCATION_UNSUPPORTED);
        assertThat(check.out()).contains("`location = " + second + "/encrypted/encrypted`");
        Files.writeString(table, Files.readString(table).replace("/encrypted", "/encrypted/encrypted"));
        assertThat(taruca("deploy", "--table", table).succeeded().out())
                .contains("hdfsServers=" + sandbox.nameNode() + "," + second + "\n");

        taruca("submit", "--wait", "--load-id", "A", "--table", table, file("a.csv", "p,v\na,9\n"))
                .succeeded();

        assertThat(hdfs("-cat", second + "/data/flags/a")).isEqualTo("A\n");
    }

    @Test
    void aServerThatOnlyARuleReadsIsNamedWithTheKeyThatListsIt() throws Exception {
        String second = sandbox.secondNameNode();
        hdfs("-put", file("allowed.json", "{\"x\":1}\n"), second + "/data/allowed.json");
        Path table = table(
                "ruled",
                Warehouse.replacing("v int") + "Using_SPARK.active = false\n"
                        + "rule.known.check = v in (select x from json.`" + second + "/data/allowed.json`)\n");
        Object[] submit = {"--wait", "--step", "load", "--table", table, file("a.csv", "p,v\na,1\n")};

        assertThat(taruca("submit", submit).failedWith(ErrorCode.STORAGE_FAILED))
                .contains("no token for the HDFS at " + second.substring("hdfs://".length()))
                .contains("hadoop.mapreduce.job.hdfs-servers");

        Files.writeString(table, Files.readString(table) + "hadoop.mapreduce.job.hdfs-servers = " + second + "\n");
        taruca("submit", submit).succeeded();
    }

    private Path rows(int version) throws IOException {
        return file(
                version + ".csv",
                IntStream.range(0, 300_000)
                        .mapToObj(key -> key + "," + key % 8 + "," + (key % 100 == 0 ? version : 0) + ",text" + key)
                        .collect(joining("\n", "p,r,v,t\n", "\n")));
    }

    private Path master(String name, String settings) throws IOException {
        return table(
                name, Warehouse.merging("r int", "v int", "t string") + "column.r.partition.position = 1\n" + settings);
    }

    private String merge(Path table, int version, String... options) throws Exception {
        List<Object> arguments = new ArrayList<>(List.of("--wait", "--step", "load", "--table", table, rows(version)));
        arguments.addAll(List.of(options));
        return taruca("submit", arguments.toArray()).succeeded().out();
    }

    /** A killed container is started again, so a load may succeed in spite of one. */
    private static List<String> killsSoFar() throws IOException {
        return Files.readAllLines(sandbox.workFolder().resolve("hadoop/server.log"), ISO_8859_1).stream()
                .filter(line -> line.contains("memory limit"))
                .toList();
    }

    @Test
    void bothEnginesAndSparksCatalogFitASmallLauncher() throws Exception {
        Path table = master("small", "oozie.launcherMemory = 1024\n");

        List<String> kills = killsSoFar();

        merge(table, 0);
        assertThat(merge(table, 1)).contains("3,000 updated");

        assertThat(merge(table, 2, "-Dengine=spark", "-Dspark.master=local[*]")).contains("3,000 updated");
        assertThat(killsSoFar()).isEqualTo(kills);
    }

    @Test
    void sparkFitsTheLauncherAndItsExecutors() throws Exception {
        Path table = master("large", """
                format = delta
                engine = spark
                Using_HIVE.active = true
                rule.r.check = v >= (select min(x) from values (0) t(x))
                """);

        List<String> kills = killsSoFar();

        merge(table, 0, "-Dspark.master=local[*]");

        assertThat(merge(table, 1, "-Dspark.executor.instances=1")).contains("3,000 updated");
        assertThat(killsSoFar()).isEqualTo(kills);
    }

    @Test
    void checkNamesALauncherThatYarnKillsAsOozieWouldHaveSizedIt() throws Exception {
        Path java = file("java-home/bin/java", """
                #!/bin/sh
                export _JAVA_OPTIONS="$_JAVA_OPTIONS -Xmx819m -XX:CompressedClassSpaceSize=1g -XX:ReservedCodeCacheSize=240m"
                exec '%s/bin/java' "$@"
                """.formatted(System.getProperty("java.home")));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Path table = master("killed", "Using_SPARK.active = false\noozie.launcherMemory = 1024\n");

        assertThat(taruca("check", "--table", table, "-Doozie.javaHome=" + dir.resolve("java-home"))
                        .out())
                .containsPattern("FAILED +launcher .*beyond the .* memory limit.*Cure: Raise oozie.launcherMemory");
        Cluster.await(
                "the trial's launchers to end",
                () -> sandbox.processes().stream()
                        .allMatch(server -> server.descendants().findAny().isEmpty()));
        assertThat(killsSoFar()).isNotEmpty();
    }
}
