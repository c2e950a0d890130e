package io.taruca.sandbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** A throwaway cluster on loopback: HDFS, YARN, Oozie, two metastores, HiveServer2, HBase, S3 and a REST catalog. */
public final class Sandbox {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String HIVE = "hiveserver2";

    /** Processes that start together begin far apart. */
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(10_000 + (int) (ProcessHandle.current().pid() % 1000) * 20);

    private final Path home;
    private final Site site;
    private final Path settingsFile;
    private final Path work;
    private final Map<String, Server> servers = new ConcurrentHashMap<>();
    private final Map<String, Integer> ports = new HashMap<>();

    private final @Nullable Kerberos kerberos;
    private final Lake lake;

    public enum Security {
        NONE,
        KERBEROS
    }

    public enum Site {
        PLAIN,
        /**
         * The warehouse is erasure-coded. A second NameNode has the folder /data and the encryption zone /encrypted. YARN
         * kills a container that outgrows its memory, and each container's heap is resident from its start.
         */
        DEMANDING
    }

    public Sandbox(Path home, Path dir, Security security) throws IOException {
        this(home, dir, security, Site.PLAIN);
    }

    /** {@code home} is the checkout, and {@code dir} receives the settings file and every server's data. */
    public Sandbox(Path home, Path dir, Security security, Site site) throws IOException {
        this.home = home;
        this.site = site;
        Path absolute = Files.createDirectories(dir).toAbsolutePath().normalize();
        this.settingsFile = absolute.resolve("sandbox.properties");
        this.work = Files.createTempDirectory(absolute, "run-");
        this.kerberos = security == Security.KERBEROS ? new Kerberos(work.resolve("kdc")) : null;
        for (String name :
                List.of("hdfs", "hdfs2", "oozie", "metastore", "metastore2", HIVE, "zookeeper", "kdc", "s3", "rest")) {
            ports.put(name, freePort());
        }
        this.lake = new Lake(work, port("s3"), port("rest"));
    }

    /** Below the ports that the system hands out, one of which another server could get before this one binds it. */
    private static int freePort() throws IOException {
        while (true) {
            try (ServerSocket socket =
                    new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                // The next one is tried.
            }
        }
    }

    /** Starts every server but those of {@link #startLake}, and writes the settings file once all answer. */
    public void start() throws IOException, InterruptedException {
        Files.deleteIfExists(settingsFile);
        String hadoopJars = classPath("hadoop");
        if (kerberos != null) {
            launch(
                            "kdc",
                            new Server.Spec(
                                    hadoopJars,
                                    "io.taruca.sandbox.hadoop.Kdc",
                                    port("kdc"),
                                    kerberos.kdcArguments(port("kdc"))),
                            Map.of())
                    .awaitReady();
        }
        // Oozie fetches tokens with the clients of Hive and HBase.
        String oozieJars = kerberos == null ? hadoopJars : hadoopJars + File.pathSeparator + classPath("hive");
        Server hadoop = launch(
                "hadoop",
                new Server.Spec(
                        oozieJars,
                        "io.taruca.sandbox.hadoop.HadoopServers",
                        port("oozie"),
                        List.of(folder("hadoop"), hadoopJars, "" + port("hdfs"), "" + port("oozie"), user())),
                site == Site.DEMANDING ? demands() : Map.of());
        Server hbase = launch(
                "hbase",
                new Server.Spec(
                        classPath("hbase"),
                        "io.taruca.sandbox.hbase.HBaseServer",
                        port("zookeeper"),
                        List.of(folder("hbase"), "" + port("zookeeper"))),
                Map.of());
        hadoop.awaitReady();
        Server metastore = launchMetastore("metastore");
        metastore.awaitReady();
        startHive();
        hbase.awaitReady();
        Files.writeString(
                settingsFile.resolveSibling("sandbox.env"),
                environment().entrySet().stream()
                        .map(entry -> "export %s='%s'\n"
                                .formatted(entry.getKey(), entry.getValue().replace("'", "'\\''")))
                        .collect(joining()));
        Path draft = Files.writeString(
                work.resolve("sandbox.properties"),
                settings() + lake.settings() + (kerberos == null ? "" : kerberos.settings()));
        Files.move(draft, settingsFile, StandardCopyOption.ATOMIC_MOVE);
    }

