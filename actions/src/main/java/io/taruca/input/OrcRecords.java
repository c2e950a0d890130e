package io.taruca.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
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
    public boolean advance() throws IOException {
        if (++current < batch.size) {
            return true;
        }
        current = 0;
        return rows.nextBatch(batch);
    }

    @Override
    public @Nullable String text(int field) throws IOException {
        ColumnVector vector = batch.cols[field];
        int row = vector.isRepeating ? 0 : current;
        if (!vector.noNulls && vector.isNull[row]) {
            return null;
        }
        TypeDescription type = file.getSchema().getChildren().get(field);
        switch (type.getCategory()) {
            case BOOLEAN:
                return String.valueOf(((LongColumnVector) vector).vector[row] != 0);
            case BYTE:
            case SHORT:
            case INT:
            case LONG:
                return Long.toString(((LongColumnVector) vector).vector[row]);
            case DATE:
                return LocalDate.ofEpochDay(((LongColumnVector) vector).vector[row])
                        .toString();
            case FLOAT:
                return Float.toString((float) ((DoubleColumnVector) vector).vector[row]);
            case DOUBLE:
                return Double.toString(((DoubleColumnVector) vector).vector[row]);
            case DECIMAL:
                return ((DecimalColumnVector) vector).vector[row].toFormatString(type.getScale());
            case TIMESTAMP:
            case TIMESTAMP_INSTANT:
                TimestampColumnVector times = (TimestampColumnVector) vector;
                return TypedRecords.timestamp(
                        Instant.ofEpochSecond(Math.floorDiv(times.time[row], 1000L), times.nanos[row]),
                        type.getCategory() == TypeDescription.Category.TIMESTAMP
                                ? ZoneKind.WALL_CLOCK
                                : ZoneKind.INSTANT);
            default:
                if (!(vector instanceof BytesColumnVector)) {
                    throw TypedRecords.unsupported(names().get(field), type);
                }
                BytesColumnVector bytes = (BytesColumnVector) vector;
                return TypedRecords.utf8(ByteBuffer.wrap(bytes.vector[row], bytes.start[row], bytes.length[row]));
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
