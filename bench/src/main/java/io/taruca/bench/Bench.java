package io.taruca.bench;

import io.taruca.bench.Race.Runner;
import io.taruca.common.Libraries;
import java.io.BufferedReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
        switch (name) {
            case "large" ->
                load(
                        name,
                        data(10_000_000, 24),
                        "parquet",
                        work,
                        "overwrite",
                        "engine=spark",
                        "delta",
                        "iceberg",
                        "duckdb");
            case "large-catalog" -> load(name, data(10_000_000, 24), "parquet", work, "catalog");
            case "small" -> load(name, data(10_000, 24), "parquet", work, "overwrite", "delta", "iceberg", "duckdb");
            case "small-catalog" -> load(name, data(10_000, 24), "parquet", work, "catalog");
            case "partitions" -> load(name, data(2_000_000, 1500), "parquet", work, "shuffled");
            case "orc", "avro", "delta" -> load(name, data(3_000_000, 24), name, work, "overwrite");
            case "wide" -> load(name, new Data(kind, 300_000, 24, 200, 1, false, seed), "parquet", work, "overwrite");
            case "gzip" -> load(name, new Data(kind, 3_000_000, 24, 10, 1, true, seed), "parquet", work, "overwrite");
            case "many-files" ->
                load(name, new Data(kind, 3_000_000, 24, 10, 1000, false, seed), "parquet", work, "overwrite");
            case "merge" -> merge(name, 2, work);
            case "merge-spread" -> merge(name, 40, work);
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

    private void load(String name, Data data, String format, Path work, String... peers) throws Exception {
        Race race = new Race(name, data, work);
        String input = data.generateIn(dir).toString();
        Path table = Files.writeString(
                work.resolve("table.properties"),
                data.definition(Data.REPLACING + "format = " + format + "\nUsing_SPARK.active = "
                        + peers[0].equals("catalog") + "\n"));
        race.add(new Runner("Taruca", format, "", Optional.empty(), taruca(table, race, input)));
        for (String peer : peers) {
            if (sparkOnly && peer.matches("delta|iceberg|duckdb")) {
                continue;
            }
            race.add(
                    switch (peer) {
                        case "engine=spark" ->
                            new Runner(
                                    "Taruca, engine=spark",
                                    format,
                                    "",
                                    Optional.empty(),
                                    taruca(table, race, "-Dengine=spark", input));
                        case "delta" ->
                            new Runner(
                                    "Delta, dynamic overwrite",
                                    "delta",
                                    "",
                                    Optional.empty(),
                                    spark("overwrite", "delta", race, input));
                        case "iceberg" ->
                            new Runner(
                                    "Iceberg, overwritePartitions",
                                    format,
                                    "data",
                                    Optional.empty(),
                                    spark(peer, format, race, input));
                        case "duckdb" ->
                            new Runner(
                                    "DuckDB, COPY",
                                    format,
                                    "",
                                    Optional.empty(),
                                    Processes.java(
                                            DuckPeer.class,
                                            race.schema(),
                                            input,
                                            race.output().toString()));
                        default ->
                            new Runner(
                                    "Spark, " + peer, format, "", Optional.empty(), spark(peer, format, race, input));
                    });
        }
        race.run(rounds);
    }

    /** 20 million rows in 40 partitions, of which 1% change in the first {@code changedPartitions}. */
    private void merge(String name, int changedPartitions, Path work) throws Exception {
        Data data = data(20_000_000, 40);
        Path base = data.generateIn(dir);
        Path changes = work.resolve("changes.csv");
        SplittableRandom random = new SplittableRandom(seed + 1);
        try (BufferedReader in = Files.newBufferedReader(base.resolve("part0.csv"));
                Writer out = Files.newBufferedWriter(changes)) {
            out.write(in.readLine() + "\n");
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                String[] start = line.split(",", 3);
                int partition = Integer.parseInt(start[0].substring(1));
                if (partition < changedPartitions
                        && random.nextDouble() < 0.01 * data.partitions() / changedPartitions) {
                    out.append(data.row(Long.parseLong(start[1]), partition, random));
                }
            }
        }
        Race race = new Race(name, data, work);
        Path table = Files.writeString(
                work.resolve("table.properties"),
                data.definition("type = master\ncolumn.id.primaryKey = true\nUsing_SPARK.active = false\n"));
        race.add(new Runner(
                "Taruca",
                "parquet",
                "",
                Optional.of(taruca(table, race, base.toString())),
                taruca(table, race, changes.toString())));
        race.add(new Runner(
                "Delta, MERGE",
                "delta",
                "",
                Optional.of(spark("overwrite", "delta", race, base.toString())),
                spark("merge", "delta", race, changes.toString())));
        race.add(new Runner(
                "Spark, join and rewrite",
                "parquet",
                "",
                Optional.of(spark("overwrite", "parquet", race, base.toString())),
                spark("rewrite", "parquet", race, changes.toString())));
        race.run(rounds);
    }

    private static List<String> taruca(Path table, Race race, String... more) {
        return Processes.taruca(
                Stream.concat(Stream.of("load", "--table", table, "-Dwarehouse=" + race.output()), Stream.of(more))
                        .toArray());
    }

    private static List<String> spark(String job, String format, Race race, String input) {
        return Processes.java(
                SparkPeer.class,
                job,
                format,
                race.schema(),
                input,
                race.output().toString());
    }
}
