package io.taruca.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;

/**
 * Rows in one form.
 *
 * @param keys what Taruca's definition needs to read them
 * @param reading the peer's load, from the input folder into an output folder
 */
record Export(Writer writer, String keys, BiFunction<Path, Path, Command> reading) {
    interface Writer {
        void write(Path folder) throws IOException;
    }

    /** The form has no way to spell one of the values. */
    static final class Unfit extends IOException {
        private static final long serialVersionUID = 1L;

        Unfit(String why) {
            super(why);
        }
    }

    /** Returns {@code folder}, which is kept between runs. */
    Path generateIn(Path folder) throws IOException {
        if (!Files.exists(folder.resolve("_SUCCESS"))) {
            Folders.delete(folder);
            writer.write(Files.createDirectories(folder));
            Files.createFile(folder.resolve("_SUCCESS"));
        }
        return folder;
    }
}
