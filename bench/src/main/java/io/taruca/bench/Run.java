package io.taruca.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The run of one case. {@code work} is its own folder, and {@code shared} lasts for all the cases of a command. */
record Run(String name, Options options, Launcher launcher, Path work, Path shared) {
    Data data(int rows, int partitions) {
        return data(rows, partitions, 10, 1, false);
    }

    /** The arguments hold at the full size. */
    Data data(int rows, int partitions, int columns, int files, boolean gzip) {
        Size size = options.size;
        return new Data(
                options.kind,
                size.of(rows, 2000),
                size.of(partitions, 3),
                size.of(columns, 12),
                size.of(files, 3),
                gzip,
                options.seed);
    }

    Path cache() {
        return options.dir;
    }

    Path definition(String text) throws IOException {
        return Files.writeString(Files.createTempFile(work, "table", ".properties"), text);
    }

    /** Returns what it printed. */
    String execute(Command command) throws IOException, InterruptedException {
        return launcher.run(command, work);
    }
}
