package io.taruca.bench;

import io.taruca.io.LocalFileIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Prepares local folders for a timed run. */
final class Folders {
    private Folders() {}

    /** Data files are linked, since no loader changes one in place. */
    static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Path copy = to.resolve(from.relativize(path));
                if (Files.isDirectory(path)) {
                    Files.createDirectories(copy);
                } else if (path.toString().endsWith(".parquet")) {
                    Files.createLink(copy, path);
                } else {
                    Files.copy(path, copy, StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }

    static void delete(Path folder) throws IOException {
        new LocalFileIO().delete(folder.toString());
    }

    /** So that a run does not pay for what was written before it. */
    static void sync(Run run) throws IOException, InterruptedException {
        if (run.options().size == Size.FULL) {
            Processes.run(List.of("sync"), run.work());
        }
    }
}
