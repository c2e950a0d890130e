package io.taruca.fileformat;

import io.taruca.io.Location;
import java.io.BufferedInputStream;
import java.io.IOException;
import org.apache.commons.io.input.ClosedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A file as Parquet's library reads it, without the half second that Hadoop takes to start on a local disk. */
final class ParquetInput implements InputFile {
    private final Location file;
    private final long size;

    private ParquetInput(Location file, long size) {
        this.file = file;
        this.size = size;
    }

    static ParquetFileReader open(Location file, long size) throws IOException {
        return ParquetFileReader.open(
                new ParquetInput(file, size),
                ParquetReadOptions.builder()
                        .usePageChecksumVerification(true)
                        .withCodecFactory(new PageCodecs())
                        .build());
    }

    @Override
    public long getLength() {
        return size;
    }

    @Override
    public SeekableInputStream newStream() {
        Reopening stream = new Reopening();
        return new DelegatingSeekableInputStream(stream) {
            @Override
            public long getPos() {
                return stream.position;
            }

            @Override
            public void seek(long position) throws IOException {
                stream.seek(position);
            }
        };
    }

    @Override
    public String toString() {
        return file.name();
    }

    private final class Reopening extends ProxyInputStream {
        long position = -1;

        Reopening() {
            super(ClosedInputStream.INSTANCE);
        }

        void seek(long wanted) throws IOException {
            if (wanted != position) {
                in.close();
                in = new BufferedInputStream(file.open(wanted));
                position = wanted;
            }
        }

        @Override
        protected void afterRead(int count) {
            position += Math.max(0, count);
        }
    }
}
