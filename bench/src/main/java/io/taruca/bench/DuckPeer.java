package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;

/** Native code with no checks and no journal: the limit. Arguments: schema, input, output folder. */
public final class DuckPeer {
    private DuckPeer() {}

    public static void main(String[] args) throws IOException, SQLException {
        String columns = Stream.of(args[0].split(";"))
                .map(column -> "'" + column.replace(" ", "': '").replace("timestamp", "timestamptz") + "'")
                .collect(joining(", "));
        Path table = Files.createDirectories(Path.of(args[2], "bench")).resolve("sales");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            sql.execute("SET preserve_insertion_order = false");
            sql.execute("COPY (FROM read_csv('" + args[1] + "/part*', header = true, columns = {" + columns + "})) TO '"
                    + table + "' (FORMAT parquet, COMPRESSION snappy, PARTITION_BY (store))");
        }
    }
}
