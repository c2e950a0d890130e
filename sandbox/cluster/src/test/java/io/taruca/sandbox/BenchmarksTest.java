package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The benchmarks run in a process of their own, which keeps their peers off the other tests' class path. */
class BenchmarksTest {
    private static final Path BUILT = Warehouse.HOME.resolve("bench/target");

    @TempDir
    Path dir;

    /** A case fails if its loaders disagree. Whether a target holds means nothing at this size. */
    @Test
    @Timeout(value = 12, unit = TimeUnit.MINUTES)
    void everyCaseRunsAtATinySizeAndItsResultsAgree() throws Exception {
        Path chart = Warehouse.HOME.resolve("docs/performance.svg");
        var drawn = Files.getLastModifiedTime(chart);

        String printed = bench(
                "--all",
                "--all-peers",
                "--size=tiny",
                "--rounds=1",
                "--rows=ledger",
                "--one-process",
                "--dir=" + dir,
                "--settings=" + Cluster.SANDBOX.settingsFile());

        List<String> cases = bench("--list").lines().toList();
        List<String> summary = printed.substring(printed.lastIndexOf("\nsummary") + 1)
                .lines()
                .skip(1)
                .toList();
        assertThat(summary).isNotEmpty().allMatch(line -> line.matches("\\S+ +(DONE|HOLDS|MISSED) .+"));
        assertThat(summary).map(line -> line.substring(0, line.indexOf(' '))).isEqualTo(cases);
        assertThat(Files.getLastModifiedTime(chart)).isEqualTo(drawn);
    }

    private String bench(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "@" + Warehouse.HOME.resolve("actions/core/src/main/resources/io/taruca/jvm.options"),
                "-XX:+UseSerialGC",
                "-Dtaruca.home=" + Warehouse.HOME,
                "-Dtaruca.lib=" + System.getProperty("taruca.lib"),
                "-cp",
                BUILT.resolve("classes") + File.pathSeparator + Files.readString(BUILT.resolve("classpath.txt")),
                "io.taruca.bench.Bench"));
        command.addAll(List.of(arguments));
        Path out = dir.resolve("out.txt");
        Path err = dir.resolve("err.txt");
        Process process = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            int status = process.waitFor();
            String printed = Files.readString(out);
            System.out.print(printed);
            assertThat(status).as("%s%s", printed, Files.readString(err)).isZero();
            return printed;
        } finally {
            process.destroyForcibly();
        }
    }
}
