package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.io.Location;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.TaggedInputStream;

/** The expanded bytes of an archive's entry. Refuses them unless they have the size and the CRC that the archive lists. */
final class EntryStream extends InputStream {
    private static final int LOCAL_HEADER = 0x04034b50;
    private static final int STORED = 0;
    private static final int DEFLATED = 8;
    private static final int DEFLATED_64 = 9;
    private static final int BZIP2 = 12;
    private static final int ZSTD = 93;

    private final String name;
    private final ArchiveEntry entry;
    private final TaggedInputStream disk;
    private final Inflater inflater = new Inflater(true);
    private final InputStream in;
    private final CRC32 crc = new CRC32();
    private long count;

    EntryStream(Location archive, ArchiveEntry entry) throws IOException {
        this.name = archive.name() + "/" + entry.path();
        this.entry = entry;
        disk = new TaggedInputStream(archive.open(entry.offset()));
        try {
            ByteBuffer header = ZipDirectory.take(disk, ZipDirectory.LOCAL_HEADER_BYTES);
            if (header.getInt(0) != LOCAL_HEADER) {
                throw new ZipException("its header is damaged");
            }
            IOUtils.skipFully(disk, header.getChar(26) + header.getChar(28));
            in = expand(BoundedInputStream.builder()
                    .setInputStream(disk)
                    .setMaxCount(entry.packedSize())
                    .get());
        } catch (IOException e) {
            disk.close();
            throw damaged(e);
        } catch (RuntimeException e) {
            disk.close();
            throw e;
        }
    }

    private InputStream expand(InputStream packed) throws IOException {
        int buffer = (int) Math.min(1 << 16, entry.packedSize() + 1);
        switch (entry.packedSize() == 0 ? STORED : entry.method()) {
            case STORED:
                return packed;
            case DEFLATED:
                return new InflaterInputStream(packed, inflater, buffer);
            case DEFLATED_64:
                return Codec.library(CompressorStreamFactory.DEFLATE64, new BufferedInputStream(packed, buffer));
            case BZIP2:
                return Codec.BZIP2.expand(new BufferedInputStream(packed, buffer));
            case ZSTD:
                return Codec.ZSTD.expand(new BufferedInputStream(packed, buffer));
            default:
                throw new TarucaException(
                        ErrorCode.INPUT_UNSUPPORTED,
                        name + " is packed by ZIP's method " + entry.method() + ", which Taruca does not read.",
                        "Unpack the archive and load its files, or have it packed with Deflate.");
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return IOUtils.read(this, one) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
        try {
            int read = length == 0 ? 0 : in.read(target, from, length);
            if (read > 0) {
                crc.update(target, from, read);
                count += read;
            }
            if (count > entry.size() || (read < 0 && count < entry.size())) {
                throw new ZipException("its size is not the one that the archive lists");
            }
            if (count == entry.size() && crc.getValue() != entry.crc()) {
                throw new ZipException("its CRC is wrong");
            }
            return read;
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    /** A disk's failure stays what it is. */
    private TarucaException damaged(IOException cause) throws IOException {
        disk.throwIfCauseOf(cause);
        return Archive.damaged(name, cause);
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        in.close();
    }
}
