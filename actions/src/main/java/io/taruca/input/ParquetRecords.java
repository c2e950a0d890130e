package io.taruca.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

final class ParquetRecords implements TypedRecords {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final ParquetFileReader file;
    private final MessageType schema;
    private @Nullable RecordReader<Group> rowGroup;
    private @Nullable Group record;
    private long leftInRowGroup;

    ParquetRecords(InputFile input, Configuration hadoop) throws IOException {
        file = ParquetFileReader.open(
                HadoopInputFile.fromPath(new Path(input.location().uri()), hadoop));
        schema = file.getFileMetaData().getSchema();
    }

    @Override
    public List<String> names() {
        return schema.getFields().stream().map(Type::getName).collect(toList());
    }

    @Override
    public boolean advance() throws IOException {
        while (leftInRowGroup == 0) {
            PageReadStore pages = file.readNextRowGroup();
            if (pages == null) {
                return false;
            }
            rowGroup =
                    new ColumnIOFactory().getColumnIO(schema).getRecordReader(pages, new GroupRecordConverter(schema));
            leftInRowGroup = pages.getRowCount();
        }
        leftInRowGroup--;
        record = requireNonNull(rowGroup).read();
        return true;
    }

    @Override
    public @Nullable String text(int field) throws IOException {
        Group values = requireNonNull(record);
        Type type = schema.getType(field);
        if (!type.isPrimitive() || type.isRepetition(Type.Repetition.REPEATED)) {
            throw TypedRecords.unsupported(type.getName(), "list or group");
        }
        if (values.getFieldRepetitionCount(field) == 0) {
            return null;
        }
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        switch (type.asPrimitiveType().getPrimitiveTypeName()) {
            case INT32:
                int value = values.getInteger(field, 0);
                return integer(unsigned(meaning) ? Integer.toUnsignedLong(value) : value, type);
            case INT64:
                return integer(values.getLong(field, 0), type);
            case INT96:
                NanoTime time = NanoTime.fromBinary(values.getInt96(field, 0));
                return Instant.ofEpochSecond(
                                (time.getJulianDay() - JULIAN_DAY_OF_1970) * 86_400, time.getTimeOfDayNanos())
                        .toString();
            case BINARY:
            case FIXED_LEN_BYTE_ARRAY:
                return meaning instanceof DecimalLogicalTypeAnnotation
                        ? new BigDecimal(
                                        new BigInteger(
                                                values.getBinary(field, 0).getBytes()),
                                        ((DecimalLogicalTypeAnnotation) meaning).getScale())
                                .toPlainString()
                        : TypedRecords.utf8(values.getBinary(field, 0).toByteBuffer());
            default:
                return values.getValueToString(field, 0);
        }
    }

    private static boolean unsigned(@Nullable LogicalTypeAnnotation meaning) {
        return meaning instanceof IntLogicalTypeAnnotation && !((IntLogicalTypeAnnotation) meaning).isSigned();
    }

    private static String integer(long value, Type type) throws IOException {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation) {
            return BigDecimal.valueOf(value, ((DecimalLogicalTypeAnnotation) meaning).getScale())
                    .toPlainString();
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(value).toString();
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation) {
            TimestampLogicalTypeAnnotation timestamp = (TimestampLogicalTypeAnnotation) meaning;
            long perSecond = timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS
                    ? 1000
                    : timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MICROS ? 1_000_000 : 1_000_000_000;
            return TypedRecords.timestamp(
                    value, perSecond, timestamp.isAdjustedToUTC() ? ZoneKind.INSTANT : ZoneKind.WALL_CLOCK);
        }
        if (meaning != null && !(meaning instanceof IntLogicalTypeAnnotation)) {
            throw TypedRecords.unsupported(type.getName(), meaning);
        }
        return unsigned(meaning) ? Long.toUnsignedString(value) : Long.toString(value);
    }

    @Override
    public double shareRead(long records) {
        return (double) records / Math.max(1, file.getRecordCount());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
