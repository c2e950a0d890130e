package io.taruca.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Parallel;
import io.taruca.common.TarucaException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.commons.io.IOUtils;

/** A file or folder on a {@link FileIO}. Names are plain text: nothing in them is decoded or expanded. */
public final class Location {
    private static final long LOCK_POLL_MILLIS = 40;
    private static final int OWNER_ONLY = 0700;

    /** A file system commits waiting syncs together. */
    private static final int SYNCS_AT_ONCE = 16;

    private final FileIO fileIO;
    private final String path;

    public Location(FileIO fileIO, String path) {
        this.fileIO = fileIO;
        this.path = path;
    }

    private AtomicFileIO atomic() {
        if (!(fileIO instanceof AtomicFileIO)) {
            throw unfitForTables(uri());
        }
        return (AtomicFileIO) fileIO;
    }

    public static TarucaException unfitForTables(String uri) {
        return new TarucaException(
                ErrorCode.LOCATION_UNSUPPORTED,
                uri + " lacks the atomic renames and the locks that a load needs.",
                "Put the table on HDFS or on local disk. Only an Iceberg table may lie on S3.");
    }

    public Location child(String relative) {
        return relative.isEmpty() ? this : new Location(fileIO, (path.equals("/") ? "" : path) + "/" + relative);
    }

    /** This path with text added to its end, which need not begin with a slash. */
    public Location plus(String suffix) {
        return new Location(fileIO, path + suffix);
    }

    public Location parent() {
        return new Location(fileIO, path.substring(0, Math.max(1, path.lastIndexOf('/'))));
    }

    public Location root() {
        return new Location(fileIO, "/");
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public String path() {
        return path;
    }

    /** The form that Hadoop, Hive and Spark take. */
    public String uri() {
        return fileIO.uriPrefix() + path;
    }

    public boolean local() {
        return fileIO.uriPrefix().equals("file:");
    }

    /** There, folders and permissions need no making, and nothing can be renamed or locked. */
    public boolean objectStore() {
        return fileIO instanceof ObjectFileIO;
    }

    public Optional<FileInfo> info() throws IOException {
        return fileIO.info(path);
    }

    public boolean exists() throws IOException {
        return info().isPresent();
    }

    /** See {@link FileIO#identity}. */
    public String identity() throws IOException {
        return fileIO.identity(path);
    }

    public boolean isLink() {
        return fileIO.isLink(path);
    }

    /** Makes {@code paths} of this folder, and the folders that lead to them, outlast a power cut. Any may be missing. */
    public void sync(Collection<String> paths) throws IOException {
        Set<String> all = new TreeSet<>();
        for (String relative : local() ? paths : Collections.<String>emptyList()) {
            for (int end = relative.length(); end > 0; end = relative.lastIndexOf('/', end - 1)) {
                all.add(relative.substring(0, end));
            }
            all.add("");
        }
        Parallel.forEach(new ArrayList<>(all), SYNCS_AT_ONCE, relative -> {
            try {
                atomic().sync(child(relative).path);
            } catch (NoSuchFileException | AccessDeniedException e) {
                // It has been moved, or it is a folder above the table's that this user may only pass through.
            }
        });
    }

    public List<FileInfo> list() throws IOException {
        List<FileInfo> entries = new ArrayList<>(fileIO.list(path));
        entries.sort(Comparator.comparing(FileInfo::name));
        return entries;
    }

    /** The entries that Hive and Spark would see. */
    public List<FileInfo> listVisible() throws IOException {
        return list().stream().filter(entry -> !entry.hidden()).collect(toList());
    }

    /** The size of each visible file at or beneath this, by the text that {@link #plus} needs to reach it. */
    public SortedMap<String, Long> fileSizes() throws IOException {
        SortedMap<String, Long> sizes = new TreeMap<>();
        if (objectStore()) {
            objects().forEach((suffix, object) -> {
                if (!suffix.contains("/_") && !suffix.contains("/.")) {
                    sizes.put(suffix, object.size());
                }
            });
            return sizes;
        }
        Optional<FileInfo> self = info();
        if (self.isPresent()) {
            collectSizes("", self.get(), sizes);
        }
        return sizes;
    }

    /** On an object store, all that lies at or beneath this, hidden or not, by the text that {@link #plus} needs to reach it. */
    public Map<String, FileInfo> objects() throws IOException {
        return ((ObjectFileIO) fileIO).beneath(path);
    }

    private void collectSizes(String suffix, FileInfo info, Map<String, Long> sizes) throws IOException {
        if (!info.folder()) {
            sizes.put(suffix, info.size());
            return;
        }
        for (FileInfo entry : plus(suffix).listVisible()) {
            collectSizes(suffix + "/" + entry.name(), entry, sizes);
        }
    }

    public InputStream open() throws IOException {
        return open(0);
    }

    public InputStream open(long offset) throws IOException {
        return fileIO.open(path, offset);
    }

    public String readText() throws IOException {
        try (InputStream in = open()) {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(IOUtils.toByteArray(in)))
                    .toString();
        }
    }

