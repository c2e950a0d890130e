package io.taruca.engine;

import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.spill.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Data files that jobs have left in the scratch folder, each attempt's in a folder of its own. */
public final class WrittenFiles implements Stage.Result<WrittenFiles> {
    private static final long serialVersionUID = 1L;

    private final TreeMap<String, List<DataFile>> byFolder = new TreeMap<>();

    /** Where a job writes files that are meant for {@code target}. An object store cannot move them, and their names are unique. */
    public static Location folderFor(Location target, Stage.Workbench bench) throws IOException {
        return target.objectStore() ? target : bench.newResult();
    }

    public WrittenFiles add(Location folder, List<DataFile> files) {
        byFolder.computeIfAbsent(folder.name(), unused -> new ArrayList<>()).addAll(files);
        return this;
    }

    @Override
    public WrittenFiles plus(WrittenFiles other) {
        other.byFolder.forEach((folder, files) ->
                byFolder.computeIfAbsent(folder, unused -> new ArrayList<>()).addAll(files));
        return this;
    }

    /** Moves them from {@code scratch} into their partitions' folders in {@code target}. */
    public List<DataFile> move(Location scratch, Location target, Location accessModel) throws IOException {
        List<DataFile> moved = new ArrayList<>();
        for (Map.Entry<String, List<DataFile>> attempt : byFolder.entrySet()) {
            for (DataFile file : attempt.getValue()) {
                if (!target.objectStore()) {
                    Location partition = target.child(file.partition()).makeFoldersLike(accessModel);
                    scratch.child(attempt.getKey()).child(file.path()).renameTo(partition.child(file.name()));
                }
                moved.add(file);
            }
        }
        return moved;
    }
}
