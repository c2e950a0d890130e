package io.taruca.spark;

import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The data files of one attempt of a task, in that attempt's own folder. */
final class WrittenFiles implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String folder;
    private final ArrayList<DataFile> files;

    WrittenFiles(Location folder, List<DataFile> files) {
        this.folder = folder.name();
        this.files = new ArrayList<>(files);
    }

    /** Moves the files of the attempts that Spark reported from {@code scratch} into {@code target}. */
    static List<DataFile> take(List<WrittenFiles> attempts, Location scratch, Location target, Location accessModel)
            throws IOException {
        List<DataFile> taken = new ArrayList<>();
        for (WrittenFiles attempt : attempts) {
            for (DataFile file : attempt.files) {
                Location partition = target.child(file.partition()).makeFoldersLike(accessModel);
                scratch.child(attempt.folder).child(file.path()).renameTo(partition.child(file.name()));
                taken.add(file);
            }
        }
        return taken;
    }
}
