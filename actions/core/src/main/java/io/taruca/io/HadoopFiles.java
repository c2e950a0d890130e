package io.taruca.io;

import static java.util.stream.Collectors.toList;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What every Hadoop file system does alike. */
abstract class HadoopFiles implements FileIO {
    private final String prefix;
    final FileSystem files;

    HadoopFiles(String prefix, Configuration hadoop) throws IOException {
        this.prefix = prefix;
        this.files = FileSystem.get(URI.create(prefix + "/"), hadoop);
    }

    @Override
    public String uriPrefix() {
        return prefix;
    }

    @Override
    public Optional<FileInfo> info(String path) throws IOException {
        try {
            return Optional.of(describe(files.getFileStatus(new Path(path))));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    FileInfo describe(FileStatus status) {
        return ImmutableFileInfo.of(
                status.getPath().getName(), status.isDirectory(), status.getLen(), status.getModificationTime());
    }

    @Override
    public List<FileInfo> list(String path) throws IOException {
        try {
            Path folder = files.makeQualified(new Path(path));
            // Listing a file yields the file itself.
            return Arrays.stream(files.listStatus(folder))
                    .filter(status -> status.getPath().depth() > folder.depth())
                    .map(this::describe)
                    .collect(toList());
        } catch (FileNotFoundException e) {
            return Collections.emptyList();
        }
    }

    @Override
    public String identity(String path) {
        return Objects.toString(files.getCanonicalServiceName(), prefix) + path;
    }

    @Override
    public InputStream open(String path, long offset) throws IOException {
        FSDataInputStream in = files.open(new Path(path));
        if (offset > 0) {
            in.seek(offset);
        }
        return in;
    }

    @Override
    public void delete(String path) throws IOException {
        files.delete(new Path(path), true);
    }
}
