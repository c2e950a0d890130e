package io.taruca.bench;

import io.taruca.common.Libraries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench/run",
        description = "Times Taruca beside its peers, or tries it with kills and concurrent loads.")
public final class Bench implements Callable<Integer> {
    @Option(names = "--rounds", description = "Runs of each loader (default: ${DEFAULT-VALUE}).")
    int rounds = 3;

    @Option(
            names = "--seed",
            description = "Chooses the data and the moments of the kills (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--rows", description = "The kind of rows: ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    RowKind kind = RowKind.SALES;

    @Option(names = "--spark-only", description = "Leaves out Delta, Iceberg and DuckDB as peers of a Parquet load.")
    boolean sparkOnly;

    @Option(
            names = "--beside",
            paramLabel = "FOLDER",
            description = "Races another checkout or installation of Taruca, in place of the peers.")
    Optional<Path> beside = Optional.empty();

    @Option(names = "--dir", description = "Keeps generated input between runs (default: bench/target/work).")
    Path dir = Processes.HOME.resolve("bench/target/work");

    @Option(
            names = "--settings",
            description =
                    "A running sandbox's settings, for the cases oozie, commands, hbase and registration (default: ${DEFAULT-VALUE}).")
    Path settings = Path.of(".sandbox/sandbox.properties");

    @Parameters(
            paramLabel = "CASE",
            description =
                    "Default: ${DEFAULT-VALUE}. Others: scale, scale-partitions, oozie, commands, hbase, registration, kills, concurrent, chart.")
    List<String> cases = List.of(
            "large",
            "large-catalog",
            "small",
            "small-catalog",
            "partitions",
            "orc",
            "avro",
            "delta",
            "wide",
            "gzip",
            "many-files",
            "from-json",
            "from-parquet",
            "from-orc",
            "from-avro",
            "merge",
            "merge-spread");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true)
    boolean help;

    private final String run = "r" + System.currentTimeMillis();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        dir = Files.createDirectories(dir).toAbsolutePath();
        Libraries.silence();
        // The first command builds Taruca and archives its classes.
        Processes.run(Processes.taruca("init", Processes.HOME.resolve("config/examples/20170501_com01.txt")), dir);
        Path all = Files.createTempDirectory(dir, "run-");
        try {
            for (String name : cases) {
                run(name, Files.createDirectory(all.resolve(name)));
                Processes.delete(all.resolve(name));
            }
        } finally {
            Processes.delete(all);
        }
        return 0;
    }

    private void run(String name, Path work) throws Exception {
        Playground sandbox = new Playground(settings.toAbsolutePath(), work, run);
        Races races = new Races(name, dir, work, rounds, sparkOnly, beside.map(Path::toAbsolutePath));
        switch (name) {
            case "large" ->
                races.load(data(10_000_000, 24), "parquet", "overwrite", "engine=spark", "delta", "iceberg", "duckdb");
            case "large-catalog" -> races.load(data(10_000_000, 24), "parquet", "catalog");
            case "small" -> races.load(data(10_000, 24), "parquet", "overwrite", "delta", "iceberg", "duckdb");
            case "small-catalog" -> races.load(data(10_000, 24), "parquet", "catalog");
            case "partitions" -> races.load(data(2_000_000, 1500), "parquet", "shuffled");
            case "orc", "avro", "delta" -> races.load(data(3_000_000, 24), name, "overwrite");
            case "wide" -> races.load(new Data(kind, 300_000, 24, 200, 1, false, seed), "parquet", "overwrite");
            case "gzip" -> races.load(new Data(kind, 3_000_000, 24, 10, 1, true, seed), "parquet", "overwrite");
            case "many-files" ->
                races.load(new Data(kind, 3_000_000, 24, 10, 1000, false, seed), "parquet", "overwrite");
            case "from-json", "from-parquet", "from-orc", "from-avro" ->
                races.loadFrom(data(3_000_000, 24), name.substring("from-".length()));
            case "merge" -> races.merge(data(20_000_000, 40), 2);
            case "merge-spread" -> races.merge(data(20_000_000, 40), 40);
            case "scale" -> new ScaleTimes(data(10_000_000, 24), dir, work).run(rounds);
            case "scale-partitions" -> new ScaleTimes(data(10_000_000, 24), dir, work).runSpread();
            case "oozie" -> new OozieRace(data(10_000_000, 24), work, sandbox).run(dir, rounds);
            case "commands" -> new CommandTimes(sandbox, data(10_000, 24), dir).run(rounds);
            case "hbase" -> new CommandTimes(sandbox, data(10_000, 24), dir).runHBase(rounds);
            case "registration" -> new CatalogTimes(sandbox).run(rounds);
            case "chart" ->
                Chart.draw(
                        Processes.HOME.resolve("docs/performance.md"), Processes.HOME.resolve("docs/performance.svg"));
            case "kills" -> new Trials(work, seed).kills(200);
            case "concurrent" -> new Trials(work, seed).concurrent(8);
            default -> throw new IllegalArgumentException("there is no case " + name);
        }
    }

    private Data data(long rows, int partitions) {
        return new Data(kind, rows, partitions, 10, 1, false, seed);
    }
}
