package io.taruca.fileformat;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Bytes;
import io.taruca.io.Location;
import io.taruca.parse.RawValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.input.CountingInputStream;

/** An Avro file. A section is some blocks, expanded and checked. */
final class AvroReader implements BatchReader {
    private static final int SECTION_BYTES = 256 << 10;
    /** Records that name one another can spell more paths than any table has a use for. Further ones stay closed. */
    private static final int MOST_FIELDS = 100_000;

    private final long size;
    private final CountingInputStream counted;
    private final AvroBlocks file;
    private final OldCalendar calendar;
    private final List<FileField> fields = new ArrayList<>();
    /** Of each of {@link #fields}. */
    private final List<Node> nodes = new ArrayList<>();

    private final List<AvroField> wanted = new ArrayList<>();
    private final Node root;

    /** A value in the file's records. */
    private static final class Node {
        final Schema schema;
        final @Nullable Node parent;
        Node[] members = {};
        /** The places of its decoder and its members' among the wanted ones. */
        int from;

        int to;

        @Nullable
        AvroField decoder;

        Node(Schema schema, @Nullable Node parent) {
            this.schema = schema;
            this.parent = parent;
        }

        /** The record that it is wherever it is not null, unless that is inside itself. */
        Optional<Schema> record() {
            Optional<Schema> record = recordIn(schema);
            for (Node outer = parent; outer != null && record.isPresent(); outer = outer.parent) {
                if (recordIn(outer.schema).map(Schema::getFullName).equals(record.map(Schema::getFullName))) {
                    return Optional.empty();
                }
            }
            return record;
        }

        private static Optional<Schema> recordIn(Schema schema) {
            List<Schema> valued = schema.isUnion()
                    ? schema.getTypes().stream()
                            .filter(type -> !type.isNullable())
                            .collect(toList())
                    : Collections.singletonList(schema);
            return valued.stream()
                    .findFirst()
                    .filter(only -> valued.size() == 1 && only.getType() == Schema.Type.RECORD);
        }
    }

    AvroReader(Location location, long size) throws IOException {
        this.size = size;
        counted = new CountingInputStream(location.open());
        try {
            file = new AvroBlocks(counted, size);
            root = new Node(AvroSchemas.parse(file.metadata.getOrDefault(DataFileConstants.SCHEMA, "")), null);
        } catch (IOException | RuntimeException e) {
            counted.close();
            throw e;
        }
        calendar = new OldCalendar(file.metadata::get);
        Optional<Schema> record = root.record();
        if (record.isPresent()) {
            addMembers(null, root, record.get());
        } else {
            // Spark gives a file of bare values this name.
            add(null, "value", root);
        }
    }

    private void addMembers(@Nullable FileField parent, Node node, Schema record) {
        node.members = new Node[record.getFields().size()];
        for (Schema.Field field : record.getFields()) {
            node.members[field.pos()] = new Node(field.schema(), node);
            add(parent, field.name(), node.members[field.pos()]);
        }
    }

    private void add(@Nullable FileField parent, String name, Node node) {
        nodes.add(node);
        Optional<Schema> record = node.record();
        if (record.isPresent() && fields.size() < MOST_FIELDS) {
            FileField group = FileField.group(parent, name);
            fields.add(group);
            addMembers(group, node, record.get());
        } else {
            fields.add(FileField.leaf(parent, name, () -> new AvroField(name, node.schema).type()));
        }
    }

    @Override
    public List<FileField> fields() {
        return fields;
    }

    @Override
    public void select(int[] places) {
        for (int place : places) {
            Node node = nodes.get(place);
            node.decoder = new AvroField(fields.get(place).path(), node.schema);
            for (Node outer = node; outer != null; outer = outer.parent) {
                outer.from = outer.from == outer.to ? wanted.size() : outer.from;
                outer.to = wanted.size() + 1;
            }
            wanted.add(node.decoder);
        }
    }

    @Override
    public @Nullable Section next() throws IOException {
        Bytes records = new Bytes(0);
        long rows = 0;
        while (records.size() < SECTION_BYTES && !file.ended()) {
            rows += file.next(records);
        }
        if (rows == 0 && records.size() == 0) {
            return null;
        }
        return new Blocks(DecoderFactory.get().binaryDecoder(records.array(), 0, records.size(), null), rows);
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
        public int read(RawValues[] values, int mostRows) throws IOException {
            int count = (int) Math.min(left, mostRows);
            for (int i = 0; i < values.length; i++) {
                wanted.get(i).begin(values[i], count);
            }
            for (int row = 0; row < count; row++) {
                read(root, values, row);
            }
            for (int i = 0; i < values.length; i++) {
                wanted.get(i).end(values[i], count, calendar);
            }
            left -= count;
            if (left == 0 && !in.isEnd()) {
                throw new IOException("a block holds more than its records");
            }
            return count;
        }

        private void read(Node node, RawValues[] values, int row) throws IOException {
            if (node.decoder != null) {
                node.decoder.read(in, values[node.from], row, calendar);
            } else if (node.from == node.to) {
                GenericDatumReader.skip(node.schema, in);
            } else if (node.schema.isUnion()
                    && node.schema.getTypes().get(in.readIndex()).isNullable()) {
                for (int i = node.from; i < node.to; i++) {
                    values[i].vector().setNull(row);
                }
            } else {
                for (Node member : node.members) {
                    read(member, values, row);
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
        counted.close();
    }
}
