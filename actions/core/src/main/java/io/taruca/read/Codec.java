package io.taruca.read;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.taruca.common.Texts;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.IOUtils;

/** How a text file is compressed, as the end of its name says. */
enum Codec {
    GZIP(".gz"),
    BZIP2(".bz2"),
    ZSTD(".zst"),
    SNAPPY(".snappy"),
    LZ4(".lz4"),
    DEFLATE(".deflate");

    final String extension;

    Codec(String extension) {
        this.extension = extension;
    }

    static Optional<Codec> of(String name) {
        for (Codec codec : values()) {
            if (Texts.lower(name).endsWith(codec.extension)) {
                return Optional.of(codec);
            }
        }
        return Optional.empty();
    }

    /** The name that the file has once it is decompressed. */
    static String plainName(String name) {
        return name.substring(
                0,
                name.length() - of(name).map(codec -> codec.extension.length()).orElse(0));
    }

    /** Reads every stream of several that were joined. */
    InputStream expand(BufferedInputStream in) throws IOException {
        switch (this) {
            case GZIP:
                return library(CompressorStreamFactory.GZIP, in);
            case BZIP2:
                return library(CompressorStreamFactory.BZIP2, in);
            case ZSTD:
                return library(CompressorStreamFactory.ZSTANDARD, in);
            case SNAPPY:
                return framed(in)
                        ? library(CompressorStreamFactory.SNAPPY_FRAMED, in)
                        : new HadoopBlocks(in, new SnappyDecompressor()::decompress);
            case LZ4:
                return framed(in)
                        ? library(CompressorStreamFactory.LZ4_FRAMED, in)
                        : new HadoopBlocks(in, new Lz4Decompressor()::decompress);
            default:
                return new ZlibStreams(in);
        }
    }

    /** Hadoop's form shares its extension with the codec's own, which has a signature. */
    private boolean framed(BufferedInputStream in) throws IOException {
        byte[] first = new byte[16];
        in.mark(first.length);
        IOUtils.read(in, first);
        in.reset();
        return FileKind.of(first).filter(kind -> kind.codec == this).isPresent();
    }

    static InputStream library(String name, InputStream in) throws IOException {
        try {
            return new CompressorStreamFactory(true).createCompressorInputStream(name, in);
        } catch (CompressorException e) {
            throw e.getCause() instanceof IOException ? (IOException) e.getCause() : new IOException(e);
        }
    }
}
