package io.taruca.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * Reads and writes whole files on one file system. It asks for nothing that an object store lacks. Paths are absolute,
 * with slashes, and are plain text: nothing in them is decoded or expanded. Threads may share an instance.
 */
public interface FileIO {
    /** What goes before a path to make it a Hadoop URI, such as {@code hdfs://host:8020}. */
    String uriPrefix();

    /** Empty if nothing is there. */
    Optional<FileInfo> info(String path) throws IOException;

    /** A folder's entries in any order; none if it is missing. */
    List<FileInfo> list(String path) throws IOException;

    /** The same for every path that leads to one file or folder. */
    String identity(String path) throws IOException;

    /** Whether its last name is a symbolic link. */
    default boolean isLink(String path) {
        return false;
    }

    /** The file's bytes from {@code offset} on. Fails if there is no such file. */
    InputStream open(String path, long offset) throws IOException;

    /** Creates a new file, which is whole once the stream is closed. Fails if it exists. */
    OutputStream create(String path) throws IOException;

    /** Writes a small file. An object store replaces one of that name, as it cannot refuse to. */
    default void write(String path, byte[] content) throws IOException {
        try (OutputStream out = create(path)) {
            out.write(content);
        }
    }

    /** Deletes a file or a whole folder, if it exists. */
    void delete(String path) throws IOException;
}
