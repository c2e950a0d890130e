package io.taruca.fileformat;

import io.taruca.io.Location;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/** The pages of one column in one row group, in memory as they are stored. */
final class ParquetChunk {
    /** Parquet before 1.2.9 left the header of the dictionary out of a chunk's size. */
    private static final int UNCOUNTED_BYTES = 100;

    private final String field;
    private final CompressionCodec codec;
    private final byte[] bytes;
    private PageHeader header = new PageHeader();
    private int start;
    private int end;

    ParquetChunk(Location file, long fileSize, String field, ColumnChunk chunk, long rows) throws IOException {
        if (chunk.isSetCrypto_metadata()) {
            throw Unsupported.encrypted(field);
        }
        if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
            throw new Unsupported("it only lists the rows of other files", "Load those files, and leave this one out.");
        }
        ColumnMetaData stored = chunk.meta_data;
        if (stored.num_values != rows) {
            throw new IOException(field + " has " + stored.num_values + " values for " + rows + " rows");
        }
        this.field = field;
        codec = stored.codec;
        long first = stored.dictionary_page_offset > 0
                ? Math.min(stored.dictionary_page_offset, stored.data_page_offset)
                : stored.data_page_offset;
        long length = Math.min(stored.total_compressed_size + UNCOUNTED_BYTES, fileSize - first);
        if (length > Integer.MAX_VALUE - Long.BYTES) {
            throw new Unsupported(
                    field + " has more than 2 GB in one row group",
                    "Have the file written again with smaller row groups.");
        }
        bytes = FileBytes.read(file, first, (int) length);
    }

    /** Turns to the next page, and verifies its checksum. */
    PageHeader next() throws IOException {
        ByteArrayInputStream in = new ByteArrayInputStream(bytes, end, bytes.length - end);
        header = ParquetThrift.readPageHeader(in, field);
        if (header.compressed_page_size < 0 || header.compressed_page_size > in.available()) {
            throw new EOFException();
        }
        start = bytes.length - in.available();
        end = start + header.compressed_page_size;
        if (header.isSetCrc()) {
            CRC32 sum = new CRC32();
            sum.update(bytes, start, end - start);
            if ((int) sum.getValue() != header.crc) {
                throw new IOException("a page of " + field + " does not match its checksum");
            }
        }
        return header;
    }

    /** So many of the page's bytes, as they are stored. */
    ByteBuffer stored(int offset, int length) {
        return littleEndian(ByteBuffer.wrap(bytes, start + offset, Math.min(length, end - start - offset)));
    }

    /** The page after its first {@code offset} bytes, which are never compressed. */
    ByteBuffer expanded(int offset) throws IOException {
        if (offset < 0 || offset > end - start) {
            throw new EOFException();
        }
        return littleEndian(PageExpansion.of(
                codec, bytes, start + offset, end - start - offset, header.uncompressed_page_size - offset));
    }

    private static ByteBuffer littleEndian(ByteBuffer bytes) {
        return bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
