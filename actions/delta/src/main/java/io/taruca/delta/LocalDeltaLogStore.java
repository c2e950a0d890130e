package io.taruca.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.delta.storage.HadoopFileSystemLogStore;
import io.taruca.io.FileInfo;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Comparator;
import java.util.Iterator;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes Delta's log on local disk. Delta's own stores look whether a version exists and then rename, so two processes
 * can both commit it and one's rows are lost. A hard link is made only if its name is free.
 */
public final class LocalDeltaLogStore extends HadoopFileSystemLogStore {
    public LocalDeltaLogStore(Configuration hadoop) {
        super(hadoop);
    }

    @Override
    public void write(org.apache.hadoop.fs.Path path, Iterator<String> actions, Boolean overwrite, Configuration hadoop)
            throws IOException {
        Path target = Paths.get(path.toUri().getPath());
        Path draft = target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID() + ".tmp");
        StringBuilder text = new StringBuilder();
        actions.forEachRemaining(action -> text.append(action).append('\n'));
        LocalFileIO fileIO = new LocalFileIO();
        try {
            fileIO.write(draft.toString(), text.toString().getBytes(UTF_8));
            if (overwrite) {
                // That is the pointer to the newest checkpoint, which Hadoop wrote without a sync.
                Location log = new Location(fileIO, String.valueOf(target.getParent()));
                log.sync(log.listVisible().stream()
                        .map(FileInfo::name)
                        .filter(name -> name.endsWith(".checkpoint.parquet"))
                        .sorted(Comparator.reverseOrder())
                        .limit(1)
                        .collect(toList()));
                // Hadoop's checksum of the earlier content would fail every read.
                Files.deleteIfExists(target.resolveSibling("." + target.getFileName() + ".crc"));
                fileIO.replace(draft.toString(), target.toString());
            } else {
                Files.createLink(target, draft);
            }
            fileIO.sync(String.valueOf(target.getParent()));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public Boolean isPartialWriteVisible(org.apache.hadoop.fs.Path path, Configuration hadoop) {
        return true;
    }
}
