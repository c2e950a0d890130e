package io.taruca.sandbox;

import io.taruca.io.LocalFileIO;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The package that the build made, unpacked once into a folder with a space in its name. */
final class Installation {
    private static final String NAME = "taruca-" + System.getProperty("taruca.version");
    private static final Path FOLDER =
            Warehouse.HOME.resolve("sandbox/cluster/target/opt tools" + System.getProperty("taruca.fork", ""));

    static final Path HOME = unpack();

    private Installation() {}

    private static Path unpack() {
        try {
            new LocalFileIO().delete(FOLDER.toString());
            Path archive = Warehouse.HOME.resolve("target/" + NAME + "-bin.tar.gz");
            run(Files.createDirectories(FOLDER), Map.of(), List.of("tar", "-xzf", archive.toString()))
                    .succeeded();
            return FOLDER.resolve(NAME);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static Warehouse.Result taruca(Map<String, String> environment, Object... arguments)
            throws IOException, InterruptedException {
        return run(
                HOME,
                environment,
                Stream.concat(Stream.of(HOME.resolve("bin/taruca")), Stream.of(arguments))
                        .map(Object::toString)
                        .toList());
    }

    static Warehouse.Result shell(String line) throws IOException, InterruptedException {
        return run(HOME, Map.of(), List.of("bash", "-c", line));
    }

    static Warehouse.Result run(Path folder, Map<String, String> environment, List<String> command)
            throws IOException, InterruptedException {
        Path out = Files.createTempFile(FOLDER, "out", ".txt");
        Path err = Files.createTempFile(FOLDER, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("XDG_CACHE_HOME", FOLDER.resolve("cache").toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        return new Warehouse.Result(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    }

    /** Oozie's own command line. Returns what it printed. */
    static String oozie(Object... arguments) throws IOException, InterruptedException {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "org.apache.oozie.cli.OozieCLI");
        return run(
                        HOME,
                        Map.of("OOZIE_URL", Cluster.settings().getProperty("oozie.url")),
                        Stream.concat(java, Stream.of(arguments).map(Object::toString))
                                .toList())
                .succeeded()
                .out();
    }
}
