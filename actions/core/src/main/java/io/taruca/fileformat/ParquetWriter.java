package io.taruca.fileformat;

import io.taruca.data.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.Nullable;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** Gathers rows into row groups. A flat row needs none of Parquet's record machinery. */
final class ParquetWriter implements BatchWriter {
    private static final ParquetProperties PROPERTIES =
            ParquetProperties.builder().build();

    private final OutputStream out;
    private final ParquetWriters kit;
    private final ParquetFileWriter file;
    private final Map<Integer, ValueRange> ranges = new HashMap<>();
    private @Nullable ColumnChunkPageWriteStore pages;

    private long rowsInGroup;
    private long flushedBytes;

    ParquetWriter(OutputStream out, ParquetWriters kit) throws IOException {
        this.out = out;
        this.kit = kit;
        file = new ParquetFileWriter(
                new StreamFile(out),
                kit.messageType,
                ParquetFileWriter.Mode.CREATE,
                kit.groupBytes,
                0,
                PROPERTIES.getColumnIndexTruncateLength(),
                PROPERTIES.getStatisticsTruncateLength(),
                true);
        file.start();
    }

    @Override
    public void write(Batch batch, int from, int to) throws IOException {
        if (from == to) {
            return;
        }
        if (pages == null) {
            startGroup();
        }
        for (int i = 0; i < kit.columns.length; i++) {
            kit.columns[i].add(batch.column(kit.indexes[i]), from, to);
        }
        rowsInGroup += to - from;
        if (size() - flushedBytes > kit.groupBytes) {
            endGroup();
        }
    }

    private void startGroup() {
        pages = new ColumnChunkPageWriteStore(
                kit.codecs.getCompressor(kit.codec),
                kit.messageType,
                new HeapByteBufferAllocator(),
                PROPERTIES.getColumnIndexTruncateLength(),
                true);
        for (int i = 0; i < kit.columns.length; i++) {
            kit.columns[i].begin(pages.getPageWriter(kit.descriptors.get(i)));
        }
    }

    private void endGroup() throws IOException {
        if (pages != null) {
            for (ParquetPages writer : kit.columns) {
                writer.end();
            }
            file.startBlock(rowsInGroup);
            pages.flushToFileWriter(file);
            file.endBlock();
            pages = null;
            rowsInGroup = 0;
            flushedBytes = file.getPos();
        }
    }

    @Override
    public long size() {
        long size = flushedBytes;
        for (int i = 0; pages != null && i < kit.columns.length; i++) {
            size += kit.columns[i].size();
        }
        return size;
    }

    @Override
    public Map<Integer, ValueRange> ranges() {
        return ranges;
    }

    @Override
    public void close() throws IOException {
        try {
            endGroup();
            file.end(kit.hints);
            for (int i = 0; i < kit.columns.length; i++) {
                ranges.put(kit.indexes[i], kit.columns[i].takeRange());
            }
        } finally {
            kit.codecs.release();
            out.close();
        }
    }

    private static final class StreamFile extends PositionOutputStream implements OutputFile {
        private final OutputStream out;
        private long position;

        StreamFile(OutputStream out) {
            this.out = out;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            position += length;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