    public OutputStream create() throws IOException {
        return fileIO.create(path);
    }

    public void writeText(String text) throws IOException {
        write(text.getBytes(UTF_8));
    }

    public void write(byte[] content) throws IOException {
        fileIO.write(path, content);
    }

    /** Readers see the old text or the new, whole. Missing folders are made. */
    public void replaceText(String text) throws IOException {
        if (objectStore()) {
            writeText(text);
            return;
        }
        Location draft = parent().makeFolders().child("." + UUID.randomUUID());
        draft.writeText(text);
        draft.replace(this);
    }

    public void copyTo(Location target) throws IOException {
        try (InputStream in = open();
                OutputStream out = target.create()) {
            IOUtils.copy(in, out, 1 << 16);
        }
    }

    public Location makeFolder() throws IOException {
        if (!objectStore()) {
            atomic().makeFolder(path);
        }
        return this;
    }

    public Location makeFolders() throws IOException {
        if (!objectStore()) {
            atomic().makeFolders(path);
        }
        return this;
    }

    /** Creates this folder and its missing parents, each with the group and permissions of {@code model}. */
    public Location makeFoldersLike(Location model) throws IOException {
        if (!objectStore() && !exists()) {
            parent().makeFoldersLike(model);
            makeFolders().takeAccessOf(model);
        }
        return this;
    }

    /** Takes the group and permissions of a folder that it is in. A file gets no execute bits. */
    public void takeAccessOf(Location model) throws IOException {
        if (objectStore()) {
            return;
        }
        Access actual = atomic().access(path);
        Access wanted = atomic().access(model.path);
        int bits = joinGroup(wanted, actual);
        // HDFS itself passes on default ACLs, whose mask a chmod would change.
        if (actual.acl().isEmpty() && actual.bits() != bits) {
            atomic().setBits(path, bits);
        }
    }

    /** For a folder beside {@code model}. If it lets in anyone whom the model keeps out, it takes the model's access. */
    public void narrowAccessTo(Location model) throws IOException {
        Access actual = atomic().access(path);
        Access wanted = atomic().access(model.path);
        if (actual.widerThan(wanted)) {
            if (!actual.acl().equals(wanted.acl())) {
                atomic().setAcl(path, wanted.acl());
            }
            atomic().setBits(path, joinGroup(wanted, actual));
        }
    }

    /** Returns the bits that it may have. One group's rights must not pass to another. */
    private int joinGroup(Access wanted, Access actual) throws IOException {
        boolean joined = actual.group().equals(wanted.group()) || atomic().setGroup(path, wanted.group());
        return wanted.bitsFor(actual) & (joined ? ~0 : ~Access.GROUP_BITS);
    }

    /** Closes a folder to all but its owner. */
    public void makePrivate() throws IOException {
        atomic().setBits(path, OWNER_ONLY);
    }

    public void renameTo(Location target) throws IOException {
        atomic().rename(path, target.path);
    }

    /** This, or else the nearest folder above it that exists. */
    public Location nearestExisting() throws IOException {
        return exists() || path.equals("/") ? this : parent().nearestExisting();
    }

    /** See {@link AtomicFileIO#volume}. This folder need not exist yet. */
    public String volume() throws IOException {
        return atomic().volume(nearestExisting().path);
    }

    /** See {@link AtomicFileIO#zonesIn}. */
    public Set<String> zones() throws IOException {
        return atomic().zonesIn(path);
    }

    public void replace(Location target) throws IOException {
        atomic().replace(path, target.path);
    }

    public void delete() throws IOException {
        fileIO.delete(path);
    }

    public boolean deleteIfEmpty() throws IOException {
        return !objectStore() && atomic().deleteIfEmpty(path);
    }

    /** Waits for this file's lock, and says so if that takes a while. */
    public Closeable lock(Duration limit, Log log) throws IOException {
        long start = System.nanoTime();
        boolean told = false;
        while (true) {
            Optional<Closeable> lock = atomic().tryLock(path);
            if (lock.isPresent()) {
                return lock.get();
            }
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(limit) > 0) {
                throw new TarucaException(
                        ErrorCode.LOCK_TIMEOUT,
                        "another process has held " + this + " for over " + limit + ".",
                        "Run the step again when that load has ended, or raise lockTimeout. Do not delete the lock.");
            }
            if (!told && waited.toMillis() > 2000) {
                log.info("Waiting for another process to release " + this);
                told = true;
            }
            try {
                Thread.sleep(told ? LOCK_POLL_MILLIS * 10 : LOCK_POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for " + this);
            }
        }
    }

    @Override
    public String toString() {
        return local() ? path : uri();
    }
}
