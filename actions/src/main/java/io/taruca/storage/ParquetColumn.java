package io.taruca.storage;

import io.taruca.common.Bytes;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Row;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** One column's type and plain values in Parquet. Hive 3 reads decimals only as fixed bytes, and timestamps as INT96. */
final class ParquetColumn {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_A_DAY = 86_400_000_000L;
    private static final int WIDEST_NUMBER = 16;

    private final ColumnType type;
    private final ColumnType.Kind kind;
    private final int decimalBytes;
    private final PrimitiveType schema;

    ParquetColumn(Field field) {
        type = field.type();
        kind = type.kind();
        decimalBytes =
                BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE).bitLength() / Byte.SIZE + 1;
        schema = builder().named(field.name());
    }

    ColumnType type() {
        return type;
    }

    PrimitiveType schema() {
        return schema;
    }

    private Types.PrimitiveBuilder<PrimitiveType> builder() {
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
                return Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(decimalBytes)
                        .as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
            case DATE:
                return Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP:
                return Types.optional(PrimitiveTypeName.INT96);
            default:
                return Types.optional(PrimitiveTypeName.valueOf(kind.name()));
        }
    }

    /** Version 1 of the format has no dictionaries of these. */
    boolean takesDictionary() {
        return kind != ColumnType.Kind.BOOLEAN && kind != ColumnType.Kind.DECIMAL;
    }

    /** Appends a value in the PLAIN encoding, except that a boolean takes a whole byte. */
    void encode(Row row, int index, Bytes to) {
        if (kind == ColumnType.Kind.STRING) {
            to.room(Integer.BYTES + row.length(index))
                    .putInt(row.length(index))
                    .put(row.array(index), row.offset(index), row.length(index));
            return;
        }
        ByteBuffer out = to.room(WIDEST_NUMBER);
        long number = row.number(index);
        switch (kind) {
            case BOOLEAN:
                out.put((byte) number);
                break;
            case BIGINT:
            case DOUBLE:
                out.putLong(number);
                break;
            case FLOAT:
                out.putFloat((float) row.doubleValue(index));
                break;
            case DECIMAL:
                encodeDecimal(row, index, out);
                break;
            case TIMESTAMP:
                out.putLong(Math.floorMod(number, MICROS_A_DAY) * 1000)
                        .putInt((int) Math.floorDiv(number, MICROS_A_DAY) + JULIAN_DAY_OF_1970);
                break;
            default:
                out.putInt((int) number);
        }
    }

    private void encodeDecimal(Row row, int index, ByteBuffer out) {
        if (type.heldAsBytes()) {
            for (int i = row.length(index); i < decimalBytes; i++) {
                out.put((byte) (row.array(index)[row.offset(index)] >> 7));
            }
            out.put(row.array(index), row.offset(index), row.length(index));
        } else {
            for (int i = decimalBytes - 1; i >= 0; i--) {
                out.put((byte) (row.number(index) >> (i * Byte.SIZE)));
            }
        }
    }

    /** Widens {@code statistics} to a value. INT96 has no order, and so no bounds. */
    void include(Row row, int index, Statistics<?> statistics) {
        switch (kind) {
            case STRING:
                statistics.updateStats(Binary.fromConstantByteArray(row.bytes(index)));
                break;
            case DECIMAL:
                ByteBuffer fixed = ByteBuffer.allocate(decimalBytes);
                encodeDecimal(row, index, fixed);
                statistics.updateStats(Binary.fromConstantByteArray(fixed.array()));
                break;
            case BOOLEAN:
                statistics.updateStats(row.number(index) != 0);
                break;
            case BIGINT:
                statistics.updateStats(row.number(index));
                break;
            case FLOAT:
                statistics.updateStats((float) row.doubleValue(index));
                break;
            case DOUBLE:
                statistics.updateStats(row.doubleValue(index));
                break;
            case TIMESTAMP:
                break;
            default:
                statistics.updateStats((int) row.number(index));
        }
    }
}
