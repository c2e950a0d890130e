package io.taruca.storage;

import java.util.Arrays;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Row;

import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** One column in Parquet. Hive 3 reads decimals only as fixed-length bytes, and timestamps only as INT96. */
final class ParquetColumn {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_A_DAY = 86_400_000_000L;
    private static final int INT96_BYTES = 12;
    private static final int DEFINED = 1;

    private final Field field;
    private final ColumnType.Kind kind;
    private final int decimalBytes;

    ParquetColumn(Field field) {
        this.field = field;
        this.kind = field.type().kind();
        this.decimalBytes = BigInteger.TEN.pow(field.type().precision()).subtract(BigInteger.ONE).bitLength() / Byte.SIZE + 1;
    }

    Type schema() {
        return builder().named(field.name());
    }

    private Types.PrimitiveBuilder<org.apache.parquet.schema.PrimitiveType> builder() {
        switch (kind) {
            case STRING:
                return Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case TINYINT:
                return Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.intType(Byte.SIZE, true));
            case SMALLINT:
                return Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.intType(Short.SIZE, true));
            case INT:
                return Types.optional(PrimitiveTypeName.INT32);
            case BIGINT:
                return Types.optional(PrimitiveTypeName.INT64);
            case DECIMAL:
                return Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY).length(decimalBytes)
                        .as(LogicalTypeAnnotation.decimalType(field.type().scale(), field.type().precision()));
            case DATE:
                return Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP:
                return Types.optional(PrimitiveTypeName.INT96);
            default:
                return Types.optional(PrimitiveTypeName.valueOf(kind.name()));
        }
    }

    void write(Row row, int index, ColumnWriter writer) {
        if (row.isNull(index)) {
            writer.writeNull(0, 0);
            return;
        }
        switch (kind) {
            case STRING:
                writer.write(Binary.fromReusedByteArray(row.array(index), row.offset(index), row.length(index)), 0, DEFINED);
                break;
            case BOOLEAN:
                writer.write(row.number(index) != 0, 0, DEFINED);
                break;
            case BIGINT:
                writer.write(row.number(index), 0, DEFINED);
                break;
            case FLOAT:
                writer.write((float) row.doubleValue(index), 0, DEFINED);
                break;
            case DOUBLE:
                writer.write(row.doubleValue(index), 0, DEFINED);
                break;
            case DECIMAL:
                writer.write(Binary.fromConstantByteArray(decimal(row, index)), 0, DEFINED);
                break;
            case TIMESTAMP:
                writer.write(Binary.fromConstantByteArray(int96(row.number(index))), 0, DEFINED);
                break;
            default:
                writer.write((int) row.number(index), 0, DEFINED);
        }
    }

    private byte[] decimal(Row row, int index) {
        byte[] fixed = new byte[decimalBytes];
        if (field.type().heldAsBytes()) {
            int padding = decimalBytes - row.length(index);
            Arrays.fill(fixed, 0, padding, (byte) (row.array(index)[row.offset(index)] >> 7));
            System.arraycopy(row.array(index), row.offset(index), fixed, padding, row.length(index));
        } else {
            long rest = row.number(index);
            for (int i = decimalBytes - 1; i >= 0; i--, rest >>= Byte.SIZE) {
                fixed[i] = (byte) rest;
            }
        }
        return fixed;
    }

    private static byte[] int96(long micros) {
        return ByteBuffer.allocate(INT96_BYTES).order(ByteOrder.LITTLE_ENDIAN)
                .putLong(Math.floorMod(micros, MICROS_A_DAY) * 1000)
                .putInt((int) Math.floorDiv(micros, MICROS_A_DAY) + JULIAN_DAY_OF_1970)
                .array();
    }
}
