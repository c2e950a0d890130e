package io.taruca.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;

/** Generated input. The same arguments always give the same bytes. */
record Data(RowKind kind, long rows, int partitions, int columns, int files, boolean gzip, long seed) {
    static final String REPLACING = """
        type = transaction
        column.store.partition.dropBeforeInsert = true
        column.store.partition.oneValuePerProcess = false
        """;

    Data withRows(long count) {
        return new Data(kind, count, partitions, columns, files, gzip, seed);
    }

    /** Each as "name type". The first is the partition column. */
    List<String> schema() {
        List<String> schema = new ArrayList<>(List.of("store string"));
        List<String> mixed = kind.columns();
        for (int i = 0; i < columns - 1; i++) {
            String column = mixed.get(i % mixed.size());
            schema.add(i < mixed.size() ? column : column.replace(" ", i + " "));
        }
        return schema;
    }

    /** As the peers take it. */
    String schemaArgument() {
        return String.join(";", schema());
    }

    /** Returns the folder of its files, which is kept between runs. */
    Path generateIn(Path cache) throws IOException {
        Path folder = cache.resolve(toString().replaceAll("\\W+", "_"));
        if (!Files.exists(folder.resolve("_SUCCESS"))) {
            Files.createDirectories(folder);
            SplittableRandom random = new SplittableRandom(seed);
            for (int file = 0; file < files; file++) {
                OutputStream bytes = Files.newOutputStream(folder.resolve("part" + file + (gzip ? ".csv.gz" : ".csv")));
                try (Writer out = new BufferedWriter(
                        new OutputStreamWriter(gzip ? new GZIPOutputStream(bytes, 1 << 16) : bytes, UTF_8), 1 << 16)) {
                    out.write(header());
                    for (long id = rows * file / files; id < rows * (file + 1) / files; id++) {
                        out.append(row(id, kind.partition(partitions, random), random));
                    }
                }
            }
            Files.createFile(folder.resolve("_SUCCESS"));
        }
        return folder;
    }

    String header() {
        return schema().stream()
                .map(column -> column.substring(0, column.indexOf(' ')))
                .collect(joining(",", "", "\n"));
    }

    StringBuilder row(long id, int partition, SplittableRandom random) {
        StringBuilder line = new StringBuilder("s").append(partition);
        for (int i = 0; i < columns - 1; i++) {
            line.append(',').append(kind.value(i % RowKind.COLUMNS, id + i, random));
        }
        return line.append('\n');
    }

    /** A definition with {@code rest} as its last lines. */
    String definition(String rest) {
        StringBuilder text = new StringBuilder("database = bench\nname = sales\ncolumns = " + header());
        schema().forEach(column ->
                text.append("column.").append(column.replace(" ", ".type = ")).append('\n'));
        return text.append("column.store.partition.position = 1\n").append(rest).toString();
    }
}
