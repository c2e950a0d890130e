package io.taruca.bench;

import io.taruca.bench.Peer.Rival;
import io.taruca.bench.Race.Loader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Sets Taruca and its peers up for a load into a new table, and races them. */
record Loads(Run run, Data data, String inputFormat, String format, String sparkJob) {
    /** From text into Parquet files. */
    Loads(Run run, Data data) {
        this(run, data, "delimited", "parquet", "overwrite");
    }

    /** The input is one file, as Spark writes it in that format. */
    Loads from(String otherFormat) {
        return new Loads(run, data, otherFormat, format, sparkJob);
    }

    Loads into(String otherFormat) {
        return new Loads(run, data, inputFormat, otherFormat, sparkJob);
    }

    Loads inCatalog() {
        return new Loads(run, data, inputFormat, format, "catalog");
    }

    /** Spark shuffles by partition, and so writes one file in each. */
    Loads shuffled() {
        return new Loads(run, data, inputFormat, format, "shuffled");
    }

    Outcome race(Rival... rivals) throws Exception {
        Path input = input();
        Path table = run.definition(data.definition(Data.REPLACING + "input.format = " + inputFormat + "\nformat = "
                + format + "\nUsing_SPARK.active = " + sparkJob.equals("catalog") + "\n"));
        return new Race(run, taruca(format, table, input), List.of(rivals), peer -> peer(peer, table, input))
                .run(data.schema(), data.rows());
    }

    private Loader peer(Peer peer, Path table, Path input) {
        return switch (peer) {
            case SPARK -> loader(format, out -> Command.spark(sparkJob, format, data, input, out));
            case DUCKDB -> loader(format, out -> Command.duck("load", data, input, out));
            case DELTA -> loader("delta", out -> Command.spark("overwrite", "delta", data, input, out));
            case ICEBERG -> loader("iceberg", out -> Command.spark("iceberg", "iceberg", data, input, out));
            case SPARK_ENGINE ->
                loader(
                        format,
                        out -> Command.taruca("load", "--table", table, "-Dwarehouse=" + out, "-Dengine=spark", input));
            default -> throw new IllegalArgumentException(peer + " is no peer of a load");
        };
    }

    /** The load by the Taruca at a home. */
    static Function<Path, Loader> taruca(String written, Path table, Path input) {
        return home -> loader(
                written,
                out -> Command.taruca("load", "--table", table, "-Dwarehouse=" + out, input)
                        .in(home));
    }

    static Loader loader(String written, Function<Path, Command> command) {
        return new Loader(command, out -> Table.in(out, written), Optional.empty());
    }

    private Path input() throws Exception {
        Path text = data.generateIn(run.cache());
        if (inputFormat.equals("delimited")) {
            return text;
        }
        Path converted = Path.of(text + "." + inputFormat);
        if (!Files.exists(converted.resolve("_SUCCESS"))) {
            run.execute(Command.spark("convert", inputFormat, data, text, converted));
        }
        return converted;
    }
}
