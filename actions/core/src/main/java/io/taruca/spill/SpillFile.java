package io.taruca.spill;

import io.taruca.common.Bytes;
import io.taruca.common.Texts;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import javax.annotation.Nullable;

/** A temporary file of blocks. Each names the one before it in its chain, so a chain of any length costs no memory. */
final class SpillFile implements Closeable {
    static final long NO_BLOCK = -1;

    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

    private final AtomicLong size = new AtomicLong();
    private @Nullable FileChannel channel;

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            // Only its owner can read it, and on Unix it has no name once it is open.
            channel = FileChannel.open(
                    Files.createTempFile("taruca-", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    boolean isEmpty() {
        return size.get() == 0;
    }

    /** Adds a block to the chain whose newest block {@code chain} holds. */
    void append(AtomicLong chain, Bytes block) throws IOException {
        long position = size.getAndAdd(HEADER_BYTES + (long) block.size());
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES)
                .putLong(0, chain.getAndSet(position))
                .putInt(Long.BYTES, block.size());
        try {
            write(header, position);
            write(ByteBuffer.wrap(block.array(), 0, block.size()), position + HEADER_BYTES);
        } catch (IOException e) {
            throw new IOException("cannot hold rows in " + System.getProperty("java.io.tmpdir") + " (java.io.tmpdir): "
                    + Texts.describe(e));
        }
    }

    private void write(ByteBuffer bytes, long position) throws IOException {
        while (bytes.hasRemaining()) {
            channel().write(bytes, position + bytes.position());
        }
    }

    /** Where the blocks of a chain are, oldest first. */
    Deque<Long> positions(long newest) throws IOException {
        Deque<Long> positions = new ArrayDeque<>();
        for (long at = newest; at != NO_BLOCK; at = header(at).getLong(0)) {
            positions.addFirst(at);
        }
        return positions;
    }

    /** Appends it to {@code to}. */
    void readBlock(long position, Bytes to) throws IOException {
        int length = header(position).getInt(Long.BYTES);
        ByteBuffer room = to.room(length);
        read(
                position + HEADER_BYTES,
                ByteBuffer.wrap(to.array(), room.position(), length).slice());
        room.position(room.position() + length);
    }

    private ByteBuffer header(long position) throws IOException {
        return read(position, ByteBuffer.allocate(HEADER_BYTES));
    }

    private ByteBuffer read(long position, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            if (channel().read(bytes, position + bytes.position()) < 0) {
                throw new EOFException("the temporary file of rows is cut off");
            }
        }
        return bytes;
    }

    @Override
    public synchronized void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }
}
