package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** Native code with no checks and no journal. Arguments: job, schema, input, output folder. */
public final class DuckPeer {
    private DuckPeer() {}

    public static void main(String[] args) throws IOException, SQLException {
        String input = read(args[1], args[2]);
        Path table = Files.createDirectories(Path.of(args[3], "bench")).resolve("sales");
        try (Connection duck = Duck.connect();
                Statement sql = duck.createStatement()) {
            // With the default of 100, it would close and begin files all the time in a load of many partitions.
            sql.execute("SET partitioned_write_max_open_files = 2000");
            switch (args[0]) {
                case "load" -> sql.execute(copy(input, table));
                case "rewrite" -> {
                    Path next = table.resolveSibling("next");
                    sql.execute("CREATE TEMP TABLE changes AS " + input);
                    sql.execute(copy(
                            "SELECT t.* FROM read_parquet(" + Duck.literal(table + "/*/*.parquet")
                                    + ", hive_partitioning = true) t ANTI JOIN changes USING (id) UNION ALL BY NAME FROM changes",
                            next));
                    // Taruca and Delta also keep the files that they replace.
                    Files.move(table, table.resolveSibling("previous"));
                    Files.move(next, table);
                }
                default -> throw new IllegalArgumentException(args[0]);
            }
        }
    }

    /** The dialect is stated, so no file is sampled. Times are read as UTC, which spares each a pass through ICU. */
    private static String read(String schema, String folder) {
        List<String[]> columns =
                Stream.of(schema.split(";")).map(column -> column.split(" ", 2)).toList();
        return "SELECT %s FROM read_csv(%s, auto_detect = false, header = true, delim = ',', quote = '\"', escape = '\"', columns = {%s})"
                .formatted(
                        columns.stream()
                                .map(column -> column[1].equals("timestamp")
                                        ? "make_timestamptz(epoch_us(%1$s)) AS %1$s".formatted(column[0])
                                        : column[0])
                                .collect(joining(", ")),
                        Duck.literal(folder + "/part*"),
                        columns.stream()
                                .map(column -> "'" + column[0] + "': '" + column[1] + "'")
                                .collect(joining(", ")));
    }

    private static String copy(String query, Path table) {
        return "COPY (" + query + ") TO " + Duck.literal(table)
                + " (FORMAT parquet, COMPRESSION snappy, PARTITION_BY (store))";
    }
}
