package io.taruca.bench;

import io.taruca.bench.Peer.Rival;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs loaders in turn on one input, checks that they wrote the same rows, and prints medians and ratios. */
final class Race {
    /** The functions take the folder to write in. With a {@code setUp}, each round starts from a copy of its table. */
    record Loader(Function<Path, Command> command, Function<Path, Table> table, Optional<SetUp> setUp) {}

    /** Runs untimed, and once for all the races that give the same {@code name}. */
    record SetUp(String name, Function<Path, Command> command) {}

    private record Runner(String title, int rounds, Loader loader) {}

    private final Run run;
    private final List<Rival> rivals;
    private final List<Runner> runners = new ArrayList<>();
    private final Timings timings = new Timings();

    /** {@code taruca} gives the loader of the Taruca at a home. */
    Race(Run run, Function<Path, Loader> taruca, List<Rival> rivals, Function<Peer, Loader> peers) {
        this.run = run;
        this.rivals = rivals;
        Options options = run.options();
        runners.add(new Runner(Score.TARUCA, options.rounds, taruca.apply(Processes.HOME)));
        options.beside.ifPresentOrElse(
                home -> runners.add(
                        new Runner("the other Taruca", options.rounds, taruca.apply(home.toAbsolutePath()))),
                () -> options.chosen(rivals)
                        .forEach(peer ->
                                runners.add(new Runner(peer.title, options.roundsOf(peer), peers.apply(peer)))));
    }

    /** Each table should end with so many live {@code rows}. */
    Outcome run(List<String> schema, long rows) throws Exception {
        for (int round = 0; round < run.options().rounds; round++) {
            for (int turn = 0; turn < runners.size(); turn++) {
                // Each round begins with another, so that none always follows the same one.
                Runner runner = runners.get((turn + round) % runners.size());
                if (round < runner.rounds()) {
                    Path output = prepare(runner);
                    timings.measure(
                            runner.title(),
                            () -> run.launcher().run(runner.loader().command().apply(output), output));
                }
            }
        }
        List<Table> tables = runners.stream().map(this::table).toList();
        System.out.println("\n" + run.name() + " (" + Checksums.agree(run, schema, rows, tables) + ")");
        Map<String, Long> bytes = new HashMap<>();
        for (Runner runner : runners) {
            Table table = table(runner);
            bytes.put(runner.title(), table.bytes());
            System.out.printf(
                    Locale.ROOT,
                    "%s  %5d files  %7.1f MB%n",
                    timings.line(runner.title(), Score.TARUCA),
                    table.files().size(),
                    table.bytes() / 1e6);
        }
        return Score.of(timings, bytes, rivals);
    }

    /** Taruca's come first. */
    Timings timings() {
        return timings;
    }

    /** As the last round left it. */
    Table tarucasTable() {
        return table(runners.get(0));
    }

    private Table table(Runner runner) {
        return runner.loader().table().apply(output(runner));
    }

    private Path output(Runner runner) {
        return run.work().resolve(runner.title().replaceAll("\\W", "-"));
    }

    private Path prepare(Runner runner) throws Exception {
        Path output = output(runner);
        Folders.delete(output);
        Files.createDirectories(output);
        Optional<SetUp> setUp = runner.loader().setUp();
        if (setUp.isPresent()) {
            Folders.copy(base(setUp.get(), output), output);
        }
        Folders.sync(run);
        return output;
    }

    /** It is made where it will be used, since an Iceberg table names its files by their whole paths. */
    private Path base(SetUp setUp, Path draft) throws Exception {
        Path base = run.shared().resolve(setUp.name());
        if (!Files.exists(base)) {

            Timings first = new Timings();
            first.measure("first load", () -> run.launcher().run(setUp.command().apply(draft), draft));
            first.print(run.name() + ", setting up " + setUp.name());
            Files.move(draft, base);
            Files.createDirectory(draft);
        }
        return base;
    }
}
