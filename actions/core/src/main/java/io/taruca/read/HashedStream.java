package io.taruca.read;

import io.taruca.common.Hashes;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import org.apache.commons.io.IOUtils;

/** A file's bytes, hashed as they pass. A disk's failure is unchecked, to tell it from a decompressor's complaint. */
final class HashedStream extends DigestInputStream {
    /** Only a stream from the file's start is hashed. */
    HashedStream(Location file, long offset) throws IOException {
        super(file.open(offset), Hashes.sha256());
        on(offset == 0);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        try {
            return super.read(buffer, offset, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads what is left and returns the hash. */
    String finish() throws IOException {
        IOUtils.consume(this);
        return Hashes.hex(getMessageDigest());
    }
}
