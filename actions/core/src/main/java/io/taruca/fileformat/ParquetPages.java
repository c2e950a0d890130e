package io.taruca.fileformat;

import static java.util.Objects.requireNonNull;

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
 * Fills the pages of one column, chunk after chunk. Parquet's own column writers wrap, hash and compare every value as an
 * object, which took two fifths of a load. Its library still writes the file around the pages.
 */
final class ParquetPages {
    static final int PAGE_ROWS = 20_000;
    static final int PAGE_BYTES = 1 << 20;
    static final int DICTIONARY_BYTES = 1 << 20;
    private static final int FEWEST_VALUES_TO_JUDGE = 250;

    /** Deprecated in favour of version 2 pages, which Hive 3 does not read. */
    @SuppressWarnings("deprecation")
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    /** The first page with values shows whether a dictionary saves room. It is used until it is full. */
    private enum Use {
        OPEN,
        DICTIONARY,
        PLAIN
    }

    private final ParquetColumn column;
    private final PageValues values;
    private final Scratch scratch;
    private final ParquetDictionary dictionary = new ParquetDictionary();
    private @Nullable PageWriter out;
    private ValueRange range;
    private boolean[] nulls = {};
    private Use use = Use.PLAIN;
    private int rows;

    /** What the columns of a file use in turn, each while it ends a page. */
    static final class Scratch {
        private final Bytes runs = new Bytes(0);
        private final int[] levels = new int[PAGE_ROWS];
    }

    ParquetPages(ParquetColumn column, Scratch scratch) {
        this.column = column;
        this.scratch = scratch;
        this.values = PageValues.of(column);
        this.range = new ValueRange(column);
    }

    /** Returns that of the pages which have ended since the last call. */
    ValueRange takeRange() {
        ValueRange taken = range;
        range = new ValueRange(column);
        return taken;
    }

    void begin(PageWriter chunk) {
        out = chunk;
        use = column.takesDictionary() ? Use.OPEN : Use.PLAIN;
    }

    void add(Vector vector, int from, int to) throws IOException {
        int start = from;
        while (start < to) {
            int limit = Math.min(to, start + PAGE_ROWS - rows);
            int count = (use == Use.DICTIONARY
                            ? values.add(vector, start, limit, dictionary)
                            : values.add(vector, start, limit))
                    - start;
            if (rows + count > nulls.length) {
                nulls = Arrays.copyOf(nulls, Math.min(PAGE_ROWS, 2 * (rows + count)));
            }
            System.arraycopy(vector.nulls(), start, nulls, rows, count);
            rows += count;
            start += count;
            if (rows == PAGE_ROWS || values.plain.size() > PAGE_BYTES || dictionaryIsFull()) {
                endPage();
            }
        }
    }

    private boolean dictionaryIsFull() {
        return dictionary.values().size() > DICTIONARY_BYTES;
    }

    long size() {
        return requireNonNull(out).getMemSize()
                + Math.max(values.plain.size(), values.count * Long.BYTES)
                + dictionary.values().size();
    }

    private void endPage() throws IOException {
        Statistics<?> statistics = Statistics.createStats(column.schema());
        statistics.incrementNumNulls(rows - values.count);
        range.addNulls(rows - values.count);
        Bytes runs = scratch.runs;
        runs.clear();
        encodeNulls(runs);
        values.finish();
        if (use == Use.OPEN && values.count > 0) {
            use = dictionarySavesRoom() ? Use.DICTIONARY : Use.PLAIN;
        }
        boolean numbered = use == Use.DICTIONARY;
        if (numbered) {
            values.number(dictionary, values.count);
            runs.room(1).put((byte) idWidth());
            Runs.write(values.ids, values.count, idWidth(), runs);
        }
        values.bound(statistics, range, numbered ? dictionary : null);
        BytesInput start = BytesInput.from(runs.array(), 0, runs.size());
        requireNonNull(out)
                .writePage(
                        numbered ? start : BytesInput.concat(start, encodePlain()),
                        rows,
                        rows,
                        statistics,
                        Encoding.RLE,
                        Encoding.RLE,
                        numbered ? DICTIONARY : Encoding.PLAIN);
        if (use == Use.PLAIN || dictionaryIsFull()) {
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
            int[] levels = scratch.levels;
            for (int row = 0; row < rows; row++) {
                levels[row] = nulls[row] ? 0 : 1;
            }
            Runs.write(levels, rows, 1, to);
        }
        to.room(0).putInt(0, to.size() - Integer.BYTES);
    }

    /** If hardly any value repeats in the first quarter of the page, the rest is not tried. */
    private boolean dictionarySavesRoom() {
        int quarter = values.count / 4;
        values.number(dictionary, quarter);
        if (quarter >= FEWEST_VALUES_TO_JUDGE && dictionary.size() > quarter * 0.97) {
            return false;
        }
        values.number(dictionary, values.count);
        return dictionary.values().size() + (long) values.count * idWidth() / Byte.SIZE < values.plain.size();
    }

    private int idWidth() {
        return BytesUtils.getWidthFromMaxInt(dictionary.size() - 1);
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
        if (use == Use.DICTIONARY) {
            requireNonNull(out)
                    .writeDictionaryPage(new DictionaryPage(
                            BytesInput.from(
                                    dictionary.values().array(),
                                    0,
                                    dictionary.values().size()),
                            dictionary.size(),
                            DICTIONARY));
        }
        dictionary.clear();
        use = Use.PLAIN;
    }

    void end() throws IOException {
        if (rows > 0) {
            endPage();
        }
        endDictionary();
        out = null;
    }
}
