package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts Taruca and the peers as whole processes. */
final class Processes implements Launcher {
    static final Path HOME = Path.of(System.getProperty("taruca.home", ".")).toAbsolutePath();
    static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final Path NEWEST_ICEBERG = HOME.resolve("bench/target/peers/iceberg-spark-runtime-3.5_2.12.jar");
    private static final Path SPARK_EXCEL = HOME.resolve("bench/target/peers/spark-excel_2.12.jar");

    @Override
    public String run(Command command, Path folder) throws IOException, InterruptedException {
        return run(line(command), folder);
    }

    @Override
    public Process start(Command.Taruca command, Path folder, Path log) throws IOException {
        return start(line(command), folder, log);
    }

    private static List<String> line(Command command) {
        if (command instanceof Command.Taruca taruca) {
            List<String> line = new ArrayList<>();
            taruca.heap().ifPresent(heap -> line.addAll(List.of("env", "TARUCA_OPTS=-Xmx" + heap)));
            line.add(taruca.home().resolve("bin/taruca").toString());
            line.addAll(command.arguments());
            return line;
        }
        if (command instanceof Command.SparkExcel) {
            // It comes last, as it holds its own copies of Scala and Log4j.
            return java(CLASS_PATH + File.pathSeparator + SPARK_EXCEL, SparkPeer.class, command.arguments());
        }
        return command instanceof Command.Duck
                ? java(duckClassPath(), DuckPeer.class, command.arguments())
                : java(sparkClassPath(), SparkPeer.class, command.arguments());
    }

    /** A peer need not run on Java 8, and so has a later Iceberg than Taruca. */
    private static String sparkClassPath() {
        return Stream.of(CLASS_PATH.split(File.pathSeparator))
                .map(entry -> entry.contains("iceberg-spark-runtime") ? NEWEST_ICEBERG.toString() : entry)
                .collect(joining(File.pathSeparator));
    }

    /** DuckDB should not pay for opening Spark's jars. */
    private static String duckClassPath() {
        return Stream.of(CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> !entry.endsWith(".jar") || entry.contains("duckdb_jdbc"))
                .collect(joining(File.pathSeparator));
    }

    /** A peer gets the collector and the huge pages that Taruca has, and the same default heap. */
    static List<String> java(String classPath, Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "@" + HOME.resolve("actions/core/src/main/resources/io/taruca/jvm.options"),
                "-XX:+UseParallelGC",
                "-XX:+UseTransparentHugePages",
                "-Duser.timezone=UTC",
                "-Dlog4j2.configurationFile=classpath:io/taruca/log4j2.properties",
                "-cp",
                classPath,
                main.getName()));
        command.addAll(arguments);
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

    @Override
    public void close() {}
}
