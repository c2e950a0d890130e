package io.taruca.input;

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
import org.apache.orc.OrcFile;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

final class OrcRecords implements TypedRecords {
    private final org.apache.orc.Reader file;
    private final RecordReader rows;
    private final VectorizedRowBatch batch;
    private int[] fields = {};
    private TypeDescription[] types = {};
    private int current = -1;

    OrcRecords(InputFile input, Configuration hadoop) throws IOException {
        file = OrcFile.createReader(
                new Path(input.location().uri()),
                OrcFile.readerOptions(hadoop).useUTCTimestamp(true).convertToProlepticGregorian(true));
        rows = file.rows();
        batch = file.getSchema().createRowBatch();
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

    private Object value(int field, ColumnVector vector, int row) throws IOException {
        TypeDescription type = types[field];
        switch (type.getCategory()) {
            case BOOLEAN:
                return ((LongColumnVector) vector).vector[row] != 0;
            case BYTE:
            case SHORT:
            case INT:
            case LONG:
                return ((LongColumnVector) vector).vector[row];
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
                Instant instant = Instant.ofEpochSecond(Math.floorDiv(times.time[row], 1000L), times.nanos[row]);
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
