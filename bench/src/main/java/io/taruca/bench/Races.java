package io.taruca.bench;

import io.taruca.bench.Race.Runner;
import java.io.BufferedReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Sets Taruca and its peers up for one case, and races them. {@code dir} keeps generated input. */
record Races(String name, Path dir, Path work, int rounds, boolean sparkOnly, Optional<Path> beside) {
    void load(Data data, String format, String... peers) throws Exception {
        load(data, data.generateIn(dir), "delimited", format, peers);
    }

    /** The input is one file, as Spark writes it in {@code inputFormat}. */
    void loadFrom(Data data, String inputFormat) throws Exception {
        Path text = data.generateIn(dir);
        Path input = Path.of(text + "." + inputFormat);
        if (!Files.exists(input.resolve("_SUCCESS"))) {
            Processes.run(
                    Processes.java(
                            SparkPeer.class,
                            "convert",
                            inputFormat,
                            data.schemaArgument(),
                            text.toString(),
                            input.toString()),
                    work);
        }
        load(data, input, inputFormat, "parquet", "overwrite");
    }

    private void load(Data data, Path folder, String inputFormat, String format, String... peers) throws Exception {
        Race race = new Race(name, data, work);
        String input = folder.toString();
        Path table = Files.writeString(
                work.resolve("table.properties"),
                data.definition(Data.REPLACING + "input.format = " + inputFormat + "\nformat = " + format
                        + "\nUsing_SPARK.active = " + peers[0].equals("catalog") + "\n"));
        race.add(new Runner("Taruca", format, "", Optional.empty(), taruca(table, race, input)));
        if (raceBeside(race)) {
            return;
        }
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

    /** 1% of the rows change, all in the first {@code changedPartitions}. */
    void merge(Data data, int changedPartitions) throws Exception {
        Path base = data.generateIn(dir);
        Path changes = work.resolve("changes.csv");
        SplittableRandom random = new SplittableRandom(data.seed() + 1);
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
        if (raceBeside(race)) {
            return;
        }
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

    /** Returns whether another Taruca is given, and so has raced this one with the same commands. */
    private boolean raceBeside(Race race) throws Exception {
        if (beside.isPresent()) {
            Runner own = race.taruca();
            UnaryOperator<List<String>> other = command -> Stream.concat(
                            Stream.of(beside.get().resolve("bin/taruca").toString()),
                            command.stream().skip(1))
                    .toList();
            race.add(new Runner(
                    "the other Taruca",
                    own.format(),
                    own.subfolder(),
                    own.setUp().map(other),
                    other.apply(own.command())));
            race.run(rounds);
        }
        return beside.isPresent();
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
