package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import io.taruca.bench.Peer.Rival;
import io.taruca.bench.Race.Loader;
import io.taruca.bench.Race.SetUp;
import io.taruca.data.Audit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Sets Taruca and its peers up for a merge into a table that holds {@code data}, and races them. */
record Merges(Run run, Data data, Changes changes, String format, Optional<String> heap, boolean traced) {
    Merges(Run run, Data data, Changes changes) {
        this(run, data, changes, "parquet", Optional.empty(), false);
    }

    Merges into(String otherFormat) {
        return new Merges(run, data, changes, otherFormat, heap, traced);
    }

    /** Every column but the key keeps its old values. */
    Merges tracingAll() {
        return new Merges(run, data, changes, format, heap, true);
    }

    /** The target is to end with the right rows in that heap. */
    Outcome inHeap(String limit) throws Exception {
        return Outcome.holds(new Merges(run, data, changes, format, Optional.of(limit), traced)
                        .race()
                        .figures() + " with -Xmx" + limit);
    }

    Outcome race(Rival... rivals) throws Exception {
        Path base = data.generateIn(run.cache());
        Changes.Input input = changes.generateIn(run.cache(), data);
        String untraced = data.definition(Data.MERGING + "Using_SPARK.active = false\nformat = " + format + "\n");
        Path plain = run.definition(untraced);
        Path own = traced ? run.definition(untraced + traces()) : plain;
        Function<Peer, Loader> peers = peer -> switch (peer) {
            case DELTA ->
                peer(
                        peer,
                        "delta",
                        out -> Command.spark("overwrite", "delta", data, base, out),
                        out -> Command.spark(
                                changes == Changes.FULL ? "merge-full" : "merge", "delta", data, input.folder(), out));
            case ICEBERG ->
                peer(
                        peer,
                        "iceberg",
                        out -> Command.spark("iceberg", "iceberg", data, base, out),
                        out -> Command.spark("merge", "iceberg", data, input.folder(), out));
            case DUCKDB ->
                peer(
                        peer,
                        "parquet",
                        out -> Command.duck("load", data, base, out),
                        out -> Command.duck("rewrite", data, input.folder(), out));
            case UNTRACED -> taruca(Processes.HOME, plain, base, plain, input.folder());
            default -> throw new IllegalArgumentException(peer + " is no peer of a merge");
        };
        Race race = new Race(run, home -> taruca(home, plain, base, own, input.folder()), List.of(rivals), peers);
        Outcome outcome = race.run(data.schema(), input.live());
        checkCounts(race.tarucasTable(), input);
        return outcome;
    }

    private String traces() {
        return data.names().stream()
                .filter(name -> !name.equals("id"))
                .map(name -> "column." + name + ".traceOldValue = true\n")
                .collect(joining());
    }

    private Loader taruca(Path home, Path first, Path base, Path table, Path input) {
        String mode = changes == Changes.FULL ? "full" : "upsert";
        // The table is set up in the heap of the scale cases, so that theirs is shown to load in it too.
        Optional<String> setUpHeap = heap.map(limit -> ScaleTimes.HEAP);
        return new Loader(
                out -> Command.taruca("load", "--table", table, "-Dwarehouse=" + out, "-Dmode=" + mode, input)
                        .in(home)
                        .withHeap(heap),
                out -> new Table(format, out.resolve(Table.PATH), true),
                Optional.of(new SetUp(
                        (home.equals(Processes.HOME) ? "taruca-" : "other-") + format + "-" + data.name(),
                        out -> Command.taruca("load", "--table", first, "-Dwarehouse=" + out, base)
                                .in(home)
                                .withHeap(setUpHeap))));
    }

    private Loader peer(Peer peer, String written, Function<Path, Command> setUp, Function<Path, Command> merge) {
        return new Loader(
                merge, out -> Table.in(out, written), Optional.of(new SetUp(peer + "-" + data.name(), setUp)));
    }

    /** Without a peer, the number of live rows alone would not show that anything was merged. */
    private void checkCounts(Table table, Changes.Input input) throws Exception {
        Duck.expect(
                "SELECT count(%s) FILTER (%s = %d), count(*) FILTER (%2$s = %d) FROM %s"
                        .formatted(Audit.CHANGED_BY, Audit.STATUS, Audit.LIVE, Audit.DELETED, table.source()),
                input.updated(),
                input.deleted());
        if (traced) {
            Table trace = new Table("parquet", Path.of(table.folder() + "_oldvalue"), false);
            Duck.expect("SELECT count(DISTINCT id) FROM " + trace.source(), input.updated());
        }
    }
}
