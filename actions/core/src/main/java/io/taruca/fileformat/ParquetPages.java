package io.taruca.fileformat;

import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import java.io.IOException;
import java.util.BitSet;
import javax.annotation.Nullable;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

/**
 * Fills the pages of one column chunk. Parquet's own column writers wrap, hash and compare every value as an object,
 * which took two fifths of a load. Its library still compresses the pages and writes the file around them.
 */
final class ParquetPages {
    static final int PAGE_ROWS = 20_000;

    private static final int PAGE_BYTES = 1 << 20;
    private static final int DICTIONARY_BYTES = 1 << 20;

    /** Deprecated in favour of version 2 pages, which Hive 3 does not read. */
    @SuppressWarnings("deprecation")
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    private final ParquetColumn column;
    private final PageWriter out;
    private final PageValues values;
    private final BitSet nulls = new BitSet();
    private @Nullable ParquetDictionary dictionary;
    private boolean dictionaryInUse;
    private int rows;

    ParquetPages(ParquetColumn column, PageWriter out) {
        this.column = column;
        this.out = out;
        this.values = PageValues.of(column);
        this.dictionary = column.takesDictionary() ? new ParquetDictionary() : null;
    }

    void add(Row row, int index) throws IOException {
        if (row.isNull(index)) {
            nulls.set(rows);
        } else {
            values.add(row, index);
        }
        if (++rows == PAGE_ROWS || values.plain.size() > PAGE_BYTES) {
            endPage();
        }
    }

    long size() {
        return out.getMemSize()
                + Math.max(values.plain.size(), values.count * Long.BYTES)
                + (dictionary == null ? 0 : dictionary.values().size());
    }

    private void endPage() throws IOException {
        Statistics<?> statistics = Statistics.createStats(column.schema());
        statistics.incrementNumNulls(rows - values.count);
        values.finish(statistics);
        BytesInput ids = encodeIds();
        out.writePage(
                BytesInput.concat(encodeNulls(), ids != null ? ids : encodePlain()),
                rows,
                rows,
                statistics,
                Encoding.RLE,
                Encoding.RLE,
                ids != null ? DICTIONARY : Encoding.PLAIN);
        if (dictionary != null && dictionary.values().size() > DICTIONARY_BYTES) {
            endDictionary();
        }
        values.clear();
        nulls.clear();
        rows = 0;
    }

    /** Null if the page has no dictionary. The first page with values shows whether one saves room. */
    private @Nullable BytesInput encodeIds() throws IOException {
        ParquetDictionary numbered = dictionary;
        if (numbered == null || (values.count == 0 && !dictionaryInUse)) {
            return null;
        }
        int[] ids = values.ids(numbered);
        int width = BytesUtils.getWidthFromMaxInt(numbered.size() - 1);
        dictionaryInUse |= numbered.values().size() + (long) ids.length * width / Byte.SIZE < values.plain.size();
        if (!dictionaryInUse) {
            dictionary = null;
            return null;
        }
        RunLengthBitPackingHybridEncoder encoded = encoder(width);
        for (int id : ids) {
            encoded.writeInt(id);
        }
        return BytesInput.concat(BytesInput.from(new byte[] {(byte) width}), encoded.toBytes());
    }

    private static RunLengthBitPackingHybridEncoder encoder(int width) {
        return new RunLengthBitPackingHybridEncoder(width, 1024, PAGE_BYTES, new HeapByteBufferAllocator());
    }

    private BytesInput encodeNulls() throws IOException {
        RunLengthBitPackingHybridEncoder levels = encoder(1);
        for (int row = 0; row < rows; row++) {
            levels.writeInt(nulls.get(row) ? 0 : 1);
        }
        BytesInput encoded = levels.toBytes();
        return BytesInput.concat(BytesInput.fromInt((int) encoded.size()), encoded);
    }

    private BytesInput encodePlain() {
        if (column.type().kind() != ColumnType.Kind.BOOLEAN) {
            return BytesInput.from(values.plain.array(), 0, values.plain.size());
        }
        ValuesWriter bits = new BooleanPlainValuesWriter();
        for (int i = 0; i < values.count; i++) {
            bits.writeBoolean(values.plain.array()[i] != 0);
        }
        return bits.getBytes();
    }

    private void endDictionary() throws IOException {
        if (dictionary != null && dictionaryInUse) {
            out.writeDictionaryPage(new DictionaryPage(
                    BytesInput.from(
                            dictionary.values().array(), 0, dictionary.values().size()),
                    dictionary.size(),
                    DICTIONARY));
        }
        dictionary = null;
    }

    void end() throws IOException {
        if (rows > 0) {
            endPage();
        }
        endDictionary();
    }
}
