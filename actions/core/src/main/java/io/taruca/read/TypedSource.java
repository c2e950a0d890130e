package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.Conventions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** A Parquet, ORC or Avro file. A record's number stands for its line. */
final class TypedSource implements Source {
    private static final int CHUNK_VALUES = 20_000;
    private static final int CHUNK_TEXT_BYTES = 4 << 20;

    interface Opener {
        TypedRecords open() throws IOException;
    }

    private final InputFile file;
    private final TypedRecords records;
    private final int[] wanted;

    /** Each column's place among the wanted fields; negative if the file does not give it. */
    private final int[] positions;

    private long read;
    private boolean ended;

    TypedSource(InputFile file, TableDefinition table, Log log, Opener opener) throws IOException {
        this.file = file;
        if (file.size() == 0) {
            throw file.empty();
        }
        try {
            records = opener.open();
        } catch (IOException | RuntimeException e) {
            throw file.corrupt(e);
        }
        ColumnMatch match = new ColumnMatch(table, records.names());
        wanted = Arrays.stream(match.positions())
                .filter(field -> field >= 0)
                .distinct()
                .sorted()
                .toArray();
        positions = Arrays.stream(match.positions())
                .map(field -> Arrays.binarySearch(wanted, field))
                .toArray();
        try {
            match.check(file, "in its schema", log);
            records.start(wanted);
        } catch (IOException | RuntimeException e) {
            records.close();
            throw e instanceof TarucaException ? (TarucaException) e : file.corrupt(e);
        }
    }

    @Override
    public @Nullable Chunk next() {
        List<Object[]> batch = new ArrayList<>();
        try {
            long bytes = 0;
            while (!ended && batch.size() * positions.length < CHUNK_VALUES && bytes < CHUNK_TEXT_BYTES) {
                Object[] values = records.next();
                ended = values == null;
                if (values != null) {
                    batch.add(values);
                    for (Object value : values) {
                        bytes += value instanceof ByteBuffer ? ((ByteBuffer) value).remaining() : 0;
                    }
                }
            }
        } catch (IOException | RuntimeException e) {
            throw file.corrupt(e);
        }
        long first = read + 1;
        read += batch.size();
        return batch.isEmpty() ? null : sink -> spell(batch, first, sink);
    }

    private void spell(List<Object[]> batch, long firstLine, Records sink) throws IOException {
        ValueText text = new ValueText();
        String[] texts = new String[wanted.length];
        String[] fields = new String[positions.length];
        long line = firstLine;
        for (Object[] values : batch) {
            for (int i = 0; i < texts.length; i++) {
                try {
                    texts[i] = values[i] == null ? null : text.of(values[i]);
                } catch (CharacterCodingException e) {
                    throw file.error(
                            ErrorCode.INPUT_CHARSET,
                            line,
                            records.names().get(wanted[i]) + " holds bytes that are not UTF-8 text.",
                            "Have the file written again, with that field as text.");
                }
            }
            for (int i = 0; i < fields.length; i++) {
                fields[i] = positions[i] < 0 ? null : texts[positions[i]];
            }
            sink.record(fields, line++);
        }
    }

    @Override
    public Conventions conventions() {
        return Conventions.standard();
    }

    @Override
    public long bytesRead() {
        return ended ? file.size() : (long) (file.size() * records.shareRead(read));
    }

    @Override
    public String sha256() throws IOException {
        return file.sha256();
    }

    @Override
    public Optional<Long> declaredRows() {
        return Optional.empty();
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
