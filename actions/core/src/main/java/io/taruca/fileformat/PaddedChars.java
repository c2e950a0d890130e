package io.taruca.fileformat;

import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.data.Vector;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.ValueCheck;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Stores each {@code char} with its padding, as Spark does, for a table whose other readers know it only as a string. */
public final class PaddedChars implements StagingFormat {
    private final StagingFormat plain;

    public PaddedChars(StagingFormat plain) {
        this.plain = plain;
    }

    @Override
    public String extension() {
        return plain.extension();
    }

    @Override
    public Writers writers(TableSchema schema, TableDefinition.Compression compression) {
        Writers writers = plain.writers(schema, compression);
        return schema.dataFields().stream().anyMatch(field -> field.type().padded())
                ? out -> new Padding(writers.open(out), schema)
                : writers;
    }

    @Override
    public long writerBytesAColumn() {
        return plain.writerBytesAColumn();
    }

    @Override
    public List<ValueCheck> limits(Field field, TableSchema schema) {
        return plain.limits(field, schema);
    }

    @Override
    public int microsATick() {
        return plain.microsATick();
    }

    private static final class Padding implements BatchWriter {
        private final BatchWriter file;
        private final List<Field> fields;
        private final int[] columns;
        private final Batch padded;

        Padding(BatchWriter file, TableSchema schema) {
            this.file = file;
            fields = schema.fields();
            columns = schema.dataIndexes();
            padded = new Batch(fields.size());
        }

        @Override
        public void write(Batch batch, int from, int to) throws IOException {
            padded.reset(to);
            for (int column : columns) {
                ColumnType type = fields.get(column).type();
                if (type.padded()) {
                    pad(batch.column(column), from, to, type.length(), padded.column(column));
                } else {
                    padded.column(column).borrowRows(batch.column(column), to);
                }
            }
            file.write(padded, from, to);
        }

        private static void pad(Vector values, int from, int to, int characters, Vector target) {
            for (int row = from; row < to; row++) {
                if (values.nulls()[row]) {
                    target.setNull(row);
                    continue;
                }
                long slice = values.numbers()[row];
                int length = Vector.length(slice);
                int spaces = characters - Vector.characters(values.bytes(), slice);
                int at = target.allot(row, length + spaces);
                System.arraycopy(values.bytes(), Vector.start(slice), target.bytes(), at, length);
                Arrays.fill(target.bytes(), at + length, at + length + spaces, (byte) ' ');
            }
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public Map<Integer, ValueRange> ranges() {
            return file.ranges();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
