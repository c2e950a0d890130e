package io.taruca.fileformat;

import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** ORC keeps a timestamp as a clock reading, which every reader shows unchanged. */
final class OrcRowWriter implements RowWriter {

    /** A column's dictionary starts with about this much memory. */
    private static final long DICTIONARY_BYTES = 256 << 10;

    /** A column has three streams of two buffers each, which count towards its stripe even while they are empty. */
    private static final int BUFFERS_A_COLUMN = 6;

    private static final int NARROW_BUFFER_BYTES = 2 << 10;
    private static final int BATCH_VALUES = 100_000;
    private static final int BATCH_BYTES = 2 << 20;

    private final FSDataOutputStream out;
    private final org.apache.orc.Writer file;
    private final VectorizedRowBatch batch;
    private final int[] indexes;
    private final ColumnType[] types;
    private final ZoneId zone;
    private long batchBytes;

    OrcRowWriter(OutputStream stream, TableSchema schema, TableDefinition.Compression compression) throws IOException {
        indexes = schema.dataIndexes();
        types = schema.dataFields().stream().map(Field::type).toArray(ColumnType[]::new);
        zone = schema.zone();
        TypeDescription orcSchema = TypeDescription.createStruct();
        schema.dataFields()
                .forEach(field -> orcSchema.addField(
                        field.name(), TypeDescription.fromString(field.type().toString())));
        out = new FSDataOutputStream(stream, null);
        Configuration settings = new Configuration(false);
        // By default it looks at its memory only every 5,000 rows, however long they are.
        OrcConf.ROWS_BETWEEN_CHECKS.setInt(settings, 1);
        boolean wide = types.length * DICTIONARY_BYTES > BUFFER_BYTES * 2;
        if (wide) {
            OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(settings, 0);
        }
        OrcFile.WriterOptions options = OrcFile.writerOptions(settings)
                .setSchema(orcSchema)
                .compress(
                        compression == TableDefinition.Compression.GZIP
                                ? CompressionKind.ZLIB
                                : CompressionKind.valueOf(compression.name()))
                .stripeSize(BUFFER_BYTES / 2)
                .blockPadding(false)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true);
        if (wide) {
            options.bufferSize(NARROW_BUFFER_BYTES)
                    .enforceBufferSize()
                    .stripeSize(BUFFER_BYTES / 2 + (long) types.length * BUFFERS_A_COLUMN * NARROW_BUFFER_BYTES);
        }
        options.physicalWriter(new PhysicalFsWriter(out, options, new WriterEncryptionVariant[0]));
        // With a physical writer, the file system and the path are only names.
        file = new WriterImpl(null, new Path(UUID.randomUUID().toString()), options);
        batch = orcSchema.createRowBatch(
                Math.min(VectorizedRowBatch.DEFAULT_SIZE, BATCH_VALUES / Math.max(1, types.length)));
        for (ColumnVector vector : batch.cols) {
            if (vector instanceof DateColumnVector) {
                ((DateColumnVector) vector).changeCalendar(true, false);
            } else if (vector instanceof TimestampColumnVector) {
                ((TimestampColumnVector) vector).setIsUTC(true);
                ((TimestampColumnVector) vector).changeCalendar(true, false);
            }
        }
    }

    @Override
    public void write(Row row) throws IOException {
        for (int i = 0; i < indexes.length; i++) {
            set(batch.cols[i], batch.size, row, indexes[i], types[i]);
        }
        if (++batch.size == batch.getMaxSize() || batchBytes > BATCH_BYTES) {
            flush();
        }
    }

    private void set(ColumnVector vector, int at, Row row, int index, ColumnType type) {
        if (row.isNull(index)) {
            vector.noNulls = false;
            vector.isNull[at] = true;
        } else if (vector instanceof LongColumnVector) {
            ((LongColumnVector) vector).vector[at] = row.number(index);
        } else if (vector instanceof BytesColumnVector) {
            // A copy would cost each column a buffer of its own. The row's array does not change.
            ((BytesColumnVector) vector).setRef(at, row.array(index), row.offset(index), row.length(index));
            batchBytes += row.length(index);
        } else if (vector instanceof DoubleColumnVector) {
            ((DoubleColumnVector) vector).vector[at] = row.doubleValue(index);
        } else if (vector instanceof TimestampColumnVector) {
            Instant instant = Row.instant(row.number(index));
            ((TimestampColumnVector) vector).time[at] =
                    instant.toEpochMilli() + zone.getRules().getOffset(instant).getTotalSeconds() * 1000L;
            ((TimestampColumnVector) vector).nanos[at] = instant.get(ChronoField.NANO_OF_SECOND);
        } else if (type.heldAsBytes()) {
            ((DecimalColumnVector) vector)
                    .vector[at].setFromBigIntegerBytesAndScale(
                            row.array(index), row.offset(index), row.length(index), type.scale());
        } else {
            ((DecimalColumnVector) vector).vector[at].setFromLongAndScale(row.number(index), type.scale());
        }
    }

    private void flush() throws IOException {
        file.addRowBatch(batch);
        // The batch's own reset would give each string column a buffer.
        for (ColumnVector vector : batch.cols) {
            Arrays.fill(vector.isNull, false);
            vector.noNulls = true;
        }
        batch.size = 0;
        batchBytes = 0;
    }

    @Override
    public long size() {
        // What is buffered is not yet compressed.
        return out.size() + file.estimateMemory() / 4;
    }

    @Override
    public void close() throws IOException {
        try {
            flush();
            file.close();
        } finally {
            out.close();
        }
    }
}
