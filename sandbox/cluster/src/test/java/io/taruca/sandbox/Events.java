package io.taruca.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One table's events in a metastore's log, from where the last look ended. */
final class Events {
    private final Path log;
    private final String table;
    private int seen;

    Events(Path metastoresFolder, String table) {
        this.log = metastoresFolder.resolve("events.log");
        this.table = table;
    }

    /** Sorted, each as "verb values". A side table's begin with its suffix. */
    List<String> all() throws IOException {
        List<String> lines = Files.exists(log) ? Files.readAllLines(log) : List.of();
        List<String> own = lines.subList(seen, lines.size()).stream()
                .filter(line -> line.startsWith(table + " ") || line.startsWith(table + "_"))
                .map(line -> line.substring(table.length()).trim())
                .sorted()
                .toList();
        seen = lines.size();
        return own;
    }

    /** Those after which Impala knows other files. */
    List<String> onFiles() throws IOException {
        return all().stream()
                .filter(event -> !event.matches("(_\\w+ )?alter.*"))
                .toList();
    }
}
