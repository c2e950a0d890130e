package io.taruca.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Zlib streams, one after another as {@code hadoop fs -getmerge} joins them. Java's reader ends quietly after the first. */
final class ZlibStreams extends InflaterInputStream {
    ZlibStreams(InputStream in) {
        super(in, new Inflater(), 16 << 10);
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
        int count = super.read(target, from, length);
        while (count < 0 && beginNext()) {
            count = super.read(target, from, length);
        }
        return count;
    }

    private boolean beginNext() throws IOException {
        if (!inf.finished()) {
            throw new ZipException("it needs a preset dictionary");
        }
        int left = inf.getRemaining();
        if (left == 0) {
            len = in.read(buf);
            left = len;
        }
        if (left > 0) {
            inf.reset();
            inf.setInput(buf, len - left, left);
        }
        return left > 0;
    }

    @Override
    public void close() throws IOException {
        inf.end();
        super.close();
    }
}
