package io.taruca.fileformat;

import io.taruca.common.Bytes;
import io.taruca.data.ColumnType;
import io.taruca.data.Vector;
import java.io.IOException;
import java.util.Arrays;
import javax.annotation.Nullable;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;

/**
 * Fills the pages of one column chunk. Parquet's own column writers wrap, hash and compare every value as an object,
 * which took two fifths of a load. Its library still writes the file around the pages.
 */
final class ParquetPages {
    static final int PAGE_ROWS = 20_000;
    static final int PAGE_BYTES = 1 << 20;
    private static final int DICTIONARY_BYTES = 1 << 20;

    /** Deprecated in favour of version 2 pages, which Hive 3 does not read. */
    @SuppressWarnings("deprecation")
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    private final ParquetColumn column;
    private final PageWriter out;
    private final PageValues values;
    private final Scratch scratch;
    private boolean[] nulls = {};
    private @Nullable ParquetDictionary dictionary;
    private boolean dictionaryInUse;
    private int rows;

    /** What the columns of a file use in turn, each while it ends a page. */
    static final class Scratch {
        private final Bytes runs = new Bytes(0);
        private int[] numbers = {};

        private int[] numbers(int count) {
            numbers = numbers.length < count ? new int[count] : numbers;
            return numbers;
        }
    }

    ParquetPages(ParquetColumn column, PageWriter out, Scratch scratch) {
        this.column = column;
        this.out = out;
        this.scratch = scratch;
        this.values = PageValues.of(column);
        this.dictionary = column.takesDictionary() ? new ParquetDictionary() : null;
    }

    void add(Vector vector, int from, int to) throws IOException {
        int start = from;
        while (start < to) {
            int count = values.add(vector, start, Math.min(to, start + PAGE_ROWS - rows)) - start;
            if (rows + count > nulls.length) {
                nulls = Arrays.copyOf(nulls, Math.min(PAGE_ROWS, 2 * (rows + count)));
            }
            System.arraycopy(vector.nulls(), start, nulls, rows, count);
            rows += count;
            start += count;
            if (rows == PAGE_ROWS || values.plain.size() > PAGE_BYTES) {
                endPage();
            }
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
        Bytes runs = scratch.runs;
        runs.clear();
        encodeNulls(runs);
        values.finish();
        int[] ids = encodeIds(runs);
        values.bound(statistics, ids == null ? null : dictionary, scratch.numbers);
        BytesInput start = BytesInput.from(runs.array(), 0, runs.size());
        out.writePage(
                ids != null ? start : BytesInput.concat(start, encodePlain()),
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
        rows = 0;
    }

    private void encodeNulls(Bytes to) {
        to.room(Integer.BYTES).putInt(0);
        if (values.count == rows || values.count == 0) {
            Runs.writeRepeat(values.count == 0 ? 0 : 1, rows, 1, to);
        } else {
            int[] levels = scratch.numbers(rows);
            for (int row = 0; row < rows; row++) {
                levels[row] = nulls[row] ? 0 : 1;
            }
            Runs.write(levels, rows, 1, to);
        }
        to.room(0).putInt(0, to.size() - Integer.BYTES);
    }

    /** Returns the values' numbers, or null if the page has no dictionary. The first page with values shows whether one saves room. */
    private @Nullable int[] encodeIds(Bytes to) {
        ParquetDictionary numbered = dictionary;
        if (numbered == null || (values.count == 0 && !dictionaryInUse)) {
            return null;
        }
        int[] ids = scratch.numbers(values.count);
        values.number(numbered, ids);
        int width = BytesUtils.getWidthFromMaxInt(numbered.size() - 1);
        dictionaryInUse |= numbered.values().size() + (long) values.count * width / Byte.SIZE < values.plain.size();
        if (!dictionaryInUse) {
            dictionary = null;
            return null;
        }
        to.room(1).put((byte) width);
        Runs.write(ids, values.count, width, to);
        return ids;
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
