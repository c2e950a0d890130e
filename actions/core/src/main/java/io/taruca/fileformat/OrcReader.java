package io.taruca.fileformat;

import io.taruca.data.Vector;
import io.taruca.io.Location;
import io.taruca.parse.RawValues;
import io.taruca.parse.RawValues.Form;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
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
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;

/** An ORC file's flat fields. A section is a stripe. */
final class OrcReader implements BatchReader {
    private static final long BATCH_BYTES = 8 << 20;
    private static final long NANOS_A_SECOND = 1_000_000_000;

    private final Reader file;
    private final Iterator<StripeInformation> stripes;
    private final int rowsThatFit;
    private final boolean[] included;
    private int[] wanted = {};

    OrcReader(Location location, Configuration hadoop) throws IOException {
        Path path = new Path(location.uri());
        Reader opened = open(path, hadoop);
        // Only Java's writer ever used the Julian calendar, which the library assumes of every file that names none.
        if (opened.getFileTail().getFooter().getWriter() != OrcFile.WriterImplementation.ORC_JAVA.getId()) {
            opened.close();
            Configuration proleptic = new Configuration(hadoop);
            OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(proleptic, true);
            opened = open(path, proleptic);
        }
        file = opened;
        stripes = file.getStripes().iterator();
        included = new boolean[file.getSchema().getMaximumId() + 1];
        long rowBytes = included.length * 32L;
        for (ColumnStatistics column : file.getStatistics()) {
            rowBytes += column instanceof StringColumnStatistics
                    ? ((StringColumnStatistics) column).getSum() / Math.max(1, file.getNumberOfRows())
                    : 0;
        }
        rowsThatFit = (int) Math.max(1, BATCH_BYTES / Math.max(1, rowBytes));
    }

    private static Reader open(Path path, Configuration hadoop) throws IOException {
        return OrcFile.createReader(
                path, OrcFile.readerOptions(hadoop).useUTCTimestamp(true).convertToProlepticGregorian(true));
    }

    @Override
    public List<String> names() {
        return file.getSchema().getFieldNames();
    }

    @Override
    public void select(int[] fields) {
        wanted = fields;
        included[0] = true;
        for (int field : fields) {
            Arrays.fill(included, type(field).getId(), type(field).getMaximumId() + 1, true);
        }
    }

    private TypeDescription type(int field) {
        return file.getSchema().getChildren().get(field);
    }

    @Override
    public @Nullable Section next() throws IOException {
        return stripes.hasNext() ? new Stripe(stripes.next()) : null;
    }

    private final class Stripe implements Section {
        private final long rows;
        private final RecordReader reader;
        private @Nullable VectorizedRowBatch batch;

        Stripe(StripeInformation stripe) throws IOException {
            rows = stripe.getNumberOfRows();
            reader = file.rows(
                    file.options().range(stripe.getOffset(), stripe.getLength()).include(included));
        }

        @Override
        public long rows() {
            return rows;
        }

        @Override
        public int read(RawValues[] fields, int mostRows) throws IOException {
            if (batch == null) {
                batch = file.getSchema()
                        .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, Math.min(mostRows, rowsThatFit));
            }
            int count = reader.nextBatch(batch) ? batch.size : 0;
            for (int i = 0; count > 0 && i < fields.length; i++) {
                copy(wanted[i], batch.cols[wanted[i]], count, fields[i]);
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }

    private void copy(int field, ColumnVector from, int count, RawValues to) {
        TypeDescription type = type(field);
        String sparkType = String.valueOf(type.getAttributeValue(Spellings.SPARK_TYPE));
        Form form = sparkType.equals("timestamp_ntz") ? Form.CLOCK : formOf(type);
        Vector vector =
                to.reset(form, type.getCategory() == TypeDescription.Category.DECIMAL ? type.getScale() : 0, count);
        boolean readable = type.getCategory().isPrimitive() && !sparkType.startsWith("interval");
        for (int row = 0; row < count; row++) {
            int at = from.isRepeating ? 0 : row;
            if (!from.noNulls && from.isNull[at]) {
                vector.setNull(row);
            } else if (!readable) {
                throw Unsupported.type(names().get(field), type.getCategory().isPrimitive() ? sparkType : type);
            } else if (from instanceof LongColumnVector && form == Form.CLOCK) {
                to.setTicks(row, ((LongColumnVector) from).vector[at], 1_000_000);
            } else {
                copy(from, at, to, row, type.getScale());
            }
        }
    }

    private static void copy(ColumnVector from, int at, RawValues to, int row, int scale) {
        if (from instanceof LongColumnVector) {
            to.vector().set(row, ((LongColumnVector) from).vector[at]);
        } else if (from instanceof BytesColumnVector) {
            BytesColumnVector bytes = (BytesColumnVector) from;
            if (bytes.length[at] == 0) {
                to.vector().set(row, 0);
            } else {
                to.vector().setBytes(row, bytes.vector[at], bytes.start[at], bytes.length[at]);
            }
        } else if (from instanceof DoubleColumnVector) {
            to.vector().set(row, Double.doubleToRawLongBits(((DoubleColumnVector) from).vector[at]));
        } else if (from instanceof TimestampColumnVector) {
            // Arrow's writer gives a time before 1970 negative nanoseconds, which are in its milliseconds too.
            long nanos = ((TimestampColumnVector) from).nanos[at];
            long seconds = Math.floorDiv(((TimestampColumnVector) from).time[at] - nanos / 1_000_000, 1000L);
            to.setTime(row, seconds + Math.floorDiv(nanos, NANOS_A_SECOND), (int) Math.floorMod(nanos, NANOS_A_SECOND));
        } else {
            byte[] unscaled =
                    ((DecimalColumnVector) from).vector[at].getHiveDecimal().bigIntegerBytesScaled(scale);
            to.setUnscaled(row, unscaled, 0, unscaled.length);
        }
    }

    private static Form formOf(TypeDescription type) {
        switch (type.getCategory()) {
            case BOOLEAN:
                return Form.BOOLEAN;
            case BYTE:
            case SHORT:
            case INT:
            case LONG:
            case DECIMAL:
                return Form.EXACT;
            case DATE:
                return Form.DATE;
            case FLOAT:
                return Form.FLOAT;
            case DOUBLE:
                return Form.DOUBLE;
            case TIMESTAMP:
                return Form.CLOCK;
            case TIMESTAMP_INSTANT:
                return Form.INSTANT;
            default:
                return Form.TEXT;
        }
    }

    @Override
    public double shareRead(long rows) {
        return (double) rows / Math.max(1, file.getNumberOfRows());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
