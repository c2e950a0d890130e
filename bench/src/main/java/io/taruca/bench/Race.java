package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import io.taruca.fs.LocalDisk;
import io.taruca.fs.Location;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs loaders in turn on one input, checks that they wrote the same rows, and prints medians and ratios. */
final class Race {
    /** Taruca's table and the peers' all lie at this path in their own folders. */
    static final String TABLE = "bench/sales";

    private final String title;
    private final Data data;
    private final Path work;
    private final List<Runner> runners = new ArrayList<>();

    /** {@code setUp} is run once for all races, untimed, and each round starts from a copy of what it left. */
    record Runner(String name, String format, String subfolder, Optional<List<String>> setUp, List<String> command) {}

    Race(String title, Data data, Path work) {
        this.title = title;
        this.data = data;
        this.work = work;
    }

    Path output() {
        return work.resolve("out");
    }

    String schema() {
        return String.join(";", data.schema());
    }

    /** The first one added is Taruca. */
    void add(Runner runner) {
        runners.add(runner);
    }

    void run(int rounds) throws IOException, InterruptedException {
        double[][] seconds = new double[runners.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < runners.size(); i++) {
                prepare(i);
                long start = System.nanoTime();
                Processes.run(runners.get(i).command(), output());
                seconds[i][round] = (System.nanoTime() - start) / 1e9;
                Processes.delete(work.resolve("result" + i));
                Files.move(output(), work.resolve("result" + i));
            }
        }
        System.out.println("\n" + title + " (" + checksum() + ")");
        for (int i = 0; i < runners.size(); i++) {
            Arrays.sort(seconds[i]);
            Map<String, Long> files = new Location(new LocalDisk(), table(i).toString()).fileSizes();
            System.out.printf(
                    Locale.ROOT,
                    "  %-34s %6.1f s (%.1f-%.1f)  %5.2fx  %5d files  %7.1f MB%n",
                    runners.get(i).name(),
                    seconds[i][rounds / 2],
                    seconds[i][0],
                    seconds[i][rounds - 1],
                    seconds[i][rounds / 2] / seconds[0][rounds / 2],
                    files.size(),
                    files.values().stream().mapToLong(Long::longValue).sum() / 1e6);
        }
    }

    private void prepare(int runner) throws IOException, InterruptedException {
        Processes.delete(output());
        Files.createDirectories(output());
        Optional<List<String>> setUp = runners.get(runner).setUp();
        Path base = work.resolveSibling("base" + runner);
        if (setUp.isPresent() && !Files.exists(base)) {
            Processes.run(setUp.get(), output());
            Processes.run(List.of("cp", "-a", output().toString(), base.toString()), work);
        } else if (setUp.isPresent()) {
            Processes.run(List.of("cp", "-a", base + "/.", output().toString()), work);
        }
        Processes.run(List.of("sync"), work);
    }

    private Path table(int runner) {
        return work.resolve("result" + runner)
                .resolve(TABLE)
                .resolve(runners.get(runner).subfolder());
    }

    private String checksum() throws IOException, InterruptedException {
        String tables = IntStream.range(0, runners.size())
                .mapToObj(i -> runners.get(i).format() + "=" + table(i))
                .collect(joining(File.pathSeparator));
        List<String> sums = Processes.run(
                        Processes.java(SparkPeer.class, "checksum", "", schema(), tables, work.toString()), work)
                .lines()
                .filter(line -> line.contains("checksum"))
                .toList();
        if (sums.size() != runners.size() || new HashSet<>(sums).size() != 1) {
            throw new IllegalStateException(title + ": the loaders wrote different rows: " + sums);
        }
        return "all wrote the same " + sums.get(0).replaceFirst(",.*", "");
    }
}
