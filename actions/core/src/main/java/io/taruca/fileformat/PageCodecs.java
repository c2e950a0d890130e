package io.taruca.fileformat;

import io.taruca.common.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Compresses Parquet's pages, and expands each into an array of its own on any thread. Snappy is called directly, as
 * Parquet's streams around it copy every page several times.
 */
@SuppressWarnings("deprecation") // The writer of pages takes no other compressor than CodecFactory's.
final class PageCodecs implements CompressionCodecFactory {
    private static final Configuration NO_SETTINGS = new Configuration(false);

    private final CodecFactory library = new CodecFactory(NO_SETTINGS, 0);
    private final SnappyPages snappy = new SnappyPages();

    @Override
    public CodecFactory.BytesCompressor getCompressor(CompressionCodecName codec) {
        return codec == CompressionCodecName.SNAPPY ? snappy : library.getCompressor(codec);
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput page, int size) throws IOException {
                if (codec == CompressionCodecName.UNCOMPRESSED) {
                    return page;
                }
                return BytesInput.from(
                        codec == CompressionCodecName.SNAPPY
                                ? expandSnappy(page.toByteBuffer(), size)
                                : expand(codec, page, size));
            }

            @Override
            public void decompress(ByteBuffer input, int compressedSize, ByteBuffer output, int size) {
                throw new UnsupportedOperationException("pages are read into arrays");
            }

            @Override
            public void release() {}
        };
    }

    private static byte[] expandSnappy(ByteBuffer page, int size) throws IOException {
        if (size == 0) {
            return new byte[0];
        }
        int start = page.arrayOffset() + page.position();
        // The native code trusts the array to be long enough.
        if (Snappy.uncompressedLength(page.array(), start, page.remaining()) != size) {
            throw new IOException("a page has another size than its header says");
        }
        byte[] expanded = new byte[size];
        Snappy.uncompress(page.array(), start, page.remaining(), expanded, 0);
        return expanded;
    }

    private static byte[] expand(CompressionCodecName codec, BytesInput page, int size) throws IOException {
        CodecFactory own = new CodecFactory(NO_SETTINGS, 0);
        try {
            return own.getDecompressor(codec).decompress(page, size).toByteArray();
        } finally {
            own.release();
        }
    }

    @Override
    public void release() {
        library.release();
    }

    private static final class SnappyPages extends CodecFactory.BytesCompressor {
        private final Bytes plain = new Bytes(0);
        private byte[] compressed = {};

        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            plain.clear();
            page.writeAllTo(plain.asStream());
            int most = Snappy.maxCompressedLength(plain.size());
            compressed = compressed.length < most ? new byte[Math.max(most, compressed.length * 2)] : compressed;
            return BytesInput.from(compressed, 0, Snappy.compress(plain.array(), 0, plain.size(), compressed, 0));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.SNAPPY;
        }

        @Override
        public void release() {}
    }
}
