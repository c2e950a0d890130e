package io.taruca.sandbox.hadoop;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/** HDFS, YARN and Oozie in one JVM. Arguments: work folder, class path, the ports of HDFS and Oozie, and the user. */
public final class HadoopServers {
    static final String LOOPBACK = "127.0.0.1";

    private static final String KEY = "sandbox";
    private static final String THREE_NODE_CODING = "XOR-2-1-1024k";

    private HadoopServers() {}

    public static void main(String[] args) throws Exception {
        Path work = Path.of(args[0]);
        List<String> classPath = List.of(args[1].split(File.pathSeparator));
        String user = System.getProperty("user.name");
        System.setProperty("test.build.data", work.resolve("data").toString());

        Configuration shared = new Configuration();
        shared.set("hadoop.tmp.dir", work.resolve("tmp").toString());
        shared.set("hadoop.proxyuser." + user + ".hosts", LOOPBACK);
        shared.set("hadoop.proxyuser." + user + ".groups", "*");
        addKey(shared, work);
        int secondPort = shared.getInt("sandbox.secondNameNode.port", 0);
        Configuration second = new Configuration(shared);
        MiniDFSCluster hdfs = startHdfs(shared, work.resolve("dfs"), Integer.parseInt(args[2]), secondPort > 0 ? 3 : 1);
        giveFolders(hdfs, args[4], "/user/" + args[4], "/warehouse");
        if (secondPort > 0) {
            hdfs.getFileSystem().enableErasureCodingPolicy(THREE_NODE_CODING);
            hdfs.getFileSystem().setErasureCodingPolicy(new org.apache.hadoop.fs.Path("/warehouse"), THREE_NODE_CODING);
            MiniDFSCluster other = startHdfs(second, work.resolve("second-dfs"), secondPort, 1);
            giveFolders(other, args[4], "/data", "/encrypted");
            other.getFileSystem().createEncryptionZone(new org.apache.hadoop.fs.Path("/encrypted"), KEY);
        }
        Configuration yarn = startYarn(shared);

        Path clientFolder = work.resolve("oozie/conf/hadoop-conf");
        Map<String, String> client = stated("(hadoop|dfs|yarn|mapreduce)\\..*");
        if (UserGroupInformation.isSecurityEnabled()) {
            client.put("mapreduce.jobhistory.address", startJobHistory(yarn));
        }
        client.put("fs.defaultFS", hdfs.getFileSystem().getUri().toString());
        client.put("dfs.replication", "1");
        client.put("mapreduce.framework.name", "yarn");
        for (String endpoint : List.of("address", "scheduler.address", "webapp.address")) {
            client.put("yarn.resourcemanager." + endpoint, yarn.get("yarn.resourcemanager." + endpoint));
        }
        client.put("yarn.application.classpath", clientFolder + "," + String.join(",", containerJars(classPath)));
        client.put("mapreduce.application.classpath", clientFolder.toString());
        // Without files of their own, the defaults of each would override core-site.xml.
        for (String library : List.of("core", "hdfs", "yarn", "mapred")) {
            writeSite(client, clientFolder.resolve(library + "-site.xml"));
        }

        OozieServer.start(work.resolve("oozie"), hdfs.getFileSystem(), classPath, Integer.parseInt(args[3]));
        Files.writeString(work.resolve("resource-manager"), yarn.get("yarn.resourcemanager.address"));
    }

    /** The key of encryption zones lies in a file that every client reads, so no KMS is needed. */
    private static void addKey(Configuration settings, Path work) throws Exception {
        // A client unseals the key for each file, and this is the least work that Java allows for that.
        System.setProperty("jdk.jceks.iterationCount", "10000");
        settings.set(
                KeyProviderFactory.KEY_PROVIDER_PATH,
                "jceks://file" + work.resolve("keys.jceks").toUri().getRawPath());
        try (KeyProvider keys = KeyProviderFactory.getProviders(settings).get(0)) {
            keys.createKey(KEY, KeyProvider.options(settings));
            keys.flush();
        }
    }

