package io.taruca.mode;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.Batch;
import io.taruca.data.KeyTable;
import io.taruca.data.Keys;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.engine.PartitionRouter;
import io.taruca.io.Location;
import io.taruca.spill.Appender;
import io.taruca.spill.BucketStage;
import io.taruca.spill.Origins;
import io.taruca.spill.StoreLayout;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends each incoming row to the place of the stored row that has its key, or else to its partition. */
final class Matching implements BucketStage<Tally> {
    private static final long serialVersionUID = 1L;

    private final MergeSetup setup;
    private final StoredKeys stored;
    private final StoreLayout rows;
    private final Origins excluded;
    private final String location;

    Matching(MergeSetup setup, StoredKeys stored, StoreLayout rows, Origins excluded, Location table) {
        this.setup = setup;
        this.stored = stored;
        this.rows = rows;
        this.excluded = excluded;
        this.location = table.toString();
    }

    @Override
    public List<StoreLayout> reads() {
        return Arrays.asList(rows, stored.layout());
    }

    @Override
    public List<StoreLayout> fills() {
        return Arrays.asList(setup.matched, setup.inserted);
    }

    @Override
    public Tally run(String bucket, Workbench bench) throws IOException {
        Job job = new Job(bench);
        stored.forEach(bucket, rows, position -> true, bench, job::route);
        job.matches.flush();
        job.inserts.flush();
        return job.tally;
    }

    private final class Job {
        final Tally tally = new Tally();
        final Appender matches;
        final PartitionRouter inserts;
        private final Outcome ofNewKey =
                WriteMode.of(setup.table.mode()).decide(WriteMode.Stored.NONE, WriteMode.Incoming.DIFFERENT);
        private final Map<Long, Appender.Lane> ranges = new HashMap<>();
        private final TableSchema schema = rows.schema();
        private final Keys partition = new Keys(schema, schema.indexesOf(schema.partitionedBy()));
        private final KeyTable partitions = new KeyTable(partition);

        Job(Workbench bench) {
            matches = bench.store(setup.matched).appender();
            inserts = new PartitionRouter(bench.store(setup.inserted));
        }

        void route(Batch batch, long[] found) throws IOException {
            long[] origins = batch.origins();
            BitSet counted = new BitSet();
            partition.read(batch);
            for (int row = 0; row < batch.size(); row++) {
                if (!excluded.contains(origins[row])) {
                    counted.set(row);
                    reach(batch, row);
                    checkSingle(found[row]);
                } else if (found[row] >= 0) {
                    checkSingle(found[row]);
                    tally.spared.add(StoredKeys.position(found[row]));
                }
                origins[row] = found[row] < 0 ? 0 : StoredKeys.position(found[row]);
            }
            matches.route(
                    batch,
                    row -> counted.get(row) && found[row] >= 0
                            ? ranges.computeIfAbsent(
                                    setup.rangeOf(origins[row]), range -> matches.lane(String.valueOf(range)))
                            : null);
            batch.retain(row -> counted.get(row) && found[row] < 0);
            for (int row = 0; row < batch.size(); row++) {
                tally.count(ofNewKey);
            }
            if (ofNewKey == Outcome.INSERTED) {
                inserts.add(batch);
            }
        }

        private void checkSingle(long found) {
            if (StoredKeys.repeated(found)) {
                throw new TarucaException(
                        ErrorCode.TABLE_LAYOUT,
                        location + " holds more than one row for a key of the input.",
                        "Remove the repeated rows from the table.");
            }
        }

        private void reach(Batch batch, int row) {
            int known = partitions.size();
            if (partitions.add(partition, row, 0) == known) {
                tally.reached.add(PartitionRouter.path(
                        new Row(batch).at(row), schema, schema.partitionedBy().size()));
                PartitionRouter.checkCount(partitions.size());
            }
        }
    }
}
