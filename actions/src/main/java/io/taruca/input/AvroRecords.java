package io.taruca.input;

import static java.util.stream.Collectors.toList;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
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

    private Object value(int field, Object stored) throws IOException {
        if (stored instanceof Utf8) {
            return ByteBuffer.wrap(((Utf8) stored).getBytes(), 0, ((Utf8) stored).getByteLength());
        }
        Schema schema = schemas[field];
        if (schema.isUnion()) {
            schema = schema.getTypes().get(GenericData.get().resolveUnion(schema, stored));
        }
        LogicalType meaning = schema.getLogicalType();
        if (stored instanceof ByteBuffer || stored instanceof GenericFixed) {
            ByteBuffer bytes = stored instanceof ByteBuffer
                    ? (ByteBuffer) stored
                    : ByteBuffer.wrap(((GenericFixed) stored).bytes());
            return meaning instanceof LogicalTypes.Decimal
                    ? new Conversions.DecimalConversion().fromBytes(bytes, schema, meaning)
                    : bytes;
        }
        String name = meaning == null ? "" : meaning.getName();
        if (name.equals("date")) {
            return LocalDate.ofEpochDay((Integer) stored);
        }
        if (name.contains("timestamp")) {
            Instant instant = TypedRecords.instant((Long) stored, name.endsWith("millis") ? 1000 : 1_000_000);
            return name.startsWith("local") ? TypedRecords.wallClock(instant) : instant;
        }
        if (stored instanceof GenericEnumSymbol) {
            return stored.toString();
        }
        if (meaning == null && (stored instanceof Number || stored instanceof Boolean)) {
            return stored;
        }
        throw TypedRecords.unsupported(names().get(field), name.isEmpty() ? schema.getType() : name);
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
