package io.taruca.mode;

import io.taruca.definition.TableDefinition;
import io.taruca.engine.Engine;
import io.taruca.spill.BucketStage;
import io.taruca.spill.Origins;
import io.taruca.spill.Stage;
import io.taruca.spill.StoreLayout;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Which rows of the input a merge would not apply, and which stored rows would keep their values. */
final class Fates implements Stage.Result<Fates> {
    private static final long serialVersionUID = 1L;

    private final Origins ignored = new Origins();
    private final Origins overwritten = new Origins();
    /** The stored rows whose keys the input has. */
    private final Origins named = new Origins();

    static Fates of(TableDefinition table, StoredKeys keys, Origins excluded, Engine engine) throws IOException {
        return engine.run(
                new Finding(table.mode(), keys, engine.rows(), excluded), engine.groups(engine.rows()), new Fates());
    }

    Origins ignored() {
        return ignored;
    }

    /** Of the live row at {@code position}. */
    boolean stays(long position, WriteMode mode) {
        return !overwritten.contains(position) && (!mode.changesAbsentKeys() || named.contains(position));
    }

    @Override
    public Fates plus(Fates other) {
        ignored.addAll(other.ignored);
        overwritten.addAll(other.overwritten);
        named.addAll(other.named);
        return this;
    }

    private static final class Finding implements BucketStage<Fates> {
        private static final long serialVersionUID = 1L;

        private final TableDefinition.Mode mode;
        private final StoredKeys keys;
        private final StoreLayout rows;
        private final Origins excluded;

        Finding(TableDefinition.Mode mode, StoredKeys keys, StoreLayout rows, Origins excluded) {
            this.mode = mode;
            this.keys = keys;
            this.rows = rows;
            this.excluded = excluded;
        }

        @Override
        public List<StoreLayout> reads() {
            return Arrays.asList(rows, keys.layout());
        }

        @Override
        public Fates run(String bucket, Workbench bench) throws IOException {
            Fates fates = new Fates();
            WriteMode decisions = WriteMode.of(mode);
            keys.forEach(bucket, rows, position -> true, bench, (batch, found) -> {
                for (int row = 0; row < batch.size(); row++) {
                    long origin = batch.origins()[row];
                    Outcome outcome = decisions.decide(
                            StoredKeys.state(found[row]),
                            excluded.contains(origin) ? WriteMode.Incoming.EXCLUDED : WriteMode.Incoming.DIFFERENT);
                    if (outcome == Outcome.IGNORED) {
                        fates.ignored.add(origin);
                    }
                    if (outcome == Outcome.UPDATED) {
                        fates.overwritten.add(StoredKeys.position(found[row]));
                    } else if (found[row] >= 0) {
                        fates.named.add(StoredKeys.position(found[row]));
                    }
                }
            });
            return fates;
        }
    }
}
