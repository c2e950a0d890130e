package io.taruca.input;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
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
    private final List<Function<ColumnReader, Object>> getters = new ArrayList<>();
    private MessageType wanted = new MessageType("none");
    private ColumnReader[] columns = {};
    private long leftInRowGroup;

    ParquetRecords(InputFile input, Configuration hadoop) throws IOException {
        file = ParquetFileReader.open(
                HadoopInputFile.fromPath(new Path(input.location().uri()), hadoop),
                HadoopReadOptions.builder(hadoop)
                        .usePageChecksumVerification(true)
                        .build());
    }

    @Override
    public List<String> names() {
        return file.getFileMetaData().getSchema().getFields().stream()
                .map(Type::getName)
                .collect(toList());
    }

    @Override
    public void start(int[] fields) throws IOException {
        List<Type> types = Arrays.stream(fields)
                .mapToObj(file.getFileMetaData().getSchema()::getType)
                .collect(toList());
        for (Type type : types) {
            getters.add(getter(type));
        }
        wanted = new MessageType("wanted", types);
        file.setRequestedSchema(wanted);
    }

    @Override
    public @Nullable Object[] next() throws IOException {
        while (leftInRowGroup == 0) {
            PageReadStore pages = file.readNextRowGroup();
            if (pages == null) {
                return null;
            }
            ColumnReadStore store = new ColumnReadStoreImpl(
                    pages,
                    new GroupRecordConverter(wanted).getRootConverter(),
                    wanted,
                    file.getFileMetaData().getCreatedBy());
            columns = wanted.getColumns().stream().map(store::getColumnReader).toArray(ColumnReader[]::new);
            leftInRowGroup = pages.getRowCount();
        }
        leftInRowGroup--;
        Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            ColumnReader column = columns[i];
            if (column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel()) {
                values[i] = getters.get(i).apply(column);
            }
            column.consume();
        }
        return values;
    }

    private static Function<ColumnReader, Object> getter(Type type) throws IOException {
        if (!type.isPrimitive() || type.isRepetition(Type.Repetition.REPEATED)) {
            throw TypedRecords.unsupported(type.getName(), "list or group");
        }
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        switch (type.asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN:
                return ColumnReader::getBoolean;
            case FLOAT:
                return ColumnReader::getFloat;
            case DOUBLE:
                return ColumnReader::getDouble;
            case INT32:
                return integer(
                        unsigned(meaning)
                                ? column -> Integer.toUnsignedLong(column.getInteger())
                                : ColumnReader::getInteger,
                        type);
            case INT64:
                return integer(ColumnReader::getLong, type);
            case INT96:
                return column -> {
                    NanoTime time = NanoTime.fromBinary(column.getBinary());
                    return Instant.ofEpochSecond(
                            (time.getJulianDay() - JULIAN_DAY_OF_1970) * 86_400, time.getTimeOfDayNanos());
                };
            default:
                if (meaning instanceof DecimalLogicalTypeAnnotation) {
                    int scale = ((DecimalLogicalTypeAnnotation) meaning).getScale();
                    return column ->
                            new BigDecimal(new BigInteger(column.getBinary().getBytes()), scale);
                }
                return column -> ByteBuffer.wrap(column.getBinary().getBytes());
        }
    }

    private static boolean unsigned(@Nullable LogicalTypeAnnotation meaning) {
        return meaning instanceof IntLogicalTypeAnnotation && !((IntLogicalTypeAnnotation) meaning).isSigned();
    }

    private static Function<ColumnReader, Object> integer(ToLongFunction<ColumnReader> stored, Type type)
            throws IOException {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation) {
            int scale = ((DecimalLogicalTypeAnnotation) meaning).getScale();
            return column -> BigDecimal.valueOf(stored.applyAsLong(column), scale);
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return column -> LocalDate.ofEpochDay(stored.applyAsLong(column));
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation) {
            TimestampLogicalTypeAnnotation timestamp = (TimestampLogicalTypeAnnotation) meaning;
            long perSecond = timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS
                    ? 1000
                    : timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MICROS ? 1_000_000 : 1_000_000_000;
            return column -> {
                Instant instant = TypedRecords.instant(stored.applyAsLong(column), perSecond);
                return timestamp.isAdjustedToUTC() ? instant : TypedRecords.wallClock(instant);
            };
        }
        if (meaning != null && !(meaning instanceof IntLogicalTypeAnnotation)) {
            throw TypedRecords.unsupported(type.getName(), meaning);
        }
        return unsigned(meaning) ? column -> Long.toUnsignedString(stored.applyAsLong(column)) : stored::applyAsLong;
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
