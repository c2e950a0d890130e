package io.taruca.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/**
 * Hadoop's form of Snappy and LZ4: blocks, each with its expanded length and then chunks with their packed lengths.
 * Hadoop's and aircompressor's readers end quietly where a block is cut off, and allocate whatever a length asks for.
 */
final class HadoopBlocks extends InputStream {
    /** Hadoop's default is 256 KB. */
    private static final int MOST_CHUNK_BYTES = 16 << 20;

    interface Decompressor {
        /** Returns the expanded length. */
        int decompress(byte[] packed, int packedFrom, int packedLength, byte[] target, int targetFrom, int room);
    }

    private final PushbackInputStream source;
    private final DataInputStream in;
    private final Decompressor decompressor;
    private byte[] packed = {};
    private byte[] chunk = {};
    private int at;
    private int end;
    private int leftInBlock;

    HadoopBlocks(InputStream in, Decompressor decompressor) {
        this.source = new PushbackInputStream(in);
        this.in = new DataInputStream(source);
        this.decompressor = decompressor;
    }

    @Override
    public int read() throws IOException {
        return fill() ? chunk[at++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, end - at);
        System.arraycopy(chunk, at, target, from, count);
        at += count;
        return count;
    }

    private boolean fill() throws IOException {
        while (at == end) {
            if (leftInBlock != 0) {
                readChunk();
                continue;
            }
            int next = source.read();
            if (next < 0) {
                return false;
            }
            source.unread(next);
            leftInBlock = in.readInt();
        }
        return true;
    }

    private void readChunk() throws IOException {
        int length = in.readInt();
        if (leftInBlock < 0 || length <= 0 || length > MOST_CHUNK_BYTES) {
            throw new IOException("a block has a wrong length");
        }
        int room = Math.min(leftInBlock, MOST_CHUNK_BYTES);
        packed = packed.length < length ? new byte[length] : packed;
        chunk = chunk.length < room ? new byte[room] : chunk;
        in.readFully(packed, 0, length);
        try {
            end = decompressor.decompress(packed, 0, length, chunk, 0, room);
        } catch (RuntimeException e) {
            throw new IOException("a block is damaged");
        }
        if (end <= 0) {
            throw new IOException("a block is damaged");
        }
        at = 0;
        leftInBlock -= end;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
