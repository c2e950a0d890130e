package io.taruca.input;

import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.table.Table;
import io.taruca.value.Conventions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** A Parquet, ORC or Avro file. A record's number stands for its line. */
final class TypedSource implements Source {
    private static final int CHUNK_VALUES = 20_000;

    interface Opener {
        TypedRecords open() throws IOException;
    }

    private final InputFile file;
    private final TypedRecords records;
    private final int[] positions;
    private long read;
    private boolean ended;

    TypedSource(InputFile file, Table table, Log log, Opener opener) throws IOException {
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
        try {
            match.check(file, "in its schema", log);
        } catch (TarucaException e) {
            records.close();
            throw e;
        }
        positions = match.positions();
    }

    @Override
    public @Nullable Chunk next() {
        List<String[]> batch = new ArrayList<>();
        try {
            while (!ended && batch.size() * positions.length < CHUNK_VALUES) {
                ended = !records.advance();
                if (!ended) {
                    batch.add(fields());
                }
            }
        } catch (IOException | RuntimeException e) {
            throw file.corrupt(e);
        }
        long first = read + 1;
        read += batch.size();
        return batch.isEmpty()
                ? null
                : sink -> {
                    for (int i = 0; i < batch.size(); i++) {
                        sink.record(batch.get(i), first + i);
                    }
                };
    }

    private String[] fields() throws IOException {
        String[] fields = new String[positions.length];
        for (int i = 0; i < fields.length; i++) {
            if (positions[i] >= 0) {
                fields[i] = records.text(positions[i]);
            }
        }
        return fields;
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
