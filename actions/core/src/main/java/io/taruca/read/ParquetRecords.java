package io.taruca.read;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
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
    private final OldCalendar calendar;
    private MessageType wanted = new MessageType("none");
    private ColumnReader[] columns = {};
    private long leftInRowGroup;

    ParquetRecords(InputFile input, Configuration hadoop) throws IOException {
        file = ParquetFileReader.open(
                HadoopInputFile.fromPath(new Path(input.location().uri()), hadoop),
                HadoopReadOptions.builder(hadoop)
                        .usePageChecksumVerification(true)
                        .build());
        calendar = new OldCalendar(file.getFileMetaData().getKeyValueMetaData()::get);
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
        for (JsonNode field : Json.MAPPER
                .readTree(file.getFileMetaData()
                        .getKeyValueMetaData()
                        .getOrDefault("org.apache.spark.sql.parquet.row.metadata", "{}"))
                .path("fields")) {
            // Parquet's own schema calls Spark's intervals plain numbers.
            String name = field.path("name").asText();
            if (field.path("type").asText().startsWith("interval")
                    && types.stream().anyMatch(type -> type.getName().equals(name))) {
                throw TypedRecords.unsupported(name, field.path("type").asText());
            }
        }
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

    private Function<ColumnReader, Object> getter(Type type) {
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
                // Impala stores the clock's reading where the others store an instant.
                boolean clock =
                        String.valueOf(file.getFileMetaData().getCreatedBy()).startsWith("impala");
                return column -> {
                    NanoTime time = NanoTime.fromBinary(column.getBinary());
                    Instant instant = Instant.ofEpochSecond(
                            (time.getJulianDay() - JULIAN_DAY_OF_1970) * 86_400, time.getTimeOfDayNanos());
                    return clock ? TypedRecords.wallClock(instant) : calendar.time(instant, true, type.getName());
                };
            default:
                return bytes(type);
        }
    }

    private static Function<ColumnReader, Object> bytes(Type type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation) {
            int scale = ((DecimalLogicalTypeAnnotation) meaning).getScale();
            return column -> new BigDecimal(new BigInteger(column.getBinary().getBytes()), scale);
        }
        if (meaning instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation) {
            return column -> TypedRecords.uuid(column.getBinary().getBytes());
        }
        // The library does not know FLOAT16, and shows it as two bytes without a meaning.
        boolean text = meaning == null
                ? type.asPrimitiveType().getTypeLength() != 2
                : meaning.toString().matches("STRING|ENUM|JSON");
        if (!text) {
            throw TypedRecords.unsupported(type.getName(), meaning == null ? "FLOAT16" : meaning);
        }
        return column -> ByteBuffer.wrap(column.getBinary().getBytes());
    }

    private static long perSecond(LogicalTypeAnnotation.TimeUnit unit) {
        return unit == LogicalTypeAnnotation.TimeUnit.MILLIS
                ? 1000
                : unit == LogicalTypeAnnotation.TimeUnit.MICROS ? 1_000_000 : 1_000_000_000;
    }

    private static boolean unsigned(@Nullable LogicalTypeAnnotation meaning) {
        return meaning instanceof IntLogicalTypeAnnotation && !((IntLogicalTypeAnnotation) meaning).isSigned();
    }

    private Function<ColumnReader, Object> integer(ToLongFunction<ColumnReader> stored, Type type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation) {
            int scale = ((DecimalLogicalTypeAnnotation) meaning).getScale();
            return column -> BigDecimal.valueOf(stored.applyAsLong(column), scale);
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return column -> calendar.date(stored.applyAsLong(column), type.getName());
        }
        if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation) {
            long perSecond = perSecond(((LogicalTypeAnnotation.TimeLogicalTypeAnnotation) meaning).getUnit());
            return column -> TypedRecords.timeOfDay(stored.applyAsLong(column), perSecond);
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation) {
            TimestampLogicalTypeAnnotation timestamp = (TimestampLogicalTypeAnnotation) meaning;
            long perSecond = perSecond(timestamp.getUnit());
            return column -> {
                Instant instant = TypedRecords.instant(stored.applyAsLong(column), perSecond);
                return timestamp.isAdjustedToUTC()
                        ? calendar.time(instant, false, type.getName())
                        : TypedRecords.wallClock(instant);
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
