package io.taruca.read;

import static java.util.stream.Collectors.toList;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericEnumSymbol;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.util.Utf8;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CountingInputStream;

final class AvroRecords implements TypedRecords {
    private final InputFile input;
    private final CountingInputStream counted;
    private final DataFileStream<GenericRecord> file;
    private final OldCalendar calendar;
    private int[] fields = {};
    private Schema[] schemas = {};

    AvroRecords(InputFile input) throws IOException {
        this.input = input;
        counted = new CountingInputStream(input.location().open());
        file = new DataFileStream<>(counted, new GenericDatumReader<GenericRecord>() {
            /** The library's own decoding would replace bad bytes. */
            @Override
            protected Object readString(Object reused, Schema expected, Decoder in) throws IOException {
                return in.readString(null);
            }
        });
        calendar = new OldCalendar(file::getMetaString);
    }

    @Override
    public List<String> names() {
        return file.getSchema().getFields().stream().map(Schema.Field::name).collect(toList());
    }

    @Override
    public void start(int[] wanted) {
        fields = wanted;
        schemas = file.getSchema().getFields().stream()
                .map(field -> withoutNull(field.schema()))
                .toArray(Schema[]::new);
        for (int field : wanted) {
            String sparkType = String.valueOf(schemas[field].getProp(SPARK_TYPE));
            if (sparkType.startsWith("interval")) {
                throw TypedRecords.unsupported(names().get(field), sparkType);
            }
        }
    }

    private static Schema withoutNull(Schema schema) {
        boolean optional = schema.isUnion() && schema.getTypes().size() == 2 && schema.isNullable();
        return optional ? schema.getTypes().get(schema.getTypes().get(0).isNullable() ? 1 : 0) : schema;
    }

    @Override
    public @Nullable Object[] next() throws IOException {
        if (!file.hasNext()) {
            checkEndsOnBlock();
            return null;
        }
        GenericRecord record = file.next();
        Object[] values = new Object[fields.length];
        for (int i = 0; i < values.length; i++) {
            Object stored = record.get(fields[i]);
            values[i] = stored == null ? null : value(fields[i], stored);
        }
        return values;
    }

    /** The library takes a block that is cut off for the end of the file. A whole file ends with the header's marker. */
    private void checkEndsOnBlock() throws IOException {
        int size = DataFileConstants.SYNC_SIZE;
        try (InputStream start = input.location().open();
                InputStream end = input.location().open(input.size() - size)) {
            Decoder header = DecoderFactory.get().binaryDecoder(start, null);
            header.skipFixed(DataFileConstants.MAGIC.length);
            for (long entries = header.skipMap(); entries > 0; entries = header.skipMap()) {
                for (long i = 0; i < 2 * entries; i++) {
                    header.skipBytes();
                }
            }
            byte[] marker = new byte[size];
            header.readFixed(marker);
            if (!Arrays.equals(marker, IOUtils.readFully(end, size))) {
                throw new EOFException();
            }
        }
    }

    private Object value(int field, Object stored) {
        if (stored instanceof Utf8) {
            return ByteBuffer.wrap(((Utf8) stored).getBytes(), 0, ((Utf8) stored).getByteLength());
        }
        Schema schema = schemas[field];
        if (schema.isUnion()) {
            schema = schema.getTypes().get(GenericData.get().resolveUnion(schema, stored));
        }
        String column = file.getSchema().getFields().get(field).name();
        // By its name, since the library passes over a logical type that it does not know.
        String meaning = Objects.toString(schema.getProp(LogicalType.LOGICAL_TYPE_PROP), "");
        if (stored instanceof ByteBuffer || stored instanceof GenericFixed) {
            ByteBuffer bytes = stored instanceof ByteBuffer
                    ? (ByteBuffer) stored
                    : ByteBuffer.wrap(((GenericFixed) stored).bytes());
            if (schema.getLogicalType() instanceof LogicalTypes.Decimal) {
                return new Conversions.DecimalConversion().fromBytes(bytes, schema, schema.getLogicalType());
            }
            if (meaning.isEmpty()) {
                return bytes;
            }
            if (meaning.equals("uuid") && stored instanceof GenericFixed) {
                return TypedRecords.uuid(((GenericFixed) stored).bytes());
            }
        } else if (meaning.isEmpty() && (stored instanceof Number || stored instanceof Boolean)) {
            return stored;
        } else if (stored instanceof GenericEnumSymbol) {
            return stored.toString();
        } else if (stored instanceof Integer || stored instanceof Long) {
            return temporal(((Number) stored).longValue(), meaning, column);
        }
        throw TypedRecords.unsupported(column, meaning.isEmpty() ? schema.getType() : meaning);
    }

    private Object temporal(long count, String meaning, String column) {
        switch (meaning) {
            case "date":
                return calendar.date(count, column);
            case "time-millis":
            case "time-micros":
                return TypedRecords.timeOfDay(count, perSecond(meaning));
            case "timestamp-millis":
            case "timestamp-micros":
            case "timestamp-nanos":
                return calendar.time(TypedRecords.instant(count, perSecond(meaning)), false, column);
            case "local-timestamp-millis":
            case "local-timestamp-micros":
            case "local-timestamp-nanos":
                return TypedRecords.wallClock(TypedRecords.instant(count, perSecond(meaning)));
            default:
                throw TypedRecords.unsupported(column, meaning);
        }
    }

    private static long perSecond(String meaning) {
        return meaning.endsWith("millis") ? 1000 : meaning.endsWith("micros") ? 1_000_000 : 1_000_000_000;
    }

    @Override
    public double shareRead(long records) {
        return (double) counted.getByteCount() / input.size();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
