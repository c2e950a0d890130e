package io.taruca.engine;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Texts;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Sends large local files to the disk while others are being written, so that the sync before publishing finds little to do. */
final class EarlySync implements Closeable {
    private static final long LEAST_BYTES = 2 << 20;

    private CompletableFuture<?> pending = CompletableFuture.completedFuture(true);

    synchronized void start(Location folder, List<DataFile> files) {
        List<String> large = files.stream()
                .filter(file -> file.size() >= LEAST_BYTES)
                .map(DataFile::path)
                .collect(toList());
        if (!large.isEmpty() && folder.local()) {
            pending = pending.thenRunAsync(
                    () -> {
                        try {
                            folder.sync(large);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    },
                    task -> new Thread(task, "taruca-sync").start());
        }
    }

    /** Waits, and throws the first failure: the system reports a lost write only once. */
    @Override
    public synchronized void close() throws IOException {
        try {
            pending.join();
        } catch (CompletionException e) {
            throw new IOException("cannot sync: " + Texts.describe(e), e);
        }
    }
}
