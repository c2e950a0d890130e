package io.taruca.deploy;

import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileInfo;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.publish.Retention;
import io.taruca.read.InputFile;
import io.taruca.read.InputSearch;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Local input files, copied to where a launcher can read them and nobody else. */
public final class Uploads {
    private final FileSystems fileSystems;
    private final Location folder;
    private final Log log;

    Uploads(FileSystems fileSystems, Location folder, Log log) {
        this.fileSystems = fileSystems;
        this.folder = folder;
        this.log = log;
    }

    /** The inputs as URIs on the cluster. Local files keep their names. */
    public List<String> reachable(List<String> inputs, TableDefinition table, Duration retention) throws IOException {
        List<String> uris = new ArrayList<>();
        List<Location> local = new ArrayList<>();
        for (String input : inputs) {
            Location location = fileSystems.locate(input);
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
