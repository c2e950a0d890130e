package io.taruca.bench;

import io.taruca.common.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;

/** Reads tables back with Spark, to see that loaders wrote the same rows. */
final class Checksums {
    private Checksums() {}

    /** Each table is "format=location". Throws unless all have the rows that {@code data} has. */
    static String agree(Data data, List<String> tables, Path work) throws IOException, InterruptedException {
        List<String> sums = Processes.run(
                        Processes.java(
                                SparkPeer.class,
                                "checksum",
                                "",
                                data.schemaArgument(),
                                String.join("\n", tables),
                                work.toString()),
                        work)
                .lines()
                .filter(line -> line.contains("checksum"))
                .toList();
        if (sums.size() != tables.size()
                || new HashSet<>(sums).size() != 1
                || !sums.get(0).startsWith(data.rows() + " rows")) {
            throw new IllegalStateException("the loaders wrote different rows: " + sums);
        }
        return "all wrote the same " + Texts.count(data.rows(), "row");
    }
}
