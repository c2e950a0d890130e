package io.taruca.read;

import io.taruca.data.Partitions;
import java.util.Optional;
import javax.annotation.Nullable;

/** What a folder named {@code C=value} gives the column C. */
public final class FolderValue {
    private final String text;

    private FolderValue(String text) {
        this.text = text;
    }

    /** Of the last of the folders in {@code path} that is named after {@code source}, letter case aside. */
    static Optional<FolderValue> nearest(String path, String source) {
        String[] folders = path.split("/", -1);
        for (int i = folders.length - 1; i >= 0; i--) {
            int sign = folders[i].indexOf('=');
            // Hive escapes the name as it does the value.
            if (sign > 0
                    && Partitions.value("=" + folders[i].substring(0, sign)).equalsIgnoreCase(source)) {
                return Optional.of(new FolderValue(Partitions.value(folders[i])));
            }
        }
        return Optional.empty();
    }

    /** Without Hive's escapes. Null if the folder is that of null. */
    public @Nullable String text() {
        return text.equals(Partitions.NULL_FOLDER) ? null : text;
    }

    @Override
    public String toString() {
        return text;
    }
}