    private static MiniDFSCluster startHdfs(Configuration settings, Path folder, int port, int dataNodes)
            throws IOException {
        MiniDFSCluster hdfs = new MiniDFSCluster.Builder(settings, folder.toFile())
                .nameNodePort(port)
                .numDataNodes(dataNodes)
                .build();
        hdfs.waitActive();
        return hdfs;
    }

    private static void giveFolders(MiniDFSCluster hdfs, String user, String... folders) throws IOException {
        for (String folder : folders) {
            hdfs.getFileSystem().mkdirs(new org.apache.hadoop.fs.Path(folder));
            hdfs.getFileSystem().setOwner(new org.apache.hadoop.fs.Path(folder), user, null);
        }
    }

    /** The properties that the sandbox gave this JVM, of those whose names match. */
    static Map<String, String> stated(String names) {
        Configuration site = new Configuration(false);
        site.addResource("core-site.xml");
        return new TreeMap<>(site.getValByRegex("^" + names));
    }

    /** With Kerberos, Oozie starts no action without this server's token. Returns its address. */
    private static String startJobHistory(Configuration yarn) {
        Configuration settings = new JobConf(yarn);
        for (String address : List.of("address", "webapp.address", "admin.address")) {
            settings.set("mapreduce.jobhistory." + address, LOOPBACK + ":0");
        }
        JobHistoryServer server = new JobHistoryServer();
        server.init(settings);
        server.start();
        return LOOPBACK + ":" + server.getClientService().getBindAddress().getPort();
    }

    private static Configuration startYarn(Configuration shared) throws Exception {
        YarnConfiguration settings = new YarnConfiguration(shared);
        for (String daemon : List.of("resourcemanager", "nodemanager")) {
            settings.set("yarn." + daemon + ".hostname", LOOPBACK);
            settings.set("yarn." + daemon + ".bind-host", LOOPBACK);
        }
        settings.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 12288);
        settings.setInt("yarn.scheduler.minimum-allocation-mb", 128);
        settings.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 100);
        settings.setInt("yarn.nodemanager.delete.debug-delay-sec", 3600);
        settings.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
        // It still checks once at its start, and on a disk that is over 90% full would then run no job.
        settings.setInt("yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
        settings.set("yarn.nodemanager.env-whitelist", "JAVA_HOME,JAVA_TOOL_OPTIONS,PATH");
        settings.set("yarn.scheduler.capacity.root.queues", "default,etl");
        for (String queue : List.of("default", "etl")) {
            settings.set("yarn.scheduler.capacity.root." + queue + ".capacity", "50");
            settings.set("yarn.scheduler.capacity.root." + queue + ".user-limit-factor", "2");
        }
        settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1.0");
        MiniYARNCluster yarn = new MiniYARNCluster("sandbox", 1, 1, 1);
        yarn.init(settings);
        yarn.start();
        yarn.waitForNodeManagersToConnect(60_000);
        return yarn.getConfig();
    }

    /** What a cluster's nodes would have: Hadoop and its libraries, without the Oozie server's. */
    private static List<String> containerJars(List<String> classPath) {
        Pattern serverOnly =
                Pattern.compile("oozie|openjpa|derby|mockito|junit|xerces|jasper|apache-(jsp|el)|-tests|taruca");
        return classPath.stream()
                .filter(jar -> !serverOnly
                        .matcher(Path.of(jar).getFileName().toString())
                        .find())
                .toList();
    }

    static void writeSite(Map<String, String> values, Path file) throws IOException {
        Configuration site = new Configuration(false);
        values.forEach(site::set);
        Files.createDirectories(file.getParent());
        try (OutputStream out = Files.newOutputStream(file)) {
            site.writeXml(out);
        }
    }
}
