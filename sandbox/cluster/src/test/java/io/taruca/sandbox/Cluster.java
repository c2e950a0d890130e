package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.CatalogKind;
import io.taruca.io.FileSystems;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.oozie.client.AuthOozieClient;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;
import org.apache.oozie.client.WorkflowAction;

/** The one sandbox that all tests of a JVM share. It ends with their JVM. */
final class Cluster {
    static final Sandbox SANDBOX = start();
    private static final String CONTAINER_FILES = "stdout|stderr|syslog|action.xml|launcher.xml|launch_container.sh";
    private static final AtomicInteger TABLES = new AtomicInteger();

    private Cluster() {}

    private static Sandbox start() {
        try {
            Path dir = Warehouse.HOME.resolve("sandbox/cluster/target/sandbox" + System.getProperty("taruca.fork", ""));
            new LocalFileIO().delete(dir.toString());
            Sandbox sandbox = new Sandbox(Warehouse.HOME, dir, Sandbox.Security.NONE);
            sandbox.start();
            return sandbox;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A table of its own in the sandbox, with the default flags. Its name is {@link #nameOf}. */
    static Warehouse table(Path dir, String definition) throws IOException {
        String named = definition
                .replaceFirst("(?m)^database = .*", "database = db")
                .replaceFirst("(?m)^name = .*", "name = t" + TABLES.incrementAndGet());
        return new Warehouse(dir, named)
                .useSettings(SANDBOX.settingsFile())
                .unset("warehouse")
                .unset("Using_SPARK.active");
    }

    static String nameOf(Warehouse table) throws IOException {
        return "db." + table.location().name();
    }

    /** Runs a query in which {@code %s} is the table, and sorts the rows here, which spares Hive a job. */
    static List<String> select(Warehouse table, CatalogKind catalog, String sql) throws IOException {
        return table.query(catalog, sql.replace("%s", nameOf(table))).stream()
                .sorted()
                .toList();
    }

    static boolean has(Warehouse table, CatalogKind catalog, String suffix) throws IOException {
        return table.runAlone(
                                "query",
                                catalog == CatalogKind.HIVE ? "--hive" : "--json",
                                "DESCRIBE " + nameOf(table) + suffix)
                        .exitCode()
                == 0;
    }

    static Properties settings() throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader(Files.readString(SANDBOX.settingsFile())));
        return settings;
    }

    static OozieClient oozie() throws IOException {
        return new AuthOozieClient(settings().getProperty("oozie.url"));
    }

    static Location hdfs(String path) throws IOException {
        return new FileSystems(Map.of("dfs.replication", "1")).locate(SANDBOX.nameNode() + path);
    }

    static void put(String path, String content) throws IOException {
        hdfs(path).parent().makeFolders();
        hdfs(path).delete();
        hdfs(path).writeText(content);
    }

    static String jobOf(Warehouse.Result submitted) {
        return submitted.out().lines().findFirst().orElseThrow(() -> new AssertionError(submitted.err()));
    }

    /** The nodes that got a container, each as "name STATUS". */
    static List<String> containers(String job) throws IOException, OozieClientException {
        return oozie().getJobInfo(job).getActions().stream()
                .filter(node -> node.getType().equals("java"))
                .sorted(Comparator.comparing(WorkflowAction::getStartTime))
                .map(node -> node.getName() + " " + node.getStatus())
                .toList();
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
        while (!condition.call()) {
            assertThat(Instant.now()).as("waiting for " + what).isBefore(deadline);
            Thread.sleep(100);
        }
    }

    static boolean hasEnded(String job) throws IOException, OozieClientException {
        return oozie().getJobInfo(job).getEndTime() != null;
    }

    static void awaitSuccess(String job) throws Exception {
        await(job, () -> hasEnded(job));
        assertThat(oozie().getJobInfo(job).getStatus()).as(launcherLog(job)).hasToString("SUCCEEDED");
    }

    /** The text of each file that YARN's containers have logged to or were started with, among the {@code wanted} paths. */
    static Map<String, String> containerFiles(Predicate<String> wanted) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        Files.walkFileTree(SANDBOX.workFolder().resolve("hadoop/data"), new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                try {
                    if (file.getFileName().toString().matches(CONTAINER_FILES) && wanted.test(file.toString())) {
                        texts.put(file.toString(), Files.readString(file, ISO_8859_1));
                    }
                    return FileVisitResult.CONTINUE;
                } catch (IOException e) {
                    return visitFileFailed(file, e);
                }
            }

            /** YARN tidies up after a container while this runs. The copies among its logs stay. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                return e instanceof NoSuchFileException ? FileVisitResult.CONTINUE : super.visitFileFailed(file, e);
            }
        });
        return texts;
    }

    /** How a workflow's launchers were started, and what they printed. */
    static String launcherLog(String job) throws IOException, OozieClientException {
        List<String> applications = oozie().getJobInfo(job).getActions().stream()
                .map(WorkflowAction::getExternalId)
                .filter(id -> id != null && id.startsWith("application_"))
                .toList();
        return String.join(
                "",
                containerFiles(path -> path.matches(".*/(std[a-z]+|launch_container.sh)")
                                && applications.stream().anyMatch(path::contains))
                        .values());
    }

    /** Oldest first. */
    static List<ApplicationReport> yarnApplications() throws IOException, YarnException {
        try (YarnClient yarn = YarnClient.createYarnClient()) {
            YarnConfiguration settings = new YarnConfiguration();
            settings.set("yarn.resourcemanager.address", settings().getProperty("oozie.resourceManager"));
            yarn.init(settings);
            yarn.start();
            return yarn.getApplications().stream()
                    .sorted(Comparator.comparing(ApplicationReport::getApplicationId))
                    .toList();
        }
    }
}
