package io.taruca.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.fileformat.BatchReader;
import io.taruca.fileformat.Footers;
import io.taruca.fileformat.Unsupported;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.RawValues;
import io.taruca.parse.ValueParser;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/**
 * Reads a stored data file into batches that have the table's columns, without Spark. Each value arrives exactly, or the
 * file is refused. A column that the file lacks is null, and partition columns have the values of its partition.
 */
public final class FileScan implements Closeable {
    private final Location file;
    private final TableSchema schema;
    private final BatchReader reader;
    private final Batch batch;
    private final PartitionValues partition;
    /** The column that each selected field fills. */
    private final int[] columns;

    private final RawValues[] fields;
    private final RawValues bytes = new RawValues();
    private final ValueParser[] parsers;
    private final boolean hasUndefinedColumn;
    private final boolean lacksAColumn;
    private @Nullable BatchReader.Section section;
    private long origin;

    /** Only the {@code wanted} columns are read. The rows' origins count up from {@code firstOrigin}. */
    public FileScan(
            Location file,
            long size,
            String path,
            TableSchema schema,
            int[] wanted,
            long firstOrigin,
            FileSystems fileSystems)
            throws IOException {
        this.file = file;
        this.schema = schema;
        this.origin = firstOrigin;
        batch = new Batch(schema.fields().size());
        partition = new PartitionValues(path, schema);

        Map<String, Integer> columnOfName = new HashMap<>();
        Arrays.stream(wanted)
                .forEach(column -> columnOfName.put(schema.fields().get(column).name(), column));
        schema.partitionedBy().forEach(columnOfName::remove);
        try {
            reader = TableFormat.of(schema.format()).files().reader(file, size, fileSystems);
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
        try {
            List<String> names = columnsOf(reader, schema);
            hasUndefinedColumn = !new HashSet<>(schema.names()).containsAll(names);
            int[] selected = IntStream.range(0, names.size())
                    .filter(i -> columnOfName.containsKey(names.get(i)))
                    .toArray();
            columns = Arrays.stream(selected)
                    .map(i -> requireNonNull(columnOfName.get(names.get(i))))
                    .toArray();
            if (Arrays.stream(columns).distinct().count() < columns.length) {
                throw new IllegalStateException("two of its columns differ only in letter case");
            }
            lacksAColumn = columns.length < columnOfName.size();
            reader.select(selected);
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw unreadable(e);
        }
        fields = RawValues.columns(columns.length);
        parsers = Arrays.stream(columns)
                .mapToObj(column -> parserOf(schema.fields().get(column), schema))
                .toArray(ValueParser[]::new);
    }

    /** Spark takes a clock reading in Parquet or Avro for a time in UTC, and must see the same after a rewrite. */
    static ValueParser parserOf(Field field, TableSchema schema) {
        ZoneId zone = TableFormat.of(schema.format()).files().storesClockTimes() ? schema.zone() : ZoneOffset.UTC;
        return ValueParser.of(Column.plain(field), zone, Conventions.standard());
    }

    /** Numbers outrank names, as a column may have been renamed, or dropped and added again. */
    private static List<String> columnsOf(BatchReader reader, TableSchema schema) {
        List<Integer> ids = schema.fieldIds().isEmpty() ? Collections.emptyList() : reader.fieldIds();
        if (ids.isEmpty()) {
            return reader.names().stream()
                    .map(name -> Footers.columnOf(name, schema))
                    .collect(toList());
        }
        Map<Integer, String> names = new HashMap<>();
        schema.fieldIds().forEach((name, id) -> names.put(id, name));
        return ids.stream().map(id -> names.getOrDefault(id, "")).collect(toList());
    }

    /** Whether one of the wanted columns is null for want of it in the file. */
    public boolean lacksAColumn() {
        return lacksAColumn;
    }

    /** Whether the file has a column that the table lacks. */
    public boolean hasUndefinedColumn() {
        return hasUndefinedColumn;
    }

    /** The next rows, or null at the end. The caller may change the batch, which is filled anew at the next call. */
    public @Nullable Batch next() throws IOException {
        int size = read();
        if (size == 0) {
            return null;
        }
        batch.reset(size);
        for (int i = 0; i < columns.length; i++) {
            convert(i, size);
        }
        partition.fill(batch);
        long[] origins = batch.origins();
        for (int row = 0; row < size; row++) {
            origins[row] = origin + row;
        }
        origin += size;
        return batch;
    }

    private int read() throws IOException {
        try {
            int size = section == null ? 0 : section.read(fields, Batch.rowsFor(columns.length));
            while (size == 0) {
                closeSection();
                section = reader.next();
                if (section == null) {
                    return 0;
                }
                size = section.read(fields, Batch.rowsFor(columns.length));
            }
            return size;
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
    }

    private void convert(int field, int size) {
        Field defined = schema.fields().get(columns[field]);
        RawValues stored = valuesFor(defined.type(), fields[field], size);
        Vector to = batch.column(columns[field]);
        System.arraycopy(stored.vector().nulls(), 0, to.nulls(), 0, size);
        if (!schema.fieldIds().isEmpty()
                && stored.form() == RawValues.Form.FLOAT
                && defined.type().kind() == ColumnType.Kind.DOUBLE) {
            // A table with such numbers may widen a column without its files, and its readers then keep the bits, not
            // the digits.
            System.arraycopy(stored.vector().numbers(), 0, to.numbers(), 0, size);
            return;
        }
        boolean sliced = defined.type().heldAsBytes() && !defined.type().numeric();
        parsers[field].convert(stored, size, to, row -> {
            if (sliced || stored.form() == RawValues.Form.TEXT) {
                throw misfit(defined, "is no " + defined.type());
            }
            try {
                parsers[field].parse(requireNonNull(stored.text(row)), new Row(batch).at(row), columns[field]);
            } catch (BadValue e) {
                throw misfit(defined, e.reason());
            }
        });
    }

    private RawValues valuesFor(ColumnType type, RawValues stored, int size) {
        if (type.kind() != ColumnType.Kind.BINARY || stored.form() != RawValues.Form.TEXT) {
            return stored;
        }
        bytes.viewAsBytes(stored, size);
        return bytes;
    }

    private TarucaException misfit(Field field, String reason) {
        return new TarucaException(
                ErrorCode.SCHEMA_INCOMPATIBLE,
                file + " has a value in " + field.name() + " that " + reason + ".",
                "Define the columns as the table's files have them, or have the tool that wrote the file correct it.");
    }

    /** Throws the file system's own failure instead, if that cannot deliver the file's bytes. */
    private TarucaException unreadable(Exception cause) throws IOException {
        if (!(cause instanceof Unsupported)) {
            try (InputStream in = file.open()) {
                IOUtils.skip(in, Long.MAX_VALUE);
            }
        }
        return new TarucaException(
                ErrorCode.TABLE_LAYOUT,
                "the table's file " + file + " cannot be read: "
                        + (cause instanceof Unsupported
                                ? cause.getMessage()
                                : Texts.confidential(Texts.describe(cause)))
                        + ".",
                "Restore that file, have the tool that wrote it write it again, or move it out of the table.");
    }

    private void closeSection() throws IOException {
        if (section != null) {
            section.close();
            section = null;
        }
    }

    @Override
    public void close() throws IOException {
        try (BatchReader closing = reader) {
            closeSection();
        }
    }
}
