package io.taruca.io;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The local file system through NIO: Hadoop's own forks a process per file, and may copy when asked to rename. */
public class LocalFileIO implements AtomicFileIO {
    private static final int PERMISSION_BITS = 07777;

    /** Closing any channel on a file drops the process's lock on it, so threads must not even open a held one. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    @Override
    public String uriPrefix() {
        return "file:";
    }

    @Override
    public Optional<FileInfo> info(String path) throws IOException {
        return info(Paths.get(path));
    }

    private static Optional<FileInfo> info(Path path) throws IOException {
        try {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
            return Optional.of(ImmutableFileInfo.of(
                            String.valueOf(path.getFileName()),
                            found.isDirectory(),
                            found.size(),
                            found.lastModifiedTime().toMillis())
                    .withOddity(found.isOther() ? "a pipe, socket or device" : null));
        } catch (FileSystemException e) {
            if (Files.isSymbolicLink(path) && !(e instanceof AccessDeniedException)) {
                return Optional.of(ImmutableFileInfo.of(String.valueOf(path.getFileName()), false, 0, 0)
                        .withOddity("a link to nothing"));
            }
            if (e instanceof NoSuchFileException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public List<FileInfo> list(String path) throws IOException {
        List<FileInfo> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(Paths.get(path))) {
            for (Path child : children) {
                info(child).ifPresent(entries::add);
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            entries.clear();
        }
        return entries;
    }

    @Override
    public String identity(String path) throws IOException {
        BasicFileAttributes found = Files.readAttributes(Paths.get(path), BasicFileAttributes.class);
        // Some network file systems give several files one inode number.
        return found.fileKey() + (found.isDirectory() ? "" : " " + found.size() + " " + found.lastModifiedTime());
    }

    @Override
    public boolean isLink(String path) {
        return Files.isSymbolicLink(Paths.get(path));
    }

    @Override
    public void sync(String path) throws IOException {
        try (FileChannel channel = FileChannel.open(Paths.get(path))) {
            channel.force(true);
        }
    }

    @Override
    public InputStream open(String path, long offset) throws IOException {
        return Channels.newInputStream(FileChannel.open(Paths.get(path)).position(offset));
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return Files.newOutputStream(Paths.get(path), StandardOpenOption.CREATE_NEW);
    }

    @Override
    public void write(String path, byte[] content) throws IOException {
        try (OutputStream out =
                Files.newOutputStream(Paths.get(path), StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC)) {
            try {
                out.write(content);
            } catch (IOException e) {
                throw new IOException("cannot write " + path + ": " + e.getMessage());
            }
        }
    }

    @Override
    public void makeFolder(String path) throws IOException {
        Files.createDirectory(Paths.get(path));
    }

    @Override
    public void makeFolders(String path) throws IOException {
        if (!Files.isDirectory(Paths.get(path))) {
            Files.createDirectories(Paths.get(path));
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        if (Files.exists(Paths.get(to), LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(to, null, "it exists already");
        }
        Files.move(Paths.get(from), Paths.get(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public String volume(String folder) throws IOException {
        return "the device " + Files.getAttribute(Paths.get(folder), "unix:dev");
    }

    @Override
    public void replace(String from, String to) throws IOException {
        Files.move(Paths.get(from), Paths.get(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String path) throws IOException {
        deleteTree(Paths.get(path));
    }

    private static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    deleteTree(child);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    @Override
    public boolean deleteIfEmpty(String folder) throws IOException {
        try {
            return Files.isDirectory(Paths.get(folder), LinkOption.NOFOLLOW_LINKS)
                    && Files.deleteIfExists(Paths.get(folder));
        } catch (DirectoryNotEmptyException e) {
            return false;
        }
    }

    @Override
    public Access access(String path) throws IOException {
        Map<String, Object> found = Files.readAttributes(Paths.get(path), "unix:isDirectory,gid,mode");
        return ImmutableAccess.builder()
                .folder(Boolean.TRUE.equals(found.get("isDirectory")))
                .group(String.valueOf(found.get("gid")))
                .bits((Integer) requireNonNull(found.get("mode")) & PERMISSION_BITS)
                .build();
    }

    @Override
    public boolean setGroup(String path, String group) throws IOException {
        try {
            Files.setAttribute(Paths.get(path), "unix:gid", Integer.valueOf(group));
            return true;
        } catch (FileSystemException notAMember) {
            return false;
        }
    }

    @Override
    public void setBits(String path, int bits) throws IOException {
        Files.setAttribute(Paths.get(path), "unix:mode", bits);
    }

    @Override
    public Optional<Closeable> tryLock(String path) throws IOException {
        Path file = Paths.get(path).toRealPath();
        if (!LOCKED.add(file)) {
            return Optional.empty();
        }
        boolean locked = false;
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
            try {
                locked = channel.tryLock() != null;
            } finally {
                if (!locked) {
                    channel.close();
                }
            }
            Closeable release = () -> {
                channel.close();
                LOCKED.remove(file);
            };
            return locked ? Optional.of(release) : Optional.empty();
        } finally {
            if (!locked) {
                LOCKED.remove(file);
            }
        }
    }
}
