package io.taruca.oozie;

import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.fs.Disks;
import io.taruca.fs.FileInfo;
import io.taruca.fs.Location;
import io.taruca.input.InputFile;
import io.taruca.input.InputSearch;
import io.taruca.journal.Retention;
import io.taruca.table.Table;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Local input files, copied to where a launcher can read them and nobody else. */
public final class Uploads {
    private final Disks disks;
    private final Location folder;
    private final Log log;

    Uploads(Disks disks, Location folder, Log log) {
        this.disks = disks;
        this.folder = folder;
        this.log = log;
    }

    /** The inputs as URIs on the cluster. Local files keep their names. */
    public List<String> reachable(List<String> inputs, Table table, Duration retention) throws IOException {
        List<String> uris = new ArrayList<>();
        List<Location> local = new ArrayList<>();
        for (String input : inputs) {
            Location location = disks.locate(input);
            if (location.local()) {
                local.add(location);
            } else {
                uris.add(location.uri());
            }
        }
        if (!local.isEmpty()) {
            List<InputFile> files = InputSearch.find(local, table, log);
            sweep(retention);
            Location batch = folder.child(UUID.randomUUID().toString()).makeFolders();
            batch.makePrivate();
            for (int i = 0; i < files.size(); i++) {
                Location target = batch.child(String.valueOf(i))
                        .makeFolder()
                        .child(files.get(i).name());
                files.get(i).location().copyTo(target);
                uris.add(target.uri());
            }
            log.info("Uploaded " + Texts.count(files.size(), "file") + " to " + batch);
        }
        return uris;
    }

    private void sweep(Duration retention) throws IOException {
        long limit = Retention.abandonedBefore(Instant.now(), retention);
        for (FileInfo batch : folder.list()) {
            if (batch.modifiedMillis() < limit) {
                folder.child(batch.name()).delete();
            }
        }
    }
}
