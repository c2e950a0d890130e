package io.taruca.fileformat;

import io.taruca.io.Location;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/** Reads a part of a file. */
final class FileBytes {
    private FileBytes() {}

    static byte[] read(Location file, long start, int length) throws IOException {
        try (InputStream in = file.open(start)) {
            return IOUtils.readFully(in, length);
        }
    }
}
