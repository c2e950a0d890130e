package io.taruca.io;

import static java.util.stream.Collectors.toSet;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.EncryptionZone;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/** Any Hadoop file system for reading; HDFS for tables. {@link FileContext} has the strict renames and creates. */
final class HadoopFileIO extends HadoopFiles implements AtomicFileIO {
    private final Configuration hadoop;
    private @Nullable FileContext strict;

    HadoopFileIO(String prefix, Configuration hadoop) throws IOException {
        super(prefix, hadoop);
        this.hadoop = hadoop;
    }

    private synchronized FileContext strict() throws IOException {
        if (strict == null) {
            strict = FileContext.getFileContext(files.getUri(), hadoop);
        }
        return strict;
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return create(new Path(path), EnumSet.of(CreateFlag.CREATE));
    }

    private OutputStream create(Path path, EnumSet<CreateFlag> flags) throws IOException {
        return strict().create(path, flags, Options.CreateOpts.repFac(files.getDefaultReplication(path)));
    }

    /** Never erasure-coded: that saves no room in a small file, and such a file cannot be locked. */
    @Override
    public void write(String path, byte[] content) throws IOException {
        try (OutputStream out = create(new Path(path), EnumSet.of(CreateFlag.CREATE, CreateFlag.SHOULD_REPLICATE))) {
            out.write(content);
        }
    }

    @Override
    public void makeFolder(String path) throws IOException {
        strict().mkdir(new Path(path), FsPermission.getDirDefault(), false);
    }

    @Override
    public void makeFolders(String path) throws IOException {
        try {
            strict().mkdir(new Path(path), FsPermission.getDirDefault(), true);
        } catch (AccessControlException e) {
            // A viewfs refuses to make a mount point, although it is there.
            if (!info(path).filter(FileInfo::folder).isPresent()) {
                throw e;
            }
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        strict().rename(new Path(from), new Path(to), Options.Rename.NONE);
    }

    @Override
    public String volume(String folder) throws IOException {
        Path mounted = files.resolvePath(files.makeQualified(new Path(folder)));
        FileSystem own = mounted.getFileSystem(hadoop);
        EncryptionZone zone = own instanceof DistributedFileSystem
                        && own.getFileStatus(mounted).isEncrypted()
                ? ((DistributedFileSystem) own).getEZForPath(mounted)
                : null;
        return zone == null ? own.getUri().toString() : "the encryption zone " + own.getUri() + zone.getPath();
    }

    @Override
    public Set<String> zonesIn(String folder) throws IOException {
        try {
            Set<String> encrypted = Arrays.stream(files.listStatus(new Path(folder)))
                    .filter(FileStatus::isEncrypted)
                    .map(entry -> entry.getPath().getName())
                    .collect(toSet());
            return encrypted.isEmpty() || files.getFileStatus(new Path(folder)).isEncrypted()
                    ? Collections.emptySet()
                    : encrypted;
        } catch (FileNotFoundException e) {
            return Collections.emptySet();
        }
    }

    @Override
    public void replace(String from, String to) throws IOException {
        strict().rename(new Path(from), new Path(to), Options.Rename.OVERWRITE);
    }

    @Override
    public boolean deleteIfEmpty(String folder) throws IOException {
        try {
            return info(folder).filter(FileInfo::folder).isPresent() && files.delete(new Path(folder), false);
        } catch (PathIsNotEmptyDirectoryException e) {
            return false;
        }
    }

    @Override
    public Access access(String path) throws IOException {
        FileStatus status = files.getFileStatus(new Path(path));
        ImmutableAccess.Builder access = ImmutableAccess.builder()
                .folder(status.isDirectory())
                .group(status.getGroup())
                .bits(status.getPermission().toShort());
        if (status.hasAcl()) {
            files.getAclStatus(new Path(path)).getEntries().forEach(entry -> access.addAcl(entry.toStringStable()));
        }
        return access.build();
    }

    @Override
    public boolean setGroup(String path, String group) throws IOException {
        try {
            files.setOwner(new Path(path), null, group);
            return true;
        } catch (AccessControlException notAMember) {
            return false;
        }
    }

    @Override
    public void setBits(String path, int bits) throws IOException {
        files.setPermission(new Path(path), new FsPermission((short) bits));
    }

    @Override
    public void setAcl(String path, Set<String> entries) throws IOException {
        files.removeAcl(new Path(path));
        if (!entries.isEmpty()) {
            files.modifyAclEntries(new Path(path), AclEntry.parseAclSpec(String.join(",", entries), true));
        }
    }

    /** Holds the file's write lease. HDFS hands it to a contender about a minute after its holder's death. */
    @Override
    public Optional<Closeable> tryLock(String path) throws IOException {
        try {
            return Optional.of(files.append(new Path(path)));
        } catch (RemoteException e) {
            if (isLeased(e)) {
                return Optional.empty();
            }
            if (e.getClassName().endsWith(".UnsupportedOperationException")
                    && files.getFileStatus(new Path(path)).isErasureCoded()) {
                return tryLock(standInFor(path));
            }
            throw e;
        }
    }

    private static boolean isLeased(RemoteException e) {
        return e.getClassName().endsWith(".AlreadyBeingCreatedException")
                || e.getClassName().endsWith(".RecoveryInProgressException");
    }

    /**
     * For a lock file that is erasure-coded, as distcp or an earlier release leaves one. It is not replaced, since two
     * processes that both did so would each hold a file of their own.
     */
    private String standInFor(String lock) throws IOException {
        Location standIn = new Location(this, lock + "-replicated");
        if (!standIn.exists()) {
            try {
                standIn.writeText("");
                standIn.takeAccessOf(standIn.parent());
            } catch (IOException e) {
                if (!standIn.exists()) {
                    throw e;
                }
            }
        }
        return standIn.path();
    }
}
