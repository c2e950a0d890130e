package io.taruca.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.airlift.compress.lz4.Lz4HadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.SnappyCodec;

/** Compressed files and archives, as other tools write them. */
public enum Packed {
    GZIP(".gz", CompressorStreamFactory.GZIP),
    BZIP2(".bz2", CompressorStreamFactory.BZIP2),
    ZSTD(".zst", CompressorStreamFactory.ZSTANDARD),
    DEFLATE(".deflate", CompressorStreamFactory.DEFLATE),
    FRAMED_SNAPPY(".snappy", CompressorStreamFactory.SNAPPY_FRAMED),
    FRAMED_LZ4(".lz4", CompressorStreamFactory.LZ4_FRAMED),
    HADOOP_SNAPPY(".snappy", ""),
    HADOOP_LZ4(".lz4", "");

    public final String extension;
    private final String library;

    Packed(String extension, String library) {
        this.extension = extension;
        this.library = library;
    }

    public byte[] of(Object content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = open(packed)) {
            out.write(bytes(content));
        } catch (CompressorException e) {
            throw new IOException(e);
        }
        return packed.toByteArray();
    }

    private OutputStream open(OutputStream out) throws IOException, CompressorException {
        if (this == HADOOP_SNAPPY) {
            // So small a buffer gives blocks of several chunks.
            Configuration hadoop = new Configuration(false);
            hadoop.setInt("io.compression.codec.snappy.buffersize", 256);
            SnappyCodec codec = new SnappyCodec();
            codec.setConf(hadoop);
            return codec.createOutputStream(out, codec.createCompressor());
        }
        return this == HADOOP_LZ4
                ? new Lz4HadoopStreams().createOutputStream(out)
                : new CompressorStreamFactory().createCompressorOutputStream(library, out);
    }

    /** Each name is followed by its content, as text or bytes. */
    public static byte[] zip(Object... entries) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            for (int i = 0; i < entries.length; i += 2) {
                zip.putNextEntry(new ZipEntry((String) entries[i]));
                zip.write(bytes(entries[i + 1]));
            }
        }
        return packed.toByteArray();
    }

    public static Path write(Path file, Object... parts) throws IOException {
        Files.createDirectories(file.getParent());
        try (OutputStream out = Files.newOutputStream(file)) {
            for (Object part : parts) {
                out.write(bytes(part));
            }
        }
        return file;
    }

    private static byte[] bytes(Object content) {
        return content instanceof byte[] bytes ? bytes : content.toString().getBytes(UTF_8);
    }
}
