package io.taruca.fileformat;

import io.taruca.common.Bytes;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Vector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** One column's type and plain values in Parquet. */
final class ParquetColumn {

    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int MAX_INT_DIGITS = 9;
    private static final long MICROS_A_DAY = 86_400_000_000L;

    private final ColumnType type;
    private final ColumnType.Kind kind;
    private final boolean forHive;
    private final int decimalBytes;
    private final PrimitiveType schema;

    ParquetColumn(Field field, ParquetDialect dialect, int id) {
        forHive = dialect == ParquetDialect.HIVE;
        type = field.type();
        kind = type.kind();
        decimalBytes =
                BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE).bitLength() / Byte.SIZE + 1;
        schema = (forHive ? builder() : builder().id(id)).named(field.name());
    }

    private boolean isInt96() {
        return forHive && kind == ColumnType.Kind.TIMESTAMP;
    }

    private boolean isFixedDecimal() {
        return kind == ColumnType.Kind.DECIMAL && (forHive || type.wideDecimal());
    }

    private boolean isSmallDecimal() {
        return kind == ColumnType.Kind.DECIMAL && type.precision() <= MAX_INT_DIGITS;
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
                return (isFixedDecimal()
                                ? Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                                        .length(decimalBytes)
                                : Types.optional(isSmallDecimal() ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64))
                        .as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
            case DATE:
                return Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP:
                return forHive
                        ? Types.optional(PrimitiveTypeName.INT96)
                        : Types.optional(PrimitiveTypeName.INT64)
                                .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
            default:
                return Types.optional(PrimitiveTypeName.valueOf(kind.name()));
        }
    }

    /** Version 1 of the format has no dictionaries of these. */
    boolean takesDictionary() {
        return kind != ColumnType.Kind.BOOLEAN && !isFixedDecimal();
    }

    /** The bytes of a value that is no string. A boolean takes a whole one until its page ends. */
    int width() {
        switch (kind) {
            case BOOLEAN:
                return 1;
            case BIGINT:
            case DOUBLE:
                return Long.BYTES;
            case DECIMAL:
                return isFixedDecimal() ? decimalBytes : isSmallDecimal() ? Integer.BYTES : Long.BYTES;
            case TIMESTAMP:
                return forHive ? Long.BYTES + Integer.BYTES : Long.BYTES;
            default:
                return Integer.BYTES;
        }
    }

    /** Appends the first {@code count} of a {@link Vector}'s numbers in the PLAIN encoding. */
    void encode(long[] numbers, int count, Bytes to) {
        int width = width();
        ByteBuffer out = to.room(count * width + Long.BYTES);
        int start = out.position();
        // Each long overwrites what the one before wrote beyond its width.
        if (isInt96()) {
            for (int i = 0; i < count; i++) {
                long day = Math.floorDiv(numbers[i], MICROS_A_DAY);
                out.putLong(start + i * width, (numbers[i] - day * MICROS_A_DAY) * 1000);
                out.putInt(start + i * width + Long.BYTES, (int) day + JULIAN_DAY_OF_1970);
            }
        } else if (isFixedDecimal()) {
            for (int i = 0; i < count; i++) {
                out.putLong(start + i * width, Long.reverseBytes(numbers[i] << (Long.SIZE - width * Byte.SIZE)));
            }
        } else if (kind == ColumnType.Kind.FLOAT) {
            for (int i = 0; i < count; i++) {
                out.putFloat(start + i * width, (float) Double.longBitsToDouble(numbers[i]));
            }
        } else {
            for (int i = 0; i < count; i++) {
                out.putLong(start + i * width, numbers[i]);
            }
        }
        out.position(start + count * width);
    }

    /** Widens {@code statistics} to a value. INT96 has no order, and so no bounds. */
    void include(long number, Statistics<?> statistics) {
        switch (schema.getPrimitiveTypeName()) {
            case FIXED_LEN_BYTE_ARRAY:
                Bytes fixed = new Bytes(decimalBytes);
                encode(new long[] {number}, 1, fixed);
                statistics.updateStats(Binary.fromConstantByteArray(fixed.copy().array()));
                break;
            case BOOLEAN:
                statistics.updateStats(number != 0);
                break;
            case INT64:
                statistics.updateStats(number);
                break;
            case FLOAT:
                statistics.updateStats((float) Double.longBitsToDouble(number));
                break;
            case DOUBLE:
                statistics.updateStats(Double.longBitsToDouble(number));
                break;
            case INT96:
                break;
            default:
                statistics.updateStats((int) number);
        }
    }
}
