package io.taruca.bench;

import io.taruca.io.LocalFileIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts Taruca and the peers as whole processes. */
final class Processes {
    static final Path HOME = Path.of(System.getProperty("taruca.home", "."));

    private Processes() {}

    static List<String> taruca(Object... arguments) {
        return Stream.concat(
                        Stream.of(HOME.resolve("bin/taruca").toString()),
                        Stream.of(arguments).map(Object::toString))
                .toList();
    }

    /** A peer gets the collector and the huge pages that Taruca has, and the same default heap. */
    static List<String> java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "@" + HOME.resolve("actions/core/src/main/resources/io/taruca/jvm.options"),
                "-XX:+UseParallelGC",
                "-XX:+UseTransparentHugePages",
                "-Duser.timezone=UTC",
                "-Dlog4j2.configurationFile=classpath:io/taruca/log4j2.properties",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    static Process start(List<String> command, Path folder, Path log) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Returns what it printed. */
    static String run(List<String> command, Path folder) throws IOException, InterruptedException {
        Path log = Files.createTempFile("taruca-bench-", ".log");
        try {
            int status = start(command, folder, log).waitFor();
            if (status != 0) {
                throw new IOException(
                        "exit " + status + " from " + command.get(command.size() - 1) + ":\n" + Files.readString(log));
            }
            return Files.readString(log);
        } finally {
            Files.delete(log);
        }
    }

    static void delete(Path folder) throws IOException {
        new LocalFileIO().delete(folder.toString());
    }
}
