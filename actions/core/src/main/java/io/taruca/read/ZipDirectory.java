package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.io.Location;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/**
 * The central directory of a ZIP file, as PKWARE's APPNOTE lays it out. Java's reader needs a local file. That of Commons
 * Compress takes a damaged record for the end of the list, and holds any number of entries before they can be counted.
 */
final class ZipDirectory {
    static final int LOCAL_HEADER_BYTES = 30;

    private static final int END = 0x06054b50;
    private static final int END_BYTES = 22;
    private static final int LOCATOR_64 = 0x07064b50;
    private static final int LOCATOR_BYTES = 20;
    private static final int END_64 = 0x06064b50;
    private static final int END_64_BYTES = 56;
    private static final int RECORD = 0x02014b50;
    private static final int RECORD_BYTES = 46;
    private static final long IN_ZIP64_FIELD = 0xFFFFFFFFL;
    private static final int MOST_BYTES = 32 << 20;
    private static final int MOST_NAME_BYTES = 1024;

    /** A file of the archive. */
    static final class Item {
        final ArchiveEntry entry;
        /** See {@link io.taruca.io.FileInfo#oddity}. */
        final @Nullable String oddity;

        final boolean encrypted;

        Item(ArchiveEntry entry, @Nullable String oddity, boolean encrypted) {
            this.entry = entry;
            this.oddity = oddity;
            this.encrypted = encrypted;
        }
    }

    private final Location file;
    private final long size;
    private final ExpansionLimit limit;
    private long count;
    private long start;
    private long length;

    private ZipDirectory(Location file, long size) {
        this.file = file;
        this.size = size;
        this.limit = new ExpansionLimit(file.name());
    }

    /** Its files, without folders. Damage is a {@link ZipException} or an {@link java.io.EOFException}. */
    static List<Item> read(Location file, long size) throws IOException {
        ZipDirectory directory = new ZipDirectory(file, size);
        directory.locate();
        return directory.items();
    }

    static ByteBuffer take(InputStream in, int bytes) throws IOException {
        return ByteBuffer.wrap(IOUtils.readFully(in, bytes)).order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer at(long offset, int bytes) throws IOException {
        require(offset >= 0 && offset <= size - bytes);
        try (InputStream in = file.open(offset)) {
            return take(in, bytes);
        }
    }

    private static long unsigned(ByteBuffer bytes, int at) {
        return Integer.toUnsignedLong(bytes.getInt(at));
    }

    private static void require(boolean sound) throws ZipException {
        if (!sound) {
            throw new ZipException("its list of entries is damaged");
        }
    }

    private void locate() throws IOException {
        int tailBytes = (int) Math.min(size, LOCATOR_BYTES + END_BYTES + 0xFFFF);
        ByteBuffer tail = at(size - tailBytes, tailBytes);
        int end = tailBytes - END_BYTES;
        while (end >= 0 && tail.getInt(end) != END) {
            end--;
        }
        if (end < 0) {
            throw new ZipException("it is cut off");
        }
        long after = size - tailBytes + end;
        count = tail.getChar(end + 10);
        length = unsigned(tail, end + 12);
        start = unsigned(tail, end + 16);
        if (end >= LOCATOR_BYTES && tail.getInt(end - LOCATOR_BYTES) == LOCATOR_64) {
            long locator = after - LOCATOR_BYTES;
            after = tail.getLong(end - LOCATOR_BYTES + 8);
            ByteBuffer wide = at(after, END_64_BYTES);
            require(wide.getInt(0) == END_64 && after + 12 + wide.getLong(4) == locator);
            count = wide.getLong(32);
            length = wide.getLong(40);
            start = wide.getLong(48);
        }
        // Of two archives that were joined, only one would be read. The same goes for a second that is cut off.
        require(start >= 0 && length >= 0 && start + length == after);
        for (int at = end + END_BYTES + tail.getChar(end + 20); at < tailBytes; at++) {
            require(tail.get(at) != 'P');
        }
        limit.checkEntries(count);
        if (length > MOST_BYTES) {
            throw limit.refusal("has a list of entries that runs past the limit of " + (MOST_BYTES >> 20) + " MB");
        }
    }

    private List<Item> items() throws IOException {
        List<Item> items = new ArrayList<>();
        long records = 0;
        long left = length;
        try (InputStream in = new BufferedInputStream(file.open(start), 1 << 16)) {
            while (left > 0) {
                limit.checkEntries(++records);
                ByteBuffer record = take(in, RECORD_BYTES);
                require(record.getInt(0) == RECORD);
                if (record.getChar(28) > MOST_NAME_BYTES) {
                    throw limit.refusal("has a name that runs past the limit of " + MOST_NAME_BYTES + " bytes");
                }
                String name = name(IOUtils.readFully(in, record.getChar(28)));
                Item item = item(name, record, take(in, record.getChar(30)));
                IOUtils.skipFully(in, record.getChar(32));
                left -= RECORD_BYTES + record.getChar(28) + record.getChar(30) + record.getChar(32);
                if (!name.endsWith("/") || item.entry.size() > 0) {
                    require(!item.entry.path().isEmpty());
                    items.add(item);
                }
            }
        }
        // Without Zip64, a count of over 65,535 wraps around.
        require(left == 0 && (char) records == (char) count);
        checkApart(items);
        return items;
    }

    /** Many tools write UTF-8 without saying so. */
    private static String name(byte[] bytes) {
        String name;
        try {
            name = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            name = new String(bytes, Charset.forName("IBM437"));
        }
        return name.replace('\\', '/');
    }

    private Item item(String name, ByteBuffer record, ByteBuffer extra) throws ZipException {
        long[] numbers = {unsigned(record, 24), unsigned(record, 20), unsigned(record, 42)};
        int field = 0;
        while (field + 4 <= extra.limit() && extra.getChar(field) != 1) {
            field += 4 + extra.getChar(field + 2);
        }
        int next = field + 4;
        for (int i = 0; i < numbers.length; i++) {
            if (numbers[i] == IN_ZIP64_FIELD && next + Long.BYTES <= extra.limit()) {
                numbers[i] = extra.getLong(next);
                next += Long.BYTES;
            }
            require(numbers[i] >= 0);
        }
        ArchiveEntry entry = ImmutableArchiveEntry.builder()
                .path(Arrays.stream(name.split("/"))
                        .filter(part -> !part.isEmpty() && !part.equals(".") && !part.equals(".."))
                        .collect(Collectors.joining("/")))
                .archiveSize(size)
                .size(numbers[0])
                .packedSize(numbers[1])
                .offset(numbers[2])
                .method(record.getChar(10))
                .crc(unsigned(record, 16))
                .build();
        boolean link = record.get(5) == 3 && record.getInt(38) >>> 28 == 0xA;
        return new Item(entry, link ? "a link" : null, (record.getChar(8) & 1) != 0);
    }

    /** Entries that share their bytes can expand without bound. */
    private void checkApart(List<Item> items) throws ZipException {
        items.sort(Comparator.comparingLong(item -> item.entry.offset()));
        long free = 0;
        for (Item item : items) {
            require(item.entry.offset() <= start && item.entry.packedSize() <= start);
            if (item.entry.offset() < free) {
                throw limit.refusal("has entries that overlap");
            }
            free = item.entry.offset() + LOCAL_HEADER_BYTES + item.entry.packedSize();
        }
    }
}
