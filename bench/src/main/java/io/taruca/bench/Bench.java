package io.taruca.bench;

import io.taruca.bench.Race.Runner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench/run",
        description = "Times Taruca beside its peers, or tries it with kills and concurrent loads.")
public final class Bench implements Callable<Integer> {
    private static final String REPLACING = """
            type = transaction
            column.store.partition.dropBeforeInsert = true
            column.store.partition.oneValuePerProcess = false
            """;

    @Option(names = "--rounds", description = "Runs of each loader (default: ${DEFAULT-VALUE}).")
    int rounds = 3;

    @Option(
            names = "--seed",
            description = "Chooses the data and the moments of the kills (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--dir", description = "Keeps generated input between runs (default: bench/target/work).")
    Path dir = Processes.HOME.resolve("bench/target/work");

    @Option(
            names = "--settings",
            description = "A running sandbox's settings, for the case registration (default: ${DEFAULT-VALUE}).")
    Path settings = Path.of(".sandbox/sandbox.properties");

    @Parameters(paramLabel = "CASE", description = "Default: all but registration, kills and concurrent.")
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

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        dir = Files.createDirectories(dir).toAbsolutePath();
        Processes.run(Processes.taruca("--help"), dir);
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

    private void run(String name, Path work) throws IOException, InterruptedException {
        switch (name) {
            case "large" ->
                load(name, data(10_000_000, 24), "parquet", work, "overwrite", "delta", "iceberg", "duckdb");
            case "large-catalog" -> load(name, data(10_000_000, 24), "parquet", work, "catalog");
            case "small" -> load(name, data(10_000, 24), "parquet", work, "overwrite", "delta", "iceberg", "duckdb");
            case "small-catalog" -> load(name, data(10_000, 24), "parquet", work, "catalog");
            case "partitions" -> load(name, data(2_000_000, 1500), "parquet", work, "shuffled");
            case "orc", "avro", "delta" -> load(name, data(3_000_000, 24), name, work, "overwrite");
            case "wide" -> load(name, new Data(300_000, 24, 200, 1, false, seed), "parquet", work, "overwrite");
            case "gzip" -> load(name, new Data(3_000_000, 24, 10, 1, true, seed), "parquet", work, "overwrite");
            case "many-files" ->
                load(name, new Data(3_000_000, 24, 10, 1000, false, seed), "parquet", work, "overwrite");
            case "merge" -> merge(name, 2, work);
            case "merge-spread" -> merge(name, 40, work);
            case "registration" -> new CatalogTimes(work, settings).run();
            case "kills" -> new Trials(work, seed).kills(200);
            case "concurrent" -> new Trials(work, seed).concurrent(8);
            default -> throw new IllegalArgumentException("there is no case " + name);
        }
    }

    private Data data(long rows, int partitions) {
        return new Data(rows, partitions, 10, 1, false, seed);
    }

    private void load(String name, Data data, String format, Path work, String... peers)
            throws IOException, InterruptedException {
        Race race = new Race(name, data, work);
        String input = data.generateIn(dir).toString();
        Path table = Files.writeString(
                work.resolve("table.properties"),
                data.definition(REPLACING + "format = " + format + "\nUsing_SPARK.active = "
                        + peers[0].equals("catalog") + "\n"));
        race.add(new Runner("Taruca", format, "", Optional.empty(), taruca(table, race, input)));
        for (String peer : peers) {
            race.add(
                    switch (peer) {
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
    private void merge(String name, int changedPartitions, Path work) throws IOException, InterruptedException {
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

    private static List<String> taruca(Path table, Race race, String input) {
        return Processes.taruca("load", "--table", table.toString(), "-D", "warehouse=" + race.output(), input);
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
