package io.taruca.fileformat;

import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.data.Vector;
import io.taruca.definition.TableDefinition;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneRules;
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
final class OrcWriter implements BatchWriter {

    /** A column's dictionary starts with about this much memory. */
    private static final long DICTIONARY_BYTES = 256 << 10;

    /** A column has three streams of two buffers each, which count towards its stripe even while they are empty. */
    private static final int BUFFERS_A_COLUMN = 6;

    private static final int NARROW_BUFFER_BYTES = 2 << 10;

    private static final int BATCH_VALUES = 100_000;

    private final FSDataOutputStream out;
    private final org.apache.orc.Writer file;
    private final VectorizedRowBatch batch;
    private final int[] indexes;
    private final ColumnType[] types;
    private final ZoneRules zone;

    OrcWriter(OutputStream stream, TableSchema schema, TableDefinition.Compression compression) throws IOException {

        indexes = schema.dataIndexes();
        types = schema.dataFields().stream().map(Field::type).toArray(ColumnType[]::new);
        zone = schema.zone().getRules();
        TypeDescription orcSchema = TypeDescription.createStruct();
        schema.dataFields()
                .forEach(field -> orcSchema.addField(
                        field.name(), TypeDescription.fromString(field.type().toString())));
        out = new FSDataOutputStream(stream, null);
        Configuration settings = new Configuration(false);
        // By default it looks at its memory only every 5,000 rows, however long they are.
        OrcConf.ROWS_BETWEEN_CHECKS.setInt(settings, 1);
        // With many values, the hashed dictionary is slower still and takes memory that the writer does not count.
        OrcConf.DICTIONARY_IMPL.setString(settings, "rbtree");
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
                TypeDescription.RowBatchVersion.USE_DECIMAL64,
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

    /** The library has copied each batch by the time it returns, so strings can stay where they are. */
    @Override
    public void write(Batch rows, int from, int to) throws IOException {
        for (int start = from; start < to; start += batch.getMaxSize()) {
            batch.size = Math.min(batch.getMaxSize(), to - start);
            for (int i = 0; i < indexes.length; i++) {
                fill(batch.cols[i], rows.column(indexes[i]), start, batch.size, types[i]);
            }
            file.addRowBatch(batch);
        }
    }

    private void fill(ColumnVector vector, Vector values, int start, int count, ColumnType type) {
        System.arraycopy(values.nulls(), start, vector.isNull, 0, count);
        vector.noNulls = true;
        for (int at = 0; at < count; at++) {
            vector.noNulls &= !vector.isNull[at];
        }
        long[] numbers = values.numbers();
        if (vector instanceof LongColumnVector) {
            System.arraycopy(numbers, start, ((LongColumnVector) vector).vector, 0, count);
            return;
        }
        for (int at = 0; at < count; at++) {
            if (!vector.isNull[at]) {
                set(vector, at, numbers[start + at], values.bytes(), type);
            }
        }
    }

    private void set(ColumnVector vector, int at, long number, byte[] bytes, ColumnType type) {
        if (vector instanceof BytesColumnVector) {
            ((BytesColumnVector) vector).setRef(at, bytes, Vector.start(number), Vector.length(number));
        } else if (vector instanceof DoubleColumnVector) {
            ((DoubleColumnVector) vector).vector[at] = Double.longBitsToDouble(number);
        } else if (vector instanceof TimestampColumnVector) {
            Instant instant = Row.instant(number);
            ((TimestampColumnVector) vector).time[at] =
                    instant.toEpochMilli() + zone.getOffset(instant).getTotalSeconds() * 1000L;
            ((TimestampColumnVector) vector).nanos[at] = instant.get(ChronoField.NANO_OF_SECOND);
        } else {
            ((DecimalColumnVector) vector)
                    .vector[at].setFromBigIntegerBytesAndScale(
                            bytes, Vector.start(number), Vector.length(number), type.scale());
        }
    }

    @Override
    public long size() {
        // What is buffered is not yet compressed.
        return out.size() + file.estimateMemory() / 4;
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();

        } finally {
            out.close();
        }
    }
}
