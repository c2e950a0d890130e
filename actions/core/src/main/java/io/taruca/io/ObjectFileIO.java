package io.taruca.io;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** A bucket of S3, through S3A. It has no folders, renames or locks, and an object appears whole or not at all. */
final class ObjectFileIO extends HadoopFiles {
    private static final String S3A = "org.apache.hadoop.fs.s3a.S3AFileSystem";

    private ObjectFileIO(String prefix, Configuration hadoop) throws IOException {
        super(prefix, hadoop);
    }

    static ObjectFileIO open(String prefix, Configuration hadoop) throws IOException {
        try {
            return new ObjectFileIO(prefix, hadoop);
        } catch (RuntimeException | NoClassDefFoundError e) {
            if (ExceptionUtils.indexOfType(e, ClassNotFoundException.class) < 0) {
                throw e;
            }
            throw new TarucaException(
                    ErrorCode.LOCATION_UNSUPPORTED,
                    prefix + " needs hadoop-aws and its SDK, and this class path lacks "
                            + ExceptionUtils.getRootCause(e).getMessage() + ".",
                    "A launcher takes them from the cluster's own Hadoop. Add its share/hadoop/tools/lib/*aws*.jar to yarn.application.classpath.",
                    e);
        }
    }

    /** For what the site has left as Hadoop ships it. */
    static void setDefaults(Configuration hadoop) {
        hadoop.setIfUnset("fs.s3.impl", S3A);
        hadoop.setIfUnset("fs.s3a.directory.marker.retention", "keep");
        // S3A repeats what the SDK has repeated already, so with 20 and 7 a dead server would take a quarter of an
        // hour.
        replaceDefault(hadoop, "fs.s3a.attempts.maximum", "4");
        replaceDefault(hadoop, "fs.s3a.retry.limit", "3");
        replaceDefault(hadoop, "fs.s3a.retry.throttle.limit", "6");
        // Hadoop's own folder has the same name for all users of a launcher's machine.
        replaceDefault(hadoop, "fs.s3a.buffer.dir", System.getProperty("java.io.tmpdir"));
    }

    private static void replaceDefault(Configuration hadoop, String key, String value) {
        String[] sources = hadoop.getPropertySources(key);
        if (sources == null || sources[0].equals("core-default.xml")) {
            hadoop.set(key, value);
        }
    }

    /** A listing may give milliseconds, where an object's own header has only seconds. */
    @Override
    FileInfo describe(FileStatus status) {
        return ImmutableFileInfo.copyOf(super.describe(status))
                .withModifiedMillis(status.getModificationTime() / 1000 * 1000);
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return files.create(new Path(path), false);
    }

    @Override
    public void write(String path, byte[] content) throws IOException {
        try (OutputStream out = files.create(new Path(path), true)) {
            out.write(content);
        }
    }

    /** Every object beneath a folder, by its path from there. It takes one request for a thousand, however they are nested. */
    Map<String, FileInfo> beneath(String folder) throws IOException {
        Map<String, FileInfo> found = new HashMap<>();
        try {
            for (RemoteIterator<LocatedFileStatus> all = files.listFiles(new Path(folder), true); all.hasNext(); ) {
                FileStatus object = all.next();
                found.put(object.getPath().toUri().getPath().substring(folder.length()), describe(object));
            }
        } catch (FileNotFoundException e) {
            found.clear();
        }
        return found;
    }
}