    private Map<String, String> demands() {
        return Map.of(
                "sandbox.secondNameNode.port",
                "" + port("hdfs2"),
                // Otherwise the node manager leaves the limits to cgroups, which the sandbox lacks.
                "yarn.nodemanager.resource.memory.enforced",
                "false",
                "yarn.minicluster.control-resource-monitoring",
                "true",
                "yarn.nodemanager.resource-monitor.interval-ms",
                "250",
                // Hadoop's scripts set the first. The optimizing compiler takes memory too.
                "yarn.nodemanager.admin-env",
                "MALLOC_ARENA_MAX=4,_JAVA_OPTIONS=-XX:TieredStopAtLevel=4 -XX:+AlwaysPreTouch -XX:InitialRAMPercentage=100");
    }

    private String user() {
        return kerberos == null ? System.getProperty("user.name") : Kerberos.USER;
    }

    /** What a command needs in order to reach YARN and, with Kerberos, to log in. */
    public Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>();
        variables.put(
                "HADOOP_CONF_DIR", work.resolve("hadoop/oozie/conf/hadoop-conf").toString());
        if (kerberos != null) {
            variables.put("KRB5CCNAME", kerberos.ticketCache());
            variables.put("TARUCA_OPTS", kerberos.javaOption());
        }
        return variables;
    }

    private String settings() throws IOException {
        return """
                # Points at the running sandbox. Pass it as --settings.
                warehouse = %1$s/warehouse
                oozie.url = http://localhost:%3$d/oozie
                oozie.nameNode = %1$s
                oozie.resourceManager = %4$s
                HIVE_Setting = jdbc:hive2://%2$s:%5$d/default%8$s
                spark.hadoop.hive.metastore.uris = thrift://%2$s:%6$d
                spark.driver.host = %2$s
                spark.driver.bindAddress = %2$s
                spark.executorEnv.SPARK_LOCAL_IP = %2$s
                spark.yarn.appMasterEnv.SPARK_LOCAL_IP = %2$s
                hadoop.dfs.replication = 1
                hadoop.hbase.zookeeper.quorum = %2$s
                hadoop.hbase.zookeeper.property.clientPort = %7$d
                """.formatted(
                        nameNode(),
                        LOOPBACK,
                        port("oozie"),
                        Files.readString(work.resolve("hadoop/resource-manager")),
                        port(HIVE),
                        port("metastore"),
                        port("zookeeper"),
                        kerberos == null ? "" : kerberos.hiveUrlEnd());
    }

    /** Starts S3 and the REST catalog, which need none of the other servers. */
    public synchronized void startLake() throws IOException, InterruptedException {
        if (servers.containsKey("s3")) {
            return;
        }
        List<String> arguments =
                new ArrayList<>(List.of(folder("s3"), "" + port("s3"), Lake.ACCESS_KEY, Lake.SECRET_KEY));
        arguments.addAll(Lake.BUCKETS);
        Server s3 = launch(
                "s3",
                new Server.Spec(classPath("s3"), "io.taruca.sandbox.s3.S3Server", port("s3"), arguments),
                Map.of());
        launch(
                        "rest",
                        new Server.Spec(
                                classPath("rest"),
                                "io.taruca.sandbox.rest.RestCatalogServer",
                                port("rest"),
                                List.of(folder("rest"), "" + port("rest"), Lake.WAREHOUSE)),
                        lake.hadoopSettings())
                .awaitReady();
        s3.awaitReady();
    }

    Lake lake() {
        return lake;
    }

    /** Starts a metastore that HiveServer2 does not use, for a Spark with its own catalog. Returns its URI. */
    public String startSeparateMetastore() throws IOException, InterruptedException {
        if (!servers.containsKey("metastore2")) {
            launchMetastore("metastore2").awaitReady();
        }
        return "thrift://" + LOOPBACK + ":" + port("metastore2");
    }

    private Server launchMetastore(String name) throws IOException {
        Map<String, String> properties = hiveProperties(name);
        properties.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
        properties.put("datanucleus.schema.autoCreateAll", "true");
        properties.put("hive.metastore.schema.verification", "false");
        return launchHive(name, "MetastoreServer", properties, jar -> true);
    }

    public void startHive() throws IOException, InterruptedException {
        startHive(jar -> true);
    }

    /** With only the jars that {@code wanted} accepts, as on a server that lacks a storage handler. */
    public void startHive(Predicate<String> wanted) throws IOException, InterruptedException {
        Map<String, String> properties = hiveProperties(HIVE);
        properties.put("hive.metastore.uris", "thrift://" + LOOPBACK + ":" + port("metastore"));
        properties.put("hive.server2.thrift.bind.host", LOOPBACK);
        properties.put("hive.server2.thrift.port", "" + port(HIVE));
        properties.put("hive.server2.webui.port", "0");
        properties.put("hive.server2.enable.doAs", "false");
        properties.put("hive.server2.logging.operation.enabled", "false");
        properties.put("hive.notification.event.poll.interval", "0s");
        properties.put("hive.exec.scratchdir", "/tmp/hive");
        // Queries run inside the server, so it needs no Hadoop installation.
        properties.put("mapreduce.framework.name", "local");
        properties.put("mapreduce.client.completion.pollinterval", "50");
        properties.put("hive.exec.submit.local.task.via.child", "false");
        properties.put("hive.exec.counters.pull.interval", "50");
        properties.put("hbase.zookeeper.quorum", LOOPBACK);
        properties.put("hbase.zookeeper.property.clientPort", "" + port("zookeeper"));
        launchHive(HIVE, "HiveServer", properties, wanted).awaitReady();
    }

    public void stopHive() throws IOException, InterruptedException {
        requireNonNull(servers.remove(HIVE)).stop();
    }

    private Map<String, String> hiveProperties(String name) {
        Map<String, String> properties = lake.hadoopSettings();
        properties.putAll(lake.hiveSettings());
        properties.put("fs.defaultFS", nameNode());
        properties.put("dfs.replication", "1");
        properties.put("hadoop.tmp.dir", folder(name) + "/tmp");
        properties.put("hive.metastore.warehouse.dir", nameNode() + "/user/hive/warehouse");
        return properties;
    }

    private Server launchHive(String name, String mainClass, Map<String, String> properties, Predicate<String> wanted)
            throws IOException {
        String jars = Stream.of(classPath("hive").split(File.pathSeparator))
                .filter(wanted)
                .collect(joining(File.pathSeparator));
        return launch(
                name,
                new Server.Spec(jars, "io.taruca.sandbox.hive." + mainClass, port(name), List.of("" + port(name))),
                properties);
    }

    private Server launch(String name, Server.Spec spec, Map<String, String> properties) throws IOException {
        Map<String, String> siteFiles = new TreeMap<>(properties);
        String javaOption = "";
        if (kerberos != null && !name.equals("kdc")) {
            siteFiles.putAll(kerberos.site());
            javaOption = kerberos.javaOption();
        }
        Server server = new Server(work.resolve(name), spec, siteFiles, javaOption);
        servers.put(name, server);
        return server;
    }

    private String classPath(String module) throws IOException {
        Path target = home.resolve("sandbox").resolve(module).resolve("target");
        return target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath.txt"));
    }

    private String folder(String server) {
        return work.resolve(server).toString();
    }

    int port(String name) {
        return requireNonNull(ports.get(name));
    }

    public String nameNode() {
        return "hdfs://localhost:" + port("hdfs");
    }

    /** Only a demanding site has it. */
    public String secondNameNode() {
        return "hdfs://localhost:" + port("hdfs2");
    }

    public Path settingsFile() {
        return settingsFile;
    }

    /** Holds each server's data and log, and the logs of YARN's containers. */
    public Path workFolder() {
        return work;
    }

    public List<ProcessHandle> processes() {
        return servers.values().stream().map(Server::handle).toList();
    }

    public void stop() throws IOException, InterruptedException {
        Files.deleteIfExists(settingsFile);
        for (Server server : servers.values()) {
            server.stop();
        }
        servers.clear();
    }
}
