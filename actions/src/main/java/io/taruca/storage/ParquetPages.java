package io.taruca.storage;

import io.taruca.common.Bytes;
import io.taruca.table.ColumnType;
import io.taruca.table.Row;
import java.io.IOException;
import java.util.Arrays;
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
    private static final int PAGE_ROWS = 20_000;
    private static final int PAGE_BYTES = 1 << 20;
    private static final int DICTIONARY_BYTES = 1 << 20;
    private static final int LEAST = 0;
    private static final int MOST = 1;

    /** Deprecated in favour of version 2 pages, which Hive 3 does not read. */
    @SuppressWarnings("deprecation")
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    private final ParquetColumn column;
    private final ColumnType type;
    private final PageWriter out;
    private final Bytes plain = new Bytes(0);
    private final BitSet nulls = new BitSet();
    private final Row bounds = new Row(2);
    private @Nullable ParquetDictionary dictionary;
    private boolean dictionaryInUse;
    private int[] ids = new int[64];
    private int rows;
    private int values;

    ParquetPages(ParquetColumn column, PageWriter out) {
        this.column = column;
        this.type = column.type();
        this.out = out;
        this.dictionary = column.takesDictionary() ? new ParquetDictionary(column) : null;
    }

    void add(Row row, int index) throws IOException {
        if (row.isNull(index)) {
            nulls.set(rows);
        } else {
            if (dictionary == null) {
                column.encode(row, index, plain);
            } else {
                ids = values < ids.length ? ids : Arrays.copyOf(ids, values * 4);
                ids[values] = dictionary.idOf(row, index);
            }
            if (values == 0 || row.compareExactly(index, type, bounds, LEAST) < 0) {
                bounds.copy(LEAST, row, index);
            }
            if (values == 0 || row.compareExactly(index, type, bounds, MOST) > 0) {
                bounds.copy(MOST, row, index);
            }
            values++;
        }
        if (++rows == PAGE_ROWS
                || plain.size() > PAGE_BYTES
                || (dictionary != null && dictionary.values().size() > DICTIONARY_BYTES)) {
            endPage();
        }
    }

    long size() {
        return out.getMemSize()
                + plain.size()
                + (dictionary == null ? 0 : dictionary.values().size() + values);
    }

    private void endPage() throws IOException {
        if (dictionary != null && !dictionaryInUse && values > 0) {
            keepOrDropDictionary(dictionary);
        }
        Statistics<?> statistics = Statistics.createStats(column.schema());
        statistics.incrementNumNulls(rows - values);
        if (values > 0) {
            column.include(bounds, LEAST, statistics);
            column.include(bounds, MOST, statistics);
        }
        ParquetDictionary used = dictionaryInUse ? dictionary : null;
        BytesInput content = used != null ? encodeIds(used) : encodePlain();
        out.writePage(
                BytesInput.concat(encodeNulls(), content),
                rows,
                rows,
                statistics,
                Encoding.RLE,
                Encoding.RLE,
                used != null ? DICTIONARY : Encoding.PLAIN);
        if (used != null && used.values().size() > DICTIONARY_BYTES) {
            endDictionary();
        }
        plain.clear();
        nulls.clear();
        rows = 0;
        values = 0;
    }

    /** The first page shows whether a dictionary saves room. */
    private void keepOrDropDictionary(ParquetDictionary trial) {
        long plainBytes = 0;
        for (int i = 0; i < values; i++) {
            plainBytes += trial.length(ids[i]);
        }
        dictionaryInUse = trial.values().size() + (long) values * width(trial) / Byte.SIZE < plainBytes;
        if (!dictionaryInUse) {
            for (int i = 0; i < values; i++) {
                trial.copyValue(ids[i], plain);
            }
            dictionary = null;
        }
    }

    private static int width(ParquetDictionary numbered) {
        return BytesUtils.getWidthFromMaxInt(numbered.size() - 1);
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

    private BytesInput encodeIds(ParquetDictionary numbered) throws IOException {
        RunLengthBitPackingHybridEncoder encoded = encoder(width(numbered));
        for (int i = 0; i < values; i++) {
            encoded.writeInt(ids[i]);
        }
        return BytesInput.concat(BytesInput.from(new byte[] {(byte) width(numbered)}), encoded.toBytes());
    }

    private BytesInput encodePlain() {
        if (type.kind() != ColumnType.Kind.BOOLEAN) {
            return BytesInput.from(plain.array(), 0, plain.size());
        }
        ValuesWriter bits = new BooleanPlainValuesWriter();
        for (int i = 0; i < values; i++) {
            bits.writeBoolean(plain.array()[i] != 0);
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
