package io.taruca.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.RecordReader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TypeDescription;

final class OrcRecords implements TypedRecords {
    private static final long BATCH_BYTES = 8 << 20;

    private final org.apache.orc.Reader file;
    private final RecordReader rows;
    private final VectorizedRowBatch batch;
    private int[] fields = {};
    private TypeDescription[] types = {};
    private int current = -1;

    OrcRecords(InputFile input, Configuration hadoop) throws IOException {
        Path path = new Path(input.location().uri());
        org.apache.orc.Reader opened = open(path, hadoop);
        // Only Java's writer ever used the Julian calendar, which the library assumes of every file that names none.
        if (opened.getFileTail().getFooter().getWriter() != OrcFile.WriterImplementation.ORC_JAVA.getId()) {
            opened.close();
            Configuration proleptic = new Configuration(hadoop);
            OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(proleptic, true);
            opened = open(path, proleptic);
        }
        file = opened;
        rows = file.rows();
        long rowBytes = file.getSchema().getMaximumId() * 32L;
        for (ColumnStatistics column : file.getStatistics()) {
            rowBytes += column instanceof StringColumnStatistics
                    ? ((StringColumnStatistics) column).getSum() / Math.max(1, file.getNumberOfRows())
                    : 0;
        }
        batch = file.getSchema().createRowBatch((int)
                Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, BATCH_BYTES / Math.max(1, rowBytes))));
    }

    private static org.apache.orc.Reader open(Path path, Configuration hadoop) throws IOException {
        return OrcFile.createReader(
                path, OrcFile.readerOptions(hadoop).useUTCTimestamp(true).convertToProlepticGregorian(true));
    }

    @Override
    public List<String> names() {
        return file.getSchema().getFieldNames();
    }

    @Override
    public void start(int[] wanted) {
        fields = wanted;
        types = file.getSchema().getChildren().toArray(new TypeDescription[0]);
    }

    @Override
    public @Nullable Object[] next() throws IOException {
        if (++current >= batch.size) {
            current = 0;
            if (!rows.nextBatch(batch)) {
                return null;
            }
        }
        Object[] values = new Object[fields.length];
        for (int i = 0; i < values.length; i++) {
            ColumnVector vector = batch.cols[fields[i]];
            int row = vector.isRepeating ? 0 : current;
            if (vector.noNulls || !vector.isNull[row]) {
                values[i] = value(fields[i], vector, row);
            }
        }
        return values;
    }

    private Object value(int field, ColumnVector vector, int row) {
        TypeDescription type = types[field];
        switch (type.getCategory()) {
            case BOOLEAN:
                return ((LongColumnVector) vector).vector[row] != 0;
            case BYTE:
            case SHORT:
            case INT:
            case LONG:
                return integer(field, ((LongColumnVector) vector).vector[row]);
            case DATE:
                return LocalDate.ofEpochDay(((LongColumnVector) vector).vector[row]);
            case FLOAT:
                return (float) ((DoubleColumnVector) vector).vector[row];
            case DOUBLE:
                return ((DoubleColumnVector) vector).vector[row];
            case DECIMAL:
                return ((DecimalColumnVector) vector).vector[row].toFormatString(type.getScale());
            case TIMESTAMP:
            case TIMESTAMP_INSTANT:
                TimestampColumnVector times = (TimestampColumnVector) vector;
                // Arrow's writer gives a time before 1970 negative nanoseconds, which are in its milliseconds too.
                Instant instant = Instant.ofEpochSecond(
                        Math.floorDiv(times.time[row] - times.nanos[row] / 1_000_000, 1000L), times.nanos[row]);
                return type.getCategory() == TypeDescription.Category.TIMESTAMP
                        ? TypedRecords.wallClock(instant)
                        : instant;
            default:
                if (!(vector instanceof BytesColumnVector)) {
                    throw TypedRecords.unsupported(names().get(field), type);
                }
                BytesColumnVector bytes = (BytesColumnVector) vector;
                return ByteBuffer.wrap(
                        Arrays.copyOfRange(bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]));
        }
    }

    private Object integer(int field, long value) {
        String sparkType = types[field].getAttributeValue(SPARK_TYPE);
        if (sparkType != null && sparkType.startsWith("interval")) {
            throw TypedRecords.unsupported(names().get(field), sparkType);
        }
        return "timestamp_ntz".equals(sparkType)
                ? TypedRecords.wallClock(TypedRecords.instant(value, 1_000_000))
                : value;
    }

    @Override
    public double shareRead(long records) {
        return (double) records / Math.max(1, file.getNumberOfRows());
    }

    @Override
    public void close() throws IOException {
        rows.close();
        file.close();
    }
}
