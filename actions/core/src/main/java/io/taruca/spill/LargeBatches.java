package io.taruca.spill;

import io.taruca.common.Bytes;
import io.taruca.data.Batch;
import io.taruca.data.TableSchema;
import java.io.IOException;
import java.util.stream.IntStream;

/** Joins one thread's batches into large ones, for a sink that divides each among very many groups. */
public final class LargeBatches {
    private static final int BYTES = 2 << 20;

    private final BatchCodec codec;
    private final Batch.Sink sink;
    private final Batch joined;
    private final Bytes held = new Bytes(0);
    private int[] everyRow = {};
    private int file;

    public LargeBatches(TableSchema schema, Batch.Sink sink) {
        this.codec = new BatchCodec(StoreLayout.ofWholeRows("joined", schema));
        this.sink = sink;
        this.joined = new Batch(schema.fields().size());
    }

    /** Like the batches that it takes, those that it gives each have rows of one input file. */
    public void add(Batch batch) throws IOException {
        if (batch.size() == 0) {
            return;
        }
        if (Origins.file(batch.origins()[0]) != file || held.size() >= BYTES) {
            flush();
            file = Origins.file(batch.origins()[0]);
        }
        everyRow = everyRow.length < batch.size()
                ? IntStream.range(0, batch.origins().length).toArray()
                : everyRow;
        codec.encode(batch, everyRow, 0, batch.size(), held);
    }

    public void flush() throws IOException {
        if (held.size() > 0) {
            codec.decode(held.array(), Bytes.reader(held.array(), 0, held.size()), joined, Integer.MAX_VALUE);
            sink.accept(joined);
            held.clear();
        }
    }
}
