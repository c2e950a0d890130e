package io.taruca.read;

import io.taruca.common.TarucaException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.function.Supplier;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/** Reads a file at any position, a block at a time. A disk's failure is unchecked, to tell it from a damaged file. */
final class InputChannel implements SeekableByteChannel {
    private static final int BLOCK_BYTES = 256 << 10;

    private final InputFile file;
    private final byte[] block;
    private @Nullable InputStream in;
    private long blockStart;
    private int blockLength;
    private long position;
    private long allowed;
    private @Nullable Supplier<TarucaException> refusal;
    private boolean open = true;

    InputChannel(InputFile file) {
        this.file = file;
        block = new byte[(int) Math.min(BLOCK_BYTES, file.size())];
    }

    /** Throws {@code beyond} once so many further bytes are read. */
    void limit(long bytes, Supplier<TarucaException> beyond) {
        allowed = bytes;
        refusal = beyond;
    }

    void unlimit() {
        refusal = null;
    }

    @Override
    public int read(ByteBuffer to) {
        if (position < 0 || position >= file.size()) {
            return -1;
        }
        if (position < blockStart || position >= blockStart + blockLength) {
            fetch(position - position % BLOCK_BYTES);
        }
        int length = (int) Math.min(to.remaining(), blockStart + blockLength - position);
        to.put(block, (int) (position - blockStart), length);
        position += length;
        allowed -= length;
        if (refusal != null && allowed < 0) {
            throw refusal.get();
        }
        return length;
    }

    private void fetch(long start) {
        boolean follows = blockLength > 0 && start == blockStart + blockLength;
        // A read that is interrupted leaves no block, and perhaps a closed stream.
        blockLength = 0;
        try {
            if (in == null || !follows) {
                IOUtils.close(in);
                in = file.location().open(start);
            }
            int length = (int) Math.min(block.length, file.size() - start);
            IOUtils.readFully(in, block, 0, length);
            blockStart = start;
            blockLength = length;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        IOUtils.close(in);
    }
}
