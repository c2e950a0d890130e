package io.taruca.fileformat;

import io.taruca.data.Vector;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.annotation.Nullable;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Reads one flat column chunk into vectors, as Parquet stores it: integers, the bits of doubles, or bytes. Plain and
 * dictionary pages are decoded in bulk. The library decodes the rarer encodings, a value at a time.
 */
final class ParquetPageReader {
    private final ColumnDescriptor column;
    private final PrimitiveTypeName type;
    private final PageReader pages;
    private final @Nullable String createdBy;
    private final Vector dictionary = new Vector();
    private int dictionarySize;
    private int leftInPage;
    private ByteBuffer page = ByteBuffer.allocate(0);
    private @Nullable Runs levels;
    private @Nullable ValuesReader oldLevels;
    private @Nullable Runs ids;
    private @Nullable ValuesReader others;
    private int[] scratch = {};

    ParquetPageReader(ColumnDescriptor column, PageReader pages, @Nullable String createdBy) throws IOException {
        this.column = column;
        this.type = column.getPrimitiveType().getPrimitiveTypeName();
        this.pages = pages;
        this.createdBy = createdBy;
        DictionaryPage entries = pages.readDictionaryPage();
        if (entries != null) {
            page = buffer(entries.getBytes());
            dictionarySize = entries.getDictionarySize();
            if (dictionarySize > page.remaining()) {
                throw new EOFException();
            }
            dictionary.reserve(dictionarySize);
            readPlain(dictionary, dictionarySize);
        }
    }

