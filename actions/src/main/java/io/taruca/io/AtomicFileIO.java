package io.taruca.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The few file-system operations that Taruca needs, with one meaning on local disk and on HDFS. */
public interface AtomicFileIO {
    /** What goes before a path to make it a Hadoop URI, such as {@code hdfs://host:8020}. */
    String uriPrefix();

    Optional<FileInfo> info(String path) throws IOException;

    /** A folder's entries in any order; none if it is missing. */
    List<FileInfo> list(String path) throws IOException;

    /** The same for every path that leads to one file or folder. */
    String identity(String path) throws IOException;

    /** Whether its last name is a symbolic link. */
    default boolean isLink(String path) {
        return false;
    }

    /** Brings a file's content, or a folder's entries, onto the device. HDFS relies on its replicas instead. */
    default void sync(String path) throws IOException {}

    InputStream open(String path, long offset) throws IOException;

    /** Creates a new file. Never creates its folder, which the journal's fence relies on. */
    OutputStream create(String path) throws IOException;

    /** As {@link #create}, with the bytes on the device when it returns. */
    void write(String path, byte[] content) throws IOException;

    /** Creates one folder, and never its parent. */
    void makeFolder(String path) throws IOException;

    void makeFolders(String path) throws IOException;

    /** Atomic. Fails if {@code to} exists or its parent does not. */
    void rename(String from, String to) throws IOException;

    /** Atomically puts one file in the place of another, if there is one. */
    void replace(String from, String to) throws IOException;

    /** Deletes a file or a whole folder, if it exists. */
    void delete(String path) throws IOException;

    boolean deleteIfEmpty(String folder) throws IOException;

    Access access(String path) throws IOException;

    /** False if this user is no member of it. */
    boolean setGroup(String path, String group) throws IOException;

    void setBits(String path, int bits) throws IOException;

    /** Replaces the entries beyond owner, group and others. */
    default void setAcl(String path, Set<String> entries) throws IOException {}

    /** Takes the lock of an existing file, unless someone holds it. The holder's death releases it. */
    Optional<Closeable> tryLock(String path) throws IOException;
}
