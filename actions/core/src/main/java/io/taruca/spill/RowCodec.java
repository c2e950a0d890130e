package io.taruca.spill;

import io.taruca.common.Bytes;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Some columns of a row as bytes, for holding it until its partition is written. Equal values give equal bytes. */
public final class RowCodec {
    private static final int NULL = -1;
    private static final byte NO_NUMBER = 0;
    private static final byte SHORT_NUMBER = 1;
    private static final byte LONG_NUMBER = 2;

    private final int[] numbers;
    private final int[] arrays;

    public RowCodec(TableSchema schema, int[] columns) {
        numbers = Arrays.stream(columns)
                .filter(i -> !schema.fields().get(i).type().heldAsBytes())
                .toArray();
        arrays = Arrays.stream(columns)
                .filter(i -> schema.fields().get(i).type().heldAsBytes())
                .toArray();
    }

    public void encode(Row row, Bytes to) {
        int most = numbers.length * (1 + Long.BYTES) + arrays.length * Integer.BYTES;
        for (int column : arrays) {
            most += row.isNull(column) ? 0 : row.length(column);
        }
        ByteBuffer out = to.room(most);
        for (int column : numbers) {
            long value = row.number(column);
            if (row.isNull(column)) {
                out.put(NO_NUMBER);
            } else if (value == (int) value) {
                out.put(SHORT_NUMBER).putInt((int) value);
            } else {
                out.put(LONG_NUMBER).putLong(value);
            }
        }
        for (int column : arrays) {
            if (row.isNull(column)) {
                out.putInt(NULL);
            } else {
                out.putInt(row.length(column)).put(row.array(column), row.offset(column), row.length(column));
            }
        }
    }

    /** The row's strings point into {@code in}. */
    void decode(ByteBuffer in, Row row) {
        for (int column : numbers) {
            byte width = in.get();
            if (width == NO_NUMBER) {
                row.setNull(column);
            } else {
                row.setNumber(column, width == SHORT_NUMBER ? in.getInt() : in.getLong());
            }
        }
        for (int column : arrays) {
            int length = in.getInt();
            if (length == NULL) {
                row.setNull(column);
            } else {
                row.setBytes(column, in.array(), in.arrayOffset() + in.position(), length);
                in.position(in.position() + length);
            }
        }
    }
}
