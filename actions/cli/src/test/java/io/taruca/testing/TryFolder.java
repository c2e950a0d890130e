package io.taruca.testing;

import io.taruca.io.LocalFileIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder for one try of a property, which JUnit's {@code TempDir} does not reach. */
public record TryFolder(Path path) implements AutoCloseable {
    public static TryFolder create() throws IOException {
        return new TryFolder(Files.createTempDirectory("taruca-try"));
    }

    @Override
    public void close() throws IOException {
        new LocalFileIO().delete(path.toString());
    }
}
