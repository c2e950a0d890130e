package io.taruca.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;

/** Generated input. The same arguments always give the same bytes. */
record Data(long rows, int partitions, int columns, int files, boolean gzip, long seed) {
    private static final List<String> MIXED = List.of(
            "id bigint",
            "customer string",
            "product string",
            "quantity int",
            "price decimal(12,2)",
            "weight double",
            "sold timestamp",
            "shipped date",
            "note string");
    private static final List<String> WORDS = List.of(
            "fresh",
            "boxed",
            "late",
            "fragile",
            "returned",
            "gift",
            "bulk",
            "express",
            "north",
            "south",
            "café",
            "promo");

    static Data of(long rows, int partitions) {
        return new Data(rows, partitions, 10, 1, false, 1);
    }

    /** Each as "name type". The first is the partition column. */
    List<String> schema() {
        List<String> schema = new ArrayList<>(List.of("store string"));
        for (int i = 0; i < columns - 1; i++) {
            String column = MIXED.get(i % MIXED.size());
            schema.add(i < MIXED.size() ? column : column.replace(" ", i + " "));
        }
        return schema;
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
                        out.append(row(id, random.nextInt(partitions), random));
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
            line.append(',');
            switch (i % MIXED.size()) {
                case 0 -> line.append(id + i);
                case 1 -> line.append("C").append(1_000_000 + random.nextInt(2_000_000));
                case 2 -> line.append("product-").append(random.nextInt(3000));
                case 3 -> line.append(random.nextInt(20) == 0 ? "" : String.valueOf(random.nextInt(500)));
                case 4 -> line.append(BigDecimal.valueOf(random.nextInt(1_000_000), 2));
                case 5 -> line.append(BigDecimal.valueOf(random.nextInt(10_000_000), 4));
                case 6 ->
                    line.append(day(random))
                            .append(' ')
                            .append(DateTimeFormatter.ISO_LOCAL_TIME.format(
                                    LocalTime.ofSecondOfDay(random.nextInt(86_400))));
                case 7 -> line.append(day(random));
                default ->
                    line.append(word(random))
                            .append(' ')
                            .append(word(random))
                            .append(' ')
                            .append(word(random));
            }
        }
        return line.append('\n');
    }

    private static LocalDate day(SplittableRandom random) {
        return LocalDate.ofEpochDay(19_000 + random.nextInt(730));
    }

    private static String word(SplittableRandom random) {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    /** A definition with {@code rest} as its last lines. */
    String definition(String rest) {
        StringBuilder text = new StringBuilder("database = bench\nname = sales\ncolumns = " + header());
        schema().forEach(column ->
                text.append("column.").append(column.replace(" ", ".type = ")).append('\n'));
        return text.append("column.store.partition.position = 1\n").append(rest).toString();
    }
}
