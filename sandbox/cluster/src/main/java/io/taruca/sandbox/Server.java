package io.taruca.sandbox;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One server's JVM, with its own work folder and log. */
final class Server {
    private static final Duration START_LIMIT = Duration.ofMinutes(4);
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.lang",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.math",
            "java.time",
            "java.util",
            "java.util.regex",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "sun.nio.ch",
            "jdk.internal.misc");

    private final Path work;
    private final int port;
    private final Process process;

    /** What to run: a class of one of the sandbox's modules, which is up once {@code port} answers. */
    record Spec(String classPath, String mainClass, int port, List<String> arguments) {}

    /** {@code site} goes into its Hadoop, Hive and HBase site files. YARN's containers inherit {@code javaOption}. */
    Server(Path work, Spec spec, Map<String, String> site, String javaOption) throws IOException {
        this.work = work;
        this.port = spec.port();
        Files.createDirectories(work.resolve("tmp"));
        Files.deleteIfExists(work.resolve(ServerHost.READY));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.net.preferIPv4Stack=true",
                "-Djava.io.tmpdir=" + work.resolve("tmp"),
                "-Dlog4j.configuration=" + Server.class.getResource("log4j.properties"),
                "-Dlog4j.configurationFile=" + Server.class.getResource("log4j2.properties")));
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of("-cp", ownJar(), ServerHost.class.getName()));
        command.addAll(List.of(
                work.toString(), writeSiteFiles(site) + File.pathSeparator + spec.classPath(), spec.mainClass()));
        command.addAll(spec.arguments());
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()));
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        if (!javaOption.isEmpty()) {
            builder.environment().merge("JAVA_TOOL_OPTIONS", javaOption, (inherited, own) -> inherited + " " + own);
        }
        process = builder.start();
    }

    /** Each library reads its own file after its defaults, so all get every property. Returns their folder. */
    private Path writeSiteFiles(Map<String, String> site) throws IOException {
        Path folder = Files.createDirectories(work.resolve("conf"));
        String xml = site.entrySet().stream()
                .map(entry -> "<property><name>%s</name><value><![CDATA[%s]]></value></property>\n"
                        .formatted(entry.getKey(), entry.getValue()))
                .collect(joining("", "<configuration>\n", "</configuration>\n"));
        for (String library : List.of("core", "hdfs", "yarn", "mapred", "hive", "hbase")) {
            Files.writeString(folder.resolve(library + "-site.xml"), xml);
        }
        return folder;
    }

    private static String ownJar() {
        URL jar = ServerHost.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(URI.create(jar.toString())).toString();
    }

    void awaitReady() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!Files.exists(work.resolve(ServerHost.READY)) || !answers()) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                throw new IOException(work.getFileName() + " did not start. See " + log());
            }
            Thread.sleep(200);
        }
    }

    private boolean answers() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    void stop() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (!process.waitFor(20, TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
        }
    }

    private Path log() {
        return work.resolve("server.log");
    }
}
