package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.hadoop.HadoopTables;

/** A table that a loader wrote. If it is {@code audited}, it has Taruca's columns of a master table. */
record Table(String format, Path folder, boolean audited) {
    /** Taruca's table and the peers' all lie at this path in their own folders. */
    static final String PATH = "bench/sales";

    static Table in(Path output, String format) {
        return new Table(format, output.resolve(PATH), false);
    }

    boolean readByDuck() {
        return List.of("parquet", "delta", "iceberg").contains(format);
    }

    /** For DuckDB's FROM. */
    String source() throws IOException {
        return files().stream()
                .map(Duck::literal)
                .collect(joining(", ", "read_parquet([", "], hive_partitioning = true)"));
    }

    /** The data files that a reader takes. */
    List<Path> files() throws IOException {
        if (format.equals("iceberg")) {
            return filesInSnapshot();
        }
        return format.equals("delta")
                ? filesInLog().stream().map(folder::resolve).toList()
                : new Location(new LocalFileIO(), folder.toString())
                        .fileSizes().keySet().stream()
                                .map(suffix -> Path.of(folder + suffix))
                                .toList();
    }

    long bytes() throws IOException {
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    /** None has delete files. */
    private List<Path> filesInSnapshot() throws IOException {
        List<Path> files = new ArrayList<>();
        try (var tasks = new HadoopTables(new Configuration())
                .load(folder.toString())
                .newScan()
                .planFiles()) {
            tasks.forEach(
                    task -> files.add(Path.of(task.file().path().toString().replaceFirst("^file:", ""))));
        }
        return files;
    }

    /** No table here is old enough to have lost a commit to a checkpoint, and none has deletion vectors. */
    private Set<String> filesInLog() throws IOException {
        Set<String> live = new TreeSet<>();
        ObjectMapper json = new ObjectMapper();
        try (Stream<Path> log = Files.list(folder.resolve("_delta_log"))) {
            for (Path commit : log.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                for (String line : Files.readAllLines(commit)) {
                    JsonNode action = json.readTree(line);
                    if (action.has("add")) {
                        live.add(URI.create(action.at("/add/path").asText()).getPath());
                    } else if (action.has("remove")) {
                        live.remove(
                                URI.create(action.at("/remove/path").asText()).getPath());
                    }
                }
            }
        }
        return live;
    }
}
