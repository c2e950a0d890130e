package io.taruca.fileformat;

import static java.util.stream.Collectors.toList;

import io.taruca.data.Batch;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import javax.annotation.Nullable;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/** Gathers rows into row groups. A flat row needs none of Parquet's record machinery. */
final class ParquetWriter implements BatchWriter {
    private static final ParquetProperties PROPERTIES =
            ParquetProperties.builder().build();

    private final OutputStream out;
    private final TableSchema schema;
    private final long groupBytes;
    private final int[] indexes;
    private final ParquetColumn[] columns;
    private final ParquetPages[] writers;
    private final MessageType messageType;
    private final PageCodecs codecs = new PageCodecs();
    private final ParquetPages.Scratch scratch = new ParquetPages.Scratch();
    private final CompressionCodecName codec;
    private final ParquetFileWriter file;
    private @Nullable ColumnChunkPageWriteStore pages;

    private long rowsInGroup;
    private long flushedBytes;

    ParquetWriter(OutputStream out, TableSchema schema, TableDefinition.Compression compression, long groupBytes)
            throws IOException {
        this.out = out;
        this.groupBytes = groupBytes;
        this.schema = schema;
        indexes = schema.dataIndexes();
        columns = schema.dataFields().stream()
                .map(field -> new ParquetColumn(
                        Field.of(schema.spellings().getOrDefault(field.name(), field.name()), field.type())))
                .toArray(ParquetColumn[]::new);
        writers = new ParquetPages[columns.length];
        messageType = new MessageType(
                "taruca",
                Arrays.stream(columns)
                        .<org.apache.parquet.schema.Type>map(ParquetColumn::schema)
                        .collect(toList()));
        codec = compression == TableDefinition.Compression.NONE
                ? CompressionCodecName.UNCOMPRESSED
                : CompressionCodecName.valueOf(compression.name());
        file = new ParquetFileWriter(
                new StreamFile(out),
                messageType,
                ParquetFileWriter.Mode.CREATE,
                groupBytes,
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
        for (int i = 0; i < writers.length; i++) {
            writers[i].add(batch.column(indexes[i]), from, to);
        }
        rowsInGroup += to - from;
        if (size() - flushedBytes > groupBytes) {
            endGroup();
        }
    }

    private void startGroup() {
        pages = new ColumnChunkPageWriteStore(
                codecs.getCompressor(codec),
                messageType,
                new HeapByteBufferAllocator(),
                PROPERTIES.getColumnIndexTruncateLength(),
                true);
        int next = 0;
        for (ColumnDescriptor column : messageType.getColumns()) {
            writers[next] = new ParquetPages(columns[next], pages.getPageWriter(column), scratch);
            next++;
        }
    }

    private void endGroup() throws IOException {
        if (pages != null) {
            for (ParquetPages writer : writers) {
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
        for (int i = 0; pages != null && i < writers.length; i++) {
            size += writers[i].size();
        }
        return size;
    }

    @Override
    public void close() throws IOException {
        try {
            endGroup();
            file.end(ReaderHints.of(schema));
        } finally {
            codecs.release();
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
