package io.taruca.read;

import io.taruca.definition.InputOptions;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.CountingInputStream;

/** An open JSON file, as pieces. One thread at a time takes them. */
final class JsonStream implements Closeable {
    final TextBytes bytes;
    /** Its first megabyte, without a byte-order mark. */
    private final byte[] head;

    final boolean headIsAll;

    private final InputFile file;
    private final boolean inArray;
    private final HashedStream raw;
    private final CountingInputStream counted;
    private final JsonCutter cutter;

    JsonStream(InputFile file, InputOptions options, JsonForm form, int chunkBytes) throws IOException {
        this.file = file;
        inArray = form == JsonForm.ARRAY;
        bytes = new TextBytes(file, options.charset());
        raw = new HashedStream(file.location(), 0);
        counted = new CountingInputStream(raw);
        try {
            InputStream in = bytes.from(counted);
            byte[] start = TextBytes.readHead(in, bytes.mostBytes());
            headIsAll = start.length < TextBytes.HEAD_BYTES;
            head = Arrays.copyOfRange(start, bytes.markLength(start), start.length);
            InputStream all = new SequenceInputStream(new ByteArrayInputStream(head), CloseShieldInputStream.wrap(in));
            cutter = new JsonCutter(file, all, Math.min(chunkBytes, bytes.mostBytes()), inArray);
        } catch (IOException e) {
            raw.close();
            throw bytes.unreadable(e);
        } catch (RuntimeException e) {
            raw.close();
            throw e;
        }
    }

    /** The head as a piece, which is likely to be cut off. */
    JsonPiece headPiece() {
        int end = head.length;
        // No character may be cut.
        while (!headIsAll && end > 0 && head[end - 1] < 0) {
            end--;
        }
        JsonCutter whole = new JsonCutter(file, new ByteArrayInputStream(head, 0, end), end + 1, inArray);
        return Objects.requireNonNull(next(whole, new byte[0]));
    }

    /** Null at the end. {@code spare} is filled if it is large enough. */
    @Nullable
    JsonPiece next(byte[] spare) {
        return next(cutter, spare);
    }

    private @Nullable JsonPiece next(JsonCutter from, byte[] spare) {
        try {
            return from.next(spare);
        } catch (IOException e) {
            throw bytes.unreadable(e);
        }
    }

    long bytesRead() {
        return counted.getByteCount();
    }

    String sha256() throws IOException {
        return raw.finish();
    }

    @Override
    public void close() throws IOException {
        raw.close();
    }
}
