package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Knows the folders of table formats whose files alone are not the table: some hold rows that were replaced. */
final class TableFolders {
    private static final Pattern HIVE_TRANSACTION =
            Pattern.compile("(delete_)?delta_\\d{7,}_\\d{7,}.*|base_\\d{7,}(_v\\d+)?");

    private TableFolders() {}

    static void refuse(Location folder, List<FileInfo> entries) throws IOException {
        for (FileInfo entry : entries) {
            Optional<String> format = entry.folder() ? formatWith(folder.child(entry.name())) : Optional.empty();
            if (format.isPresent()) {
                throw refusal(folder, format.get());
            }
        }
    }

    /** For a folder that holds what is to be loaded: it may be such a table's, or one of its partitions. */
    static void refusePartOfOne(Location folder) throws IOException {
        Location top = folder;
        while (top.name().contains("=")) {
            top = top.parent();
        }
        top = top.name().equals("data") ? top.parent() : top;
        for (String name : Arrays.asList("_delta_log", ".hoodie", "_spark_metadata", "metadata")) {
            Optional<String> format =
                    top.child(name).info().filter(FileInfo::folder).isPresent()
                            ? formatWith(top.child(name))
                            : Optional.empty();
            if (format.isPresent()) {
                throw refusal(top, format.get());
            }
        }
    }

    private static Optional<String> formatWith(Location subfolder) throws IOException {
        switch (subfolder.name()) {
            case "_delta_log":
                return Optional.of("a Delta table");
            case ".hoodie":
                return Optional.of("a Hudi table");
            case "_spark_metadata":
                return Optional.of("the output of a Spark stream");
            case "metadata":
                return subfolder.list().stream()
                        .filter(file -> file.name().endsWith(".metadata.json"))
                        .findAny()
                        .map(unused -> "an Iceberg table");
            default:
                return Optional.of("a transactional Hive table")
                        .filter(unused ->
                                HIVE_TRANSACTION.matcher(subfolder.name()).matches());
        }
    }

    private static TarucaException refusal(Location folder, String format) {
        return new TarucaException(
                ErrorCode.INPUT_UNSUPPORTED,
                folder + " is " + format + ", whose files also hold rows that were replaced or never committed.",
                "Export it to plain files with a tool that reads that format, and load those.");
    }
}