    private static ByteBuffer buffer(BytesInput bytes) throws IOException {
        return bytes.toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** How many values {@link #read} may take. It turns the page if need be. */
    int available() throws IOException {
        while (leftInPage == 0) {
            DataPage next = pages.readPage();
            if (next == null) {
                throw new EOFException();
            }
            leftInPage = next.getValueCount();
            levels = null;
            oldLevels = null;
            if (next instanceof DataPageV1) {
                begin((DataPageV1) next);
            } else {
                DataPageV2 second = (DataPageV2) next;
                levels = optional() ? new Runs(buffer(second.getDefinitionLevels()), 1) : null;
                page = buffer(second.getData());
                beginValues(second.getDataEncoding());
            }
        }
        return leftInPage;
    }

    private boolean optional() {
        return column.getMaxDefinitionLevel() > 0;
    }

    private void begin(DataPageV1 first) throws IOException {
        page = buffer(first.getBytes());
        if (optional() && first.getDlEncoding() == Encoding.RLE) {
            int length = page.getInt();
            ByteBuffer runs = page.slice();
            runs.limit(length);
            levels = new Runs(runs, 1);
            page.position(page.position() + length);
        } else if (optional()) {
            ByteBufferInputStream stream = ByteBufferInputStream.wrap(page.slice());
            oldLevels = first.getDlEncoding().getValuesReader(column, ValuesType.DEFINITION_LEVEL);
            oldLevels.initFromPage(leftInPage, stream);
            page.position(page.position() + (int) stream.position());
        }
        beginValues(first.getValueEncoding());
    }

    private void beginValues(Encoding encoding) throws IOException {
        ValuesReader before = others;
        ids = null;
        others = null;
        if (encoding.usesDictionary()) {
            // A page of nulls may have nothing more.
            ids = new Runs(page, page.hasRemaining() ? page.get() : 0);
        } else if (encoding != Encoding.PLAIN || type == PrimitiveTypeName.BOOLEAN) {
            ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
            reader.initFromPage(leftInPage, ByteBufferInputStream.wrap(page.slice()));
            if (reader instanceof RequiresPreviousReader
                    && before instanceof RequiresPreviousReader
                    && CorruptDeltaByteArrays.requiresSequentialReads(createdBy, encoding)) {
                ((RequiresPreviousReader) reader).setPreviousReader(before);
            }
            others = reader;
        }
    }

    void read(Vector to, int count) throws IOException {
        leftInPage -= count;
        scratch = scratch.length < count ? new int[count] : scratch;
        int present = readNulls(to.nulls(), count);
        if (ids != null) {
            ids.read(scratch, present);
            lookUp(to, present);
        } else if (others != null) {
            readOthers(others, to, count);
            return;
        } else {
            readPlain(to, present);
        }
        spread(to.numbers(), to.nulls(), present, count);
    }

    /** Returns how many values are not null. */
    private int readNulls(boolean[] nulls, int count) {
        int[] defined = scratch;
        if (levels != null) {
            levels.read(defined, count);
        } else {
            for (int row = 0; row < count; row++) {
                defined[row] = oldLevels == null ? 1 : oldLevels.readInteger();
            }
        }
        int present = 0;
        for (int row = 0; row < count; row++) {
            nulls[row] = (defined[row] & 1) == 0;
            present += defined[row] & 1;
        }
        return present;
    }

    private void lookUp(Vector to, int count) throws IOException {
        long[] entries = dictionary.numbers();
        long[] numbers = to.numbers();
        for (int i = 0; i < count; i++) {
            if (scratch[i] >= dictionarySize) {
                throw new IOException("a page names a value that its dictionary lacks");
            }
            numbers[i] = entries[scratch[i]];
        }
        if (type == PrimitiveTypeName.BINARY && dictionary.bytes().length <= 2 * ParquetPages.DICTIONARY_BYTES) {
            to.borrowDictionary(dictionary.bytes());
        } else {
            to.borrow(dictionary.bytes());
        }
    }

    /** Moves the first {@code present} numbers to the rows that are not null. */
    private static void spread(long[] numbers, boolean[] nulls, int present, int count) {
        int from = present - 1;
        for (int row = count - 1; row > from; row--) {
            numbers[row] = nulls[row] ? 0 : numbers[from--];
        }
    }

    private void readPlain(Vector to, int count) {
        long[] numbers = to.numbers();
        ByteBuffer in = page;
        int start = in.position();
        switch (type) {
            case INT64:
            case DOUBLE:
                in.asLongBuffer().get(numbers, 0, count);
                in.position(start + count * Long.BYTES);
                break;
            case INT32:
            case FLOAT:
                for (int i = 0; i < count; i++) {
                    int bits = in.getInt(start + i * Integer.BYTES);
                    numbers[i] = type == PrimitiveTypeName.INT32
                            ? bits
                            : Double.doubleToRawLongBits(Float.intBitsToFloat(bits));
                }
                in.position(start + count * Integer.BYTES);
                break;
            default:
                readSlices(to, count);
        }
    }

    private void readSlices(Vector to, int count) {
        long[] slices = to.numbers();
        int fixed = type == PrimitiveTypeName.INT96
                ? Long.BYTES + Integer.BYTES
                : column.getPrimitiveType().getTypeLength();
        boolean prefixed = type == PrimitiveTypeName.BINARY;
        ByteBuffer in = page;
        int offset = in.arrayOffset();
        to.borrow(in.array());
        int at = in.position();
        for (int i = 0; i < count; i++) {
            int length = prefixed ? in.getInt(at) : fixed;
            at += prefixed ? Integer.BYTES : 0;
            if (length < 0 || length > in.limit() - at) {
                throw new IllegalStateException("a value runs past its page");
            }
            slices[i] = Vector.slice(offset + at, length);
            at += length;
        }
        in.position(at);
    }

    private void readOthers(ValuesReader reader, Vector to, int count) {
        for (int row = 0; row < count; row++) {
            if (to.nulls()[row]) {
                to.setNull(row);
                continue;
            }
            switch (type) {
                case BOOLEAN:
                    to.set(row, reader.readBoolean() ? 1 : 0);
                    break;
                case INT32:
                    to.set(row, reader.readInteger());
                    break;
                case INT64:
                    to.set(row, reader.readLong());
                    break;
                case FLOAT:
                    to.set(row, Double.doubleToRawLongBits(reader.readFloat()));
                    break;
                case DOUBLE:
                    to.set(row, Double.doubleToRawLongBits(reader.readDouble()));
                    break;
                default:
                    byte[] bytes = reader.readBytes().getBytesUnsafe();
                    to.setBytes(row, bytes, 0, bytes.length);
            }
        }
    }
}
