package io.taruca.fileformat;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Expands one Parquet page into an array of its own, on any thread and without Hadoop's native codecs. */
final class PageExpansion {
    private final byte[] stored;
    private final int start;
    private final int length;
    private final byte[] page;

    private PageExpansion(byte[] stored, int start, int length, int size) {
        this.stored = stored;
        this.start = start;
        this.length = length;
        this.page = new byte[size];
    }

    static ByteBuffer of(CompressionCodec codec, byte[] stored, int start, int length, int size) throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return ByteBuffer.wrap(stored, start, length);
        }
        PageExpansion expansion = new PageExpansion(stored, start, length, size);
        if (size > 0 && !expansion.fills(codec)) {
            throw new IOException("a page has another size than its header says");
        }
        return ByteBuffer.wrap(expansion.page);
    }

    private boolean fills(CompressionCodec codec) throws IOException {
        switch (codec) {
            case SNAPPY:
                // The native code trusts the array to be long enough.
                return Snappy.uncompressedLength(stored, start, length) == page.length
                        && Snappy.uncompress(stored, start, length, page, 0) == page.length;
            case ZSTD:
                return Zstd.decompressByteArray(page, 0, page.length, stored, start, length) == page.length;
            case GZIP:
                return fillsFrom(new GZIPInputStream(new ByteArrayInputStream(stored, start, length), 8192));
            case BROTLI:
                return fillsFrom(new BrotliInputStream(new ByteArrayInputStream(stored, start, length)));
            case LZO:
                return fillsFromBlocks(new LzoDecompressor());
            default:
                // Arrow once wrote a bare block under the name that Hadoop's blocks have.
                return (codec == CompressionCodec.LZ4 && fillsFromBlocks(new Lz4Decompressor()))
                        || new Lz4Decompressor().decompress(stored, start, length, page, 0, page.length) == page.length;
        }
    }

    private boolean fillsFrom(InputStream expanded) throws IOException {
        try (InputStream in = expanded) {
            return IOUtils.read(in, page) == page.length && in.read() < 0;
        }
    }

    /** Hadoop's blocks: each has its expanded size, and then parts that each have their stored size. */
    private boolean fillsFromBlocks(Decompressor codec) {
        ByteBuffer in = ByteBuffer.wrap(stored, start, length);
        int filled = 0;
        long blockEnd = 0;
        while (filled < page.length && in.remaining() >= 2 * Integer.BYTES - (filled < blockEnd ? Integer.BYTES : 0)) {
            blockEnd = filled < blockEnd ? blockEnd : filled + Integer.toUnsignedLong(in.getInt());
            int part = in.getInt();
            if (blockEnd > page.length || part < 0 || part > in.remaining()) {
                return false;
            }
            try {
                filled += codec.decompress(stored, in.position(), part, page, filled, (int) blockEnd - filled);
            } catch (MalformedInputException e) {
                return false;
            }
            in.position(in.position() + part);
        }
        return filled == page.length;
    }
}
