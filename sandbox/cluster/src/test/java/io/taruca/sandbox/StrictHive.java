package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A metastore and a HiveServer2 on local disk, with the settings in which real sites differ from the sandbox. */
final class StrictHive {
    static final int PARTITION_LIMIT = 10;
    static final String STORE_PASSWORD = "changeit";

    private final Path dir;
    private final int metastorePort = freePort();
    private final int hivePort = freePort();
    private final int httpsPort = freePort();
    private final List<Server> servers = new ArrayList<>();

    StrictHive(Path dir) throws IOException {
        this.dir = dir;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    void start() throws IOException, InterruptedException {
        keytool("keys.p12", "-genkeypair", "-keyalg", "RSA", "-dname", "CN=localhost", "-ext", "san=ip:127.0.0.1");
        keytool("keys.p12", "-exportcert", "-file", "server.cer");
        keytool("trust.jks", "-importcert", "-noprompt", "-file", "server.cer", "-storetype", "JKS");
        launch(
                "MetastoreServer",
                metastorePort,
                Map.of(
                        "javax.jdo.option.ConnectionURL",
                        "jdbc:derby:memory:metastore;create=true",
                        "datanucleus.schema.autoCreateAll",
                        "true",
                        "hive.metastore.schema.verification",
                        "false",
                        // As in Hive 4.0.1.
                        "sandbox.metastore.droppedCalls",
                        "get_table,get_table_objects_by_name",
                        "hive.metastore.limit.partition.request",
                        "" + PARTITION_LIMIT));
        Map<String, String> hive = new HashMap<>();
        hive.put("hive.metastore.uris", metastoreUri());
        hive.put("hive.server2.thrift.bind.host", "127.0.0.1");
        hive.put("hive.server2.thrift.port", "" + hivePort);
        hive.put("hive.server2.thrift.http.port", "" + httpsPort);
        hive.put("hive.server2.keystore.path", dir.resolve("keys.p12").toString());
        hive.put("hive.server2.keystore.password", STORE_PASSWORD);
        hive.put("hive.server2.webui.port", "0");
        hive.put("hive.server2.enable.doAs", "false");
        hive.put("hive.server2.logging.operation.enabled", "false");
        hive.put("hive.notification.event.poll.interval", "0s");
        hive.put("hive.exec.scratchdir", dir.resolve("scratch").toString());
        // Hive 3's way to what hive.external.table.purge.default does in Hive 4.
        hive.put("hive.table.parameters.default", "external.table.purge=true");
        launch("HiveServer", hivePort, hive);
    }

    private void keytool(String store, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-alias", "hive", "-keystore", store, "-storepass", STORE_PASSWORD));
        Process keytool = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectErrorStream(true)
                .start();
        byte[] output = keytool.getInputStream().readAllBytes();
        assertThat(keytool.waitFor()).as(new String(output, UTF_8)).isZero();
    }

    private void launch(String mainClass, int port, Map<String, String> own) throws IOException, InterruptedException {
        Map<String, String> site = new HashMap<>(own);
        site.put("hive.metastore.warehouse.dir", dir.resolve("managed").toString());
        site.put(
                "hive.metastore.warehouse.external.dir", dir.resolve("external").toString());
        Path target = Warehouse.HOME.resolve("sandbox/hive/target");
        String jars =
                target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath.txt"));
        Server server = new Server(
                dir.resolve(mainClass),
                new Server.Spec(jars, "io.taruca.sandbox.hive." + mainClass, port, List.of("" + port)),
                site,
                "");
        servers.add(server);
        server.awaitReady();
    }

    String metastoreUri() {
        return "thrift://127.0.0.1:" + metastorePort;
    }

    String url() {
        return "jdbc:hive2://127.0.0.1:" + hivePort + "/default";
    }

    /** It lacks the trust store's password. */
    String httpsUrl() {
        return "jdbc:hive2://127.0.0.1:" + httpsPort
                + "/default;transportMode=http;httpPath=cliservice;ssl=true;sslTrustStore=" + trustStore();
    }

    Path trustStore() {
        return dir.resolve("trust.jks");
    }

    Events events(String table) {
        return new Events(dir.resolve("MetastoreServer"), table);
    }

    void stop() throws IOException, InterruptedException {
        for (Server server : servers) {
            server.stop();
        }
    }
}
