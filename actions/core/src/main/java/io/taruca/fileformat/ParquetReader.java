package io.taruca.fileformat;

import static java.util.stream.Collectors.toList;

import io.taruca.io.Location;
import io.taruca.parse.RawValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import javax.annotation.Nullable;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.RowGroup;

/** A Parquet file. A section is a row group, whose selected columns are in memory as they are stored. */
final class ParquetReader implements BatchReader {
    private final Location file;
    private final long size;
    private final ParquetFooter footer;
    private final Iterator<RowGroup> groups;
    private final long allRows;
    private final List<ParquetField> wanted = new ArrayList<>();
    private final List<ColumnDescriptor> descriptors = new ArrayList<>();
    private final List<ParquetMeaning> meanings = new ArrayList<>();

    ParquetReader(Location file, long size) throws IOException {
        this.file = file;
        this.size = size;
        footer = new ParquetFooter(file, size);
        groups =
                footer.rowGroups().stream().filter(group -> group.num_rows != 0).iterator();
        allRows = footer.rowGroups().stream().mapToLong(RowGroup::getNum_rows).sum();
    }

    @Override
    public List<FileField> fields() {
        return footer.fields;
    }

    @Override
    public List<Integer> fieldIds() {
        List<Integer> ids = footer.stored.stream().map(ParquetField::id).collect(toList());
        return ids.stream().allMatch(id -> id == 0) ? Collections.emptyList() : ids;
    }

    @Override
    public void select(int[] fields) {
        for (int place : fields) {
            ParquetField field = footer.stored.get(place);
            wanted.add(field);
            meanings.add(footer.meaningOf(field));
            descriptors.add(field.column());
        }
    }

    @Override
    public @Nullable Section next() throws IOException {
        return groups.hasNext() ? new Rows(groups.next()) : null;
    }

    private final class Rows implements Section {
        private final List<ParquetPageReader> columns = new ArrayList<>();
        private final long rows;
        private long left;

        Rows(RowGroup group) throws IOException {
            rows = group.num_rows;
            left = rows;
            if (rows < 0) {
                throw new IOException("a row group has " + rows + " rows");
            }
            for (int i = 0; i < wanted.size(); i++) {
                ParquetField field = wanted.get(i);
                ParquetChunk pages = new ParquetChunk(file, size, field.path, group.columns.get(field.chunk), rows);
                columns.add(new ParquetPageReader(descriptors.get(i), pages, footer.createdBy()));
            }
        }

        @Override
        public long rows() {
            return rows;
        }

        /** No batch goes past a page, so its strings can stay there. */
        @Override
        public int read(RawValues[] fields, int mostRows) throws IOException {
            int count = (int) Math.min(left, mostRows);
            for (int i = 0; count > 0 && i < fields.length; i++) {
                count = Math.min(count, columns.get(i).available());
            }
            for (int i = 0; count > 0 && i < fields.length; i++) {
                ParquetMeaning meaning = meanings.get(i);
                columns.get(i).read(fields[i].reset(meaning.form, meaning.scale, count), count);
                meaning.step.apply(fields[i], count);
            }
            left -= count;
            if (left == 0 && !columns.stream().allMatch(ParquetPageReader::atPageEnd)) {
                throw new IOException("a row group's pages hold more than its rows");
            }
            return count;
        }

        @Override
        public void close() {
            columns.clear();
        }
    }

    @Override
    public double shareRead(long rows) {
        return (double) rows / Math.max(1, allRows);
    }

    @Override
    public void close() {}
}
