package io.taruca.deploy;

import static java.util.stream.Collectors.joining;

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
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;

/** Local input files, copied to where a launcher can read them and nobody else. */
public final class Uploads {
    /** The job property with a job's inputs as they were given, one a line, if any was uploaded. */
    public static final String ORIGINALS = "uploadedFrom";

    private final FileSystems fileSystems;
    private final Location folder;
    private final Log log;

    Uploads(FileSystems fileSystems, Location folder, Log log) {
        this.fileSystems = fileSystems;
        this.folder = folder;
        this.log = log;
    }

    public static boolean isCopy(String uri) {
        return uri.matches(".*/uploads/[0-9a-f-]{36}/.*");
    }

    /** Gives a job its inputs, and notes where those that it has to upload came from. */
    public void addTo(Properties job, List<String> inputs, TableDefinition table, Duration retention)
            throws IOException {
        job.setProperty("input", String.join("\n", reachable(inputs, table, retention)));
        List<String> originals = new ArrayList<>();
        boolean uploaded = false;
        for (String input : inputs) {
            Location location = fileSystems.locate(input);
            originals.add(location.toString());
            uploaded |= location.local();
        }
        if (uploaded) {
            job.setProperty(ORIGINALS, String.join("\n", originals));
        }
    }

    /** The inputs as URIs on the cluster. Local files keep their names, and the folders that give values. */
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
            Set<String> copied = new HashSet<>();
            for (InputFile file : files) {
                if (copied.add(file.stored().uri())) {
                    uris.add(copy(file, batch.child(String.valueOf(copied.size() - 1)), table)
                            .uri());
                }
            }
            if (files.isEmpty()) {
                // A delivery without files arrives as a finished job without parts.
                batch.child(InputFile.FINISHED_JOB).writeText("");
                uris.add(batch.uri());
            }
            log.info("Uploaded " + Texts.count(copied.size(), "file") + " to " + batch);
        }
        return uris;
    }

    private static Location copy(InputFile file, Location own, TableDefinition table) throws IOException {
        boolean wholePath =
                table.columns().stream().anyMatch(column -> column.fromPath().isPresent());
        Location parent = own.child(Arrays.stream(file.stored().parent().path().split("/"))
                        .filter(name -> wholePath ? !name.isEmpty() : name.contains("="))
                        .collect(joining("/")))
                .makeFolders();
        if (file.ofFinishedJob()
                && !file.entry().isPresent()
                && !file.fileName().equals(InputFile.FINISHED_JOB)) {
            parent.child(InputFile.FINISHED_JOB).writeText("");
        }
        Location target = parent.child(file.stored().name());
        file.stored().copyTo(target);
        return target;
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
