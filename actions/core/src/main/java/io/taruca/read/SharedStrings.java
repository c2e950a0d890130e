package io.taruca.read;

import io.taruca.common.Bytes;
import io.taruca.common.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/** The strings that a workbook's cells refer to by number. Many of them lie in a temporary file, off the heap. */
final class SharedStrings {
    static final SharedStrings NONE = new SharedStrings(ByteBuffer.allocate(0), ByteBuffer.allocate(0));

    private static final int MOST_HEAP_BYTES = 1 << 20;

    private final ByteBuffer texts;
    private final ByteBuffer ends;

    private SharedStrings(ByteBuffer texts, ByteBuffer ends) {
        this.texts = texts;
        this.ends = ends;
    }

    static SharedStrings read(XmlPart xml) throws IOException {
        try (Store texts = new Store();
                Store ends = new Store()) {
            CellText text = new CellText();
            while (xml.nextElement()) {
                if (xml.is("si")) {
                    text.clear();
                    xml.richText(text);
                    text.writeTo(texts.tail());
                    ends.tail().room(Integer.BYTES).putInt(texts.size());
                }
            }
            return new SharedStrings(texts.all(), ends.all());
        } catch (IOException e) {
            throw new IOException("cannot hold a workbook's strings in " + System.getProperty("java.io.tmpdir")
                    + " (java.io.tmpdir): " + Texts.describe(e));
        }
    }

    /** Appends a string as UTF-8. False if there is none with this number. */
    boolean write(int index, Bytes to) {
        if (index < 0 || index >= ends.limit() / Integer.BYTES) {
            return false;
        }
        int start = index == 0 ? 0 : ends.getInt((index - 1) * Integer.BYTES);
        int length = ends.getInt(index * Integer.BYTES) - start;
        ByteBuffer room = to.room(length);
        texts.position(start);
        texts.get(to.array(), room.position(), length);
        room.position(room.position() + length);
        return true;
    }

    /** Bytes that are appended, and then read at any position. */
    private static final class Store implements Closeable {
        private final Bytes tail = new Bytes(1024);
        private @Nullable FileChannel channel;
        private int written;

        /** Where to append. */
        Bytes tail() throws IOException {
            if (tail.size() >= MOST_HEAP_BYTES) {
                flush();
            }
            return tail;
        }

        int size() {
            return written + tail.size();
        }

        private FileChannel flush() throws IOException {
            if (channel == null) {
                // Only its owner can read it, and on Unix it has no name once it is open.
                channel = FileChannel.open(
                        Files.createTempFile("taruca-", ".strings"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            for (ByteBuffer bytes = ByteBuffer.wrap(tail.array(), 0, tail.size()); bytes.hasRemaining(); ) {
                written += channel.write(bytes);
            }
            tail.clear();
            return channel;
        }

        /** They stay readable after {@link #close}. */
        ByteBuffer all() throws IOException {
            return channel == null
                    ? Bytes.reader(tail.array(), 0, tail.size())
                    : flush().map(FileChannel.MapMode.READ_ONLY, 0, size()).order(ByteOrder.LITTLE_ENDIAN);
        }

        @Override
        public void close() throws IOException {
            IOUtils.close(channel);
        }
    }
}
