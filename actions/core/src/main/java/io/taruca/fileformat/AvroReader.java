package io.taruca.fileformat;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Bytes;
import io.taruca.io.Location;
import io.taruca.parse.RawValues;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CountingInputStream;

/** An Avro file's flat fields. A section is some blocks, which the library has expanded and checked. */
final class AvroReader implements BatchReader {
    private static final int SECTION_BYTES = 256 << 10;

    private final Location location;
    private final long size;
    private final CountingInputStream counted;
    private final DataFileStream<Object> file;
    private final OldCalendar calendar;
    /** For each of the file's fields; null where it is not wanted. */
    private AvroField[] decoders = {};

    AvroReader(Location location, long size) throws IOException {
        this.location = location;
        this.size = size;
        counted = new CountingInputStream(location.open());
        try {
            file = new DataFileStream<>(counted, new GenericDatumReader<>());
        } catch (IOException | RuntimeException e) {
            counted.close();
            throw e;
        }
        calendar = new OldCalendar(file::getMetaString);
    }

    @Override
    public List<String> names() {
        return file.getSchema().getFields().stream().map(Schema.Field::name).collect(toList());
    }

    @Override
    public void select(int[] fields) {
        List<Schema.Field> all = file.getSchema().getFields();
        decoders = new AvroField[all.size()];
        for (int field : fields) {
            decoders[field] =
                    new AvroField(all.get(field).name(), all.get(field).schema());
        }
    }

    @Override
    public @Nullable Section next() throws IOException {
        Bytes records = new Bytes(0);
        long rows = 0;
        while (records.size() < SECTION_BYTES && file.hasNext()) {
            rows += file.getBlockCount();
            ByteBuffer block = file.nextBlock().duplicate();
            records.room(block.remaining()).put(block);
        }
        if (rows == 0) {
            checkEndsOnBlock();
            return null;
        }
        return new Blocks(DecoderFactory.get().binaryDecoder(records.array(), 0, records.size(), null), rows);
    }

    /** The library takes a block that is cut off for the end of the file. A whole file ends with the header's marker. */
    private void checkEndsOnBlock() throws IOException {
        int length = DataFileConstants.SYNC_SIZE;
        try (InputStream start = location.open();
                InputStream end = location.open(size - length)) {
            Decoder header = DecoderFactory.get().binaryDecoder(start, null);
            header.skipFixed(DataFileConstants.MAGIC.length);
            for (long entries = header.skipMap(); entries > 0; entries = header.skipMap()) {
                for (long i = 0; i < 2 * entries; i++) {
                    header.skipBytes();
                }
            }
            byte[] marker = new byte[length];
            header.readFixed(marker);
            if (!Arrays.equals(marker, IOUtils.readFully(end, length))) {
                throw new EOFException();
            }
        }
    }

    private final class Blocks implements Section {
        private final BinaryDecoder in;
        private final long rows;
        private long left;

        Blocks(BinaryDecoder in, long rows) {
            this.in = in;
            this.rows = rows;
            this.left = rows;
        }

        @Override
        public long rows() {
            return rows;
        }

        @Override
        public int read(RawValues[] fields, int mostRows) throws IOException {
            int count = (int) Math.min(left, mostRows);
            AvroField[] wanted =
                    Arrays.stream(decoders).filter(Objects::nonNull).toArray(AvroField[]::new);
            for (int i = 0; i < wanted.length; i++) {
                wanted[i].begin(fields[i], count);
            }
            for (int row = 0; row < count; row++) {
                readRecord(fields, row);
            }
            for (int i = 0; i < wanted.length; i++) {
                wanted[i].end(fields[i], count, calendar);
            }
            left -= count;
            if (left == 0 && !in.isEnd()) {
                throw new IOException("a block holds more than its records");
            }
            return count;
        }

        private void readRecord(RawValues[] fields, int row) throws IOException {
            int next = 0;
            for (int field = 0; field < decoders.length; field++) {
                AvroField decoder = decoders[field];
                if (decoder == null) {
                    GenericDatumReader.skip(
                            file.getSchema().getFields().get(field).schema(), in);
                } else {
                    decoder.read(in, fields[next++], row, calendar);
                }
            }
        }
    }

    @Override
    public double shareRead(long rows) {
        return (double) counted.getByteCount() / size;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
