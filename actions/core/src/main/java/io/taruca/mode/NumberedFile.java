package io.taruca.mode;

import io.taruca.data.TableSchema;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.spill.Origins;
import io.taruca.table.FileScan;
import io.taruca.table.StoredFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A stored file that any machine can scan. A stored row's position is an origin: its file's number, and its own from 0. */
final class NumberedFile implements Serializable {
    private static final long serialVersionUID = 1L;
    /** A row group or stripe, which is read at once, is seldom larger. */
    private static final long USUAL_SECTION_BYTES = 128L << 20;

    final int number;
    final String partition;
    final String name;
    final long size;
    final boolean foreign;
    private final String uri;

    private NumberedFile(int number, StoredFile file) {
        this.number = number;
        this.partition = file.partition();
        this.name = file.name();
        this.size = file.size();
        this.foreign = file.foreign();
        this.uri = file.location().uri();
    }

    /** Those that are not empty. */
    static List<NumberedFile> of(List<StoredFile> files) {
        List<NumberedFile> numbered = new ArrayList<>();
        files.stream()
                .filter(file -> file.size() > 0)
                .forEach(file -> numbered.add(new NumberedFile(numbered.size(), file)));
        return numbered;
    }

    /** The memory that scanning any of them takes. */
    static long bytesToScan(List<NumberedFile> files) {
        return Math.min(
                USUAL_SECTION_BYTES,
                files.stream().mapToLong(file -> file.size).max().orElse(0));
    }

    Location location(FileSystems fileSystems) throws IOException {
        return fileSystems.locate(uri);
    }

    FileScan scan(TableSchema schema, int[] columns, FileSystems fileSystems) throws IOException {
        return new FileScan(
                location(fileSystems), size, partition, schema, columns, Origins.of(number, 0), fileSystems);
    }
}
