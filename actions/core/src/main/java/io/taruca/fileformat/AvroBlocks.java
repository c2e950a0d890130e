package io.taruca.fileformat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.taruca.common.Bytes;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.tukaani.xz.XZInputStream;
import org.xerial.snappy.Snappy;

/**
 * The header and blocks of an Avro file. The library's reader takes an empty or cut-off block for the end of the file,
 * and refuses a header for flaws in its schema that do not bear on the data.
 */
final class AvroBlocks {
    final Map<String, String> metadata = new HashMap<>();
    private final BinaryDecoder in;
    private final long fileSize;
    private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    private final String codec;

    AvroBlocks(InputStream stream, long fileSize) throws IOException {
        this.fileSize = fileSize;
        in = DecoderFactory.get().binaryDecoder(stream, null);
        if (!Arrays.equals(fixed(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw new InvalidAvroMagicException("it does not begin as an Avro file does");
        }
        for (long entries = in.readMapStart(); entries > 0; entries = in.mapNext()) {
            for (long i = 0; i < entries; i++) {
                metadata.put(new String(fixed(in.readLong()), UTF_8), new String(fixed(in.readLong()), UTF_8));
            }
        }
        in.readFixed(marker);
        codec = metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
    }

    private byte[] fixed(long length) throws IOException {
        if (length < 0 || length > Math.min(fileSize, Integer.MAX_VALUE - Long.BYTES)) {
            throw new EOFException();
        }
        byte[] bytes = new byte[(int) length];
        in.readFixed(bytes);
        return bytes;
    }

    boolean ended() throws IOException {
        return in.isEnd();
    }

    /** Adds the next block's records to {@code records}, and returns how many they are. */
    long next(Bytes records) throws IOException {
        long rows = in.readLong();
        byte[] block = fixed(in.readLong());
        if (rows < 0 || !Arrays.equals(fixed(marker.length), marker)) {
            throw new IOException("a block does not end with the file's marker");
        }
        if (block.length > 0) {
            expand(block, records);
        }
        return rows;
    }

    private void expand(byte[] block, Bytes to) throws IOException {
        InputStream stored = new ByteArrayInputStream(block);
        switch (codec) {
            case DataFileConstants.NULL_CODEC:
                to.room(block.length).put(block);
                break;
            case DataFileConstants.SNAPPY_CODEC:
                expandSnappy(block, to);
                break;
            case DataFileConstants.DEFLATE_CODEC:
                Inflater bare = new Inflater(true);
                try {
                    copy(new InflaterInputStream(stored, bare, block.length), to);
                } finally {
                    bare.end();
                }
                break;
            case DataFileConstants.ZSTANDARD_CODEC:
                copy(new ZstdInputStreamNoFinalizer(stored), to);
                break;
            case DataFileConstants.BZIP2_CODEC:
                copy(new BZip2CompressorInputStream(stored), to);
                break;
            case DataFileConstants.XZ_CODEC:
                copy(new XZInputStream(stored), to);
                break;
            default:
                throw Unsupported.codec(codec, "Avro");
        }
    }

    private static void copy(InputStream expanded, Bytes to) throws IOException {
        try (InputStream closing = expanded) {
            IOUtils.copy(closing, to.asStream());
        }
    }

    private static void expandSnappy(byte[] block, Bytes to) throws IOException {
        int length = block.length - Integer.BYTES;
        if (length < 0) {
            throw new EOFException();
        }
        int size = Snappy.uncompressedLength(block, 0, length);
        // Three stored bytes give at most 64.
        if (size < 0 || size > 22L * length) {
            throw new IOException("a block is damaged");
        }
        ByteBuffer room = to.room(size);
        Snappy.uncompress(block, 0, length, to.array(), room.position());
        CRC32 sum = new CRC32();
        sum.update(to.array(), room.position(), size);
        if ((int) sum.getValue() != ByteBuffer.wrap(block).getInt(length)) {
            throw new IOException("a block does not match its checksum");
        }
        room.position(room.position() + size);
    }
}
