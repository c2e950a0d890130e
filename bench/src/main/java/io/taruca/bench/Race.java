package io.taruca.bench;

import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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

    /** The first one added is Taruca. */
    void add(Runner runner) {
        runners.add(runner);
    }

    Runner taruca() {
        return runners.get(0);
    }

    void run(int rounds) throws Exception {
        Timings timings = new Timings();
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < runners.size(); turn++) {
                // Each round begins with another, so that none always follows the same one.
                int i = (turn + round) % runners.size();
                Runner runner = runners.get(i);
                prepare(i);
                timings.measure(runner.name(), () -> Processes.run(runner.command(), output()));
                Processes.delete(work.resolve("result" + i));
                Files.move(output(), work.resolve("result" + i));
            }
        }
        List<String> tables = IntStream.range(0, runners.size())
                .mapToObj(i -> runners.get(i).format() + "=" + table(i))
                .toList();
        System.out.println("\n" + title + " (" + Checksums.agree(data, tables, work) + ")");
        for (int i = 0; i < runners.size(); i++) {
            Map<String, Long> files = new Location(new LocalFileIO(), table(i).toString()).fileSizes();
            System.out.printf(
                    Locale.ROOT,
                    "%s  %5d files  %7.1f MB%n",
                    timings.line(runners.get(i).name(), runners.get(0).name()),
                    files.size(),
                    files.values().stream().mapToLong(Long::longValue).sum() / 1e6);
        }
    }

    String schema() {
        return data.schemaArgument();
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
}
