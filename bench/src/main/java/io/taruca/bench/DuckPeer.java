package io.taruca.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Native code with no checks and no journal. Arguments: job, schema, input or query, output folder, and for "fold" a file and its records' length. */
public final class DuckPeer {
    static final String FOLDED = "folded";

    private DuckPeer() {}

    public static void main(String[] args) throws IOException, SQLException {
        Path table = Files.createDirectories(Path.of(args[3], "bench")).resolve("sales");
        try (Connection duck = Duck.connect();
                Statement sql = duck.createStatement()) {
            // With the default of 100, it would close and begin files all the time in a load of many partitions.
            sql.execute("SET partitioned_write_max_open_files = 2000");
            switch (args[0]) {
                case "load" -> sql.execute(copy(read(args[1], Path.of(args[2])), table));
                case "unzip" -> sql.execute(copy(read(args[1], unzip(args[2], Path.of(args[3], "unzipped"))), table));
                case "query" -> sql.execute(copy(args[2], table));
                case "fold" -> {
                    fold(Path.of(args[4]), Integer.parseInt(args[5]), Path.of(args[3], FOLDED));
                    sql.execute(copy(args[2], table));
                }
                case "rewrite" -> {
                    Path next = table.resolveSibling("next");
                    sql.execute("CREATE TEMP TABLE changes AS " + read(args[1], Path.of(args[2])));
                    sql.execute(copy(
                            "SELECT t.* FROM " + DuckQuery.partitioned(table)
                                    + " t ANTI JOIN changes USING (id) UNION ALL BY NAME FROM changes",
                            next));
                    // Taruca and Delta also keep the files that they replace.
                    Files.move(table, table.resolveSibling("previous"));
                    Files.move(next, table);
                }
                default -> throw new IllegalArgumentException(args[0]);
            }
        }
    }

    private static String read(String schema, Path folder) {
        return DuckQuery.csv(
                Stream.of(schema.split(";")).map(Field::of).map(Spelling::plain).toList(),
                folder,
                "header = true, delim = ',', " + DuckQuery.QUOTES);
    }

    /** DuckDB reads an archive only with an extension. Returns {@code folder}. */
    private static Path unzip(String archive, Path folder) throws IOException {
        Files.createDirectory(folder);
        try (ZipFile zip = new ZipFile(archive)) {
            List<? extends ZipEntry> entries = zip.stream().toList();
            for (int i = 0; i < entries.size(); i++) {
                Files.copy(zip.getInputStream(entries.get(i)), folder.resolve("part" + i + ".csv"));
            }
        }
        return folder;
    }

    /** Puts a line end after each {@code length} letters of UTF-8. */
    private static void fold(Path records, int length, Path folder) throws IOException {
        try (InputStream in = Files.newInputStream(records);
                OutputStream out =
                        Files.newOutputStream(Files.createDirectory(folder).resolve("part0.dat"))) {
            byte[] read = new byte[1 << 16];
            byte[] lines = new byte[2 * read.length];
            int letters = 0;
            for (int count = in.read(read); count > 0; count = in.read(read)) {
                int size = 0;
                for (int i = 0; i < count; i++) {
                    if ((read[i] & 0xC0) != 0x80 && letters++ == length) {
                        lines[size++] = '\n';
                        letters = 1;
                    }
                    lines[size++] = read[i];
                }
                out.write(lines, 0, size);
            }
        }
    }

    private static String copy(String query, Path table) {
        return "COPY (" + query + ") TO " + Duck.literal(table)
                + " (FORMAT parquet, COMPRESSION snappy, PARTITION_BY (store))";
    }
}
