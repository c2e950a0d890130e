package io.taruca.fileformat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.lz4.Lz4Codec;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lzo.LzoCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;

/** The codecs that Parquet's writer here lacks. */
class PageExpansionTest {
    /** Longer than one of Hadoop's blocks. */
    private static final byte[] PAGE = "a page of values, ".repeat(40_000).getBytes(UTF_8);

    private static void assertExpands(CompressionCodec codec, byte[] stored, byte[] page) throws IOException {
        assertThat(PageExpansion.of(codec, stored, 0, stored.length, page.length)
                        .array())
                .isEqualTo(page);
        assertThatThrownBy(() -> PageExpansion.of(codec, stored, 0, stored.length, page.length + 1))
                .isInstanceOf(Exception.class);
    }

    private static byte[] inBlocks(org.apache.hadoop.io.compress.CompressionCodec codec) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = codec.createOutputStream(stored)) {
            out.write(PAGE);
        }
        return stored.toByteArray();
    }

    @Test
    void hadoopsBlocksAreExpanded() throws IOException {
        assertExpands(CompressionCodec.LZ4, inBlocks(new Lz4Codec()), PAGE);
        assertExpands(CompressionCodec.LZO, inBlocks(new LzoCodec()), PAGE);
    }

    @Test
    void aBareBlockUnderHadoopsNameIsExpanded() throws IOException {
        byte[] stored = new byte[2 * PAGE.length];
        int length = new Lz4Compressor().compress(PAGE, 0, PAGE.length, stored, 0, stored.length);

        assertExpands(CompressionCodec.LZ4, Arrays.copyOf(stored, length), PAGE);
    }

    @Test
    void brotliIsExpanded() throws IOException {
        assertExpands(CompressionCodec.BROTLI, HexFormat.of().parseHex("0b028068656c6c6f03"), "hello".getBytes(UTF_8));
    }
}
