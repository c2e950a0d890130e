package io.taruca.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * A file system with real folders, atomic renames, locks and permissions: local disk or HDFS. The journal needs all four.
 * Each operation means the same on both, and one contract test holds them to it.
 */
public interface AtomicFileIO extends FileIO {

    /** Brings a file's content, or a folder's entries, onto the device. HDFS relies on its replicas instead. */
    default void sync(String path) throws IOException {}

    /** Creates a new file. Never creates its folder, which the journal's fence relies on. */
    @Override
    OutputStream create(String path) throws IOException;

    /** As {@link #create}, with the bytes on the device when it returns. */
    @Override
    void write(String path, byte[] content) throws IOException;

    /** Creates one folder, and never its parent. */
    void makeFolder(String path) throws IOException;

    /** Creates a folder and its missing parents. It may exist already. */
    void makeFolders(String path) throws IOException;

    /** Atomic. Fails if {@code to} exists or its parent does not. */
    void rename(String from, String to) throws IOException;

    /** Names the disk, NameNode or encryption zone of an existing folder's entries. No rename leads from one to another. */
    String volume(String folder) throws IOException;

    /** The names of the folder's encrypted entries, unless it is encrypted itself or missing. */
    default Set<String> zonesIn(String folder) throws IOException {
        return Collections.emptySet();
    }

    /** Atomically puts one file in the place of another, if there is one. */
    void replace(String from, String to) throws IOException;

    /** Returns whether it deleted the folder. It never deletes an entry that was made meanwhile. */
    boolean deleteIfEmpty(String folder) throws IOException;

    /** Who may use an existing file or folder. */
    Access access(String path) throws IOException;

    /** False if this user is no member of it. */
    boolean setGroup(String path, String group) throws IOException;

    /** Sets the permission bits, as chmod does. */
    void setBits(String path, int bits) throws IOException;

    /** Replaces the entries beyond owner, group and others. */
    default void setAcl(String path, Set<String> entries) throws IOException {}

    /** Takes the lock of an existing file, unless someone holds it. The holder's death releases it. */
    Optional<Closeable> tryLock(String path) throws IOException;
}
