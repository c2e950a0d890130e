package io.taruca.iceberg;

import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.io.ByteBufferInputStream;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Iceberg's metadata files on Taruca's file systems, so that they are synced and have the table's permissions. Each is small. */
@SuppressWarnings("serial") // It never leaves the process.
final class LocationIO implements FileIO {
    private final FileSystems fileSystems;
    private final Location accessModel;

    LocationIO(FileSystems fileSystems, Location accessModel) {
        this.fileSystems = fileSystems;
        this.accessModel = accessModel;
    }

    private interface Call<T> {
        T on(Location file) throws IOException;
    }

    private <T> T call(String uri, Call<T> call) {
        try {
            return call.on(fileSystems.locateOnCluster(uri));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Location locate(CharSequence uri) {
        return call(uri.toString(), file -> file);
    }

    @Override
    public InputFile newInputFile(String uri) {
        return new MetadataFile(uri);
    }

    @Override
    public OutputFile newOutputFile(String uri) {
        return new MetadataFile(uri);
    }

    @Override
    public void deleteFile(String uri) {
        call(uri, file -> {
            file.delete();
            return file;
        });
    }

    @Override
    public Map<String, String> properties() {
        return Collections.emptyMap();
    }

    private final class MetadataFile implements InputFile, OutputFile {
        private final String uri;
        private byte[] content = {};

        MetadataFile(String uri) {
            this.uri = uri;
        }

        private byte[] content() {
            if (content.length == 0) {
                content = call(uri, file -> {
                    try (InputStream in = file.open()) {
                        return IOUtils.toByteArray(in);
                    }
                });
            }
            return content;
        }

        @Override
        public long getLength() {
            return content().length;
        }

        @Override
        public SeekableInputStream newStream() {
            return ByteBufferInputStream.wrap(ByteBuffer.wrap(content()));
        }

        @Override
        public String location() {
            return uri;
        }

        @Override
        public boolean exists() {
            return call(uri, Location::exists);
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public PositionOutputStream create() {
            return new PositionOutputStream() {
                private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                private boolean closed;

                @Override
                public long getPos() {
                    return bytes.size();
                }

                @Override
                public void write(int value) {
                    bytes.write(value);
                }

                @Override
                public void write(byte[] values, int start, int length) {
                    bytes.write(values, start, length);
                }

                @Override
                public void close() throws IOException {
                    if (!closed) {
                        closed = true;
                        Location file = locate(uri);
                        file.parent().makeFoldersLike(accessModel);
                        file.write(bytes.toByteArray());
                        file.takeAccessOf(accessModel);
                    }
                }
            };
        }
    }
}
