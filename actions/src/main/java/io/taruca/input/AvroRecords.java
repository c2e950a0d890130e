package io.taruca.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CountingInputStream;

final class AvroRecords implements TypedRecords {
    private final InputFile input;
    private final CountingInputStream counted;
    private final DataFileStream<GenericRecord> file;
    private @Nullable GenericRecord record;

    AvroRecords(InputFile input) throws IOException {
        this.input = input;
        counted = new CountingInputStream(input.location().open());
        file = new DataFileStream<>(counted, new GenericDatumReader<>());
    }

    @Override
    public List<String> names() {
        return file.getSchema().getFields().stream().map(Schema.Field::name).collect(toList());
    }

    @Override
    public boolean advance() throws IOException {
        if (!file.hasNext()) {
            checkEndsOnBlock();
            return false;
        }
        record = file.next(record);
        return true;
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

    @Override
    public @Nullable String text(int field) throws IOException {
        Object value = requireNonNull(record).get(field);
        if (value == null) {
            return null;
        }
        Schema schema = file.getSchema().getFields().get(field).schema();
        if (schema.isUnion()) {
            schema = schema.getTypes().get(GenericData.get().resolveUnion(schema, value));
        }
        LogicalType meaning = schema.getLogicalType();
        if (value instanceof ByteBuffer || value instanceof GenericFixed) {
            ByteBuffer bytes = value instanceof ByteBuffer
                    ? ((ByteBuffer) value).duplicate()
                    : ByteBuffer.wrap(((GenericFixed) value).bytes());
            return meaning instanceof LogicalTypes.Decimal
                    ? new Conversions.DecimalConversion()
                            .fromBytes(bytes, schema, meaning)
                            .toPlainString()
                    : TypedRecords.utf8(bytes);
        }
        String name = meaning == null ? "" : meaning.getName();
        if (name.equals("date")) {
            return LocalDate.ofEpochDay((Integer) value).toString();
        }
        if (name.contains("timestamp")) {
            return TypedRecords.timestamp(
                    (Long) value,
                    name.endsWith("millis") ? 1000 : 1_000_000,
                    name.startsWith("local") ? ZoneKind.WALL_CLOCK : ZoneKind.INSTANT);
        }
        if (value instanceof CharSequence
                || value instanceof GenericEnumSymbol
                || (meaning == null && (value instanceof Number || value instanceof Boolean))) {
            return value.toString();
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
