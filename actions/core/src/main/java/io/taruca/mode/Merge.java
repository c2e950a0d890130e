package io.taruca.mode;

import io.taruca.check.DuplicateSearch;
import io.taruca.check.ViolatingRows;
import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.Engine;
import io.taruca.engine.Output;
import io.taruca.engine.PartitionRouter;
import io.taruca.engine.Pipeline;
import io.taruca.engine.Progress;
import io.taruca.io.Location;
import io.taruca.journal.Counts;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableCounts;
import io.taruca.journal.ImmutablePlan;
import io.taruca.journal.Plan;
import io.taruca.spill.Origins;
import io.taruca.spill.StoreLayout;
import io.taruca.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Merges a load into a master or reference table by key, on any engine.
 *
 * <ol>
 *   <li>{@link StoredKeys} reads the table's key columns alone, and keeps those that the input may have.
 *   <li>{@link Matching} sends each incoming row to the stored row of its key.
 *   <li>{@link Rewriting} reads the files that have such rows, and writes anew those in which one changes.
 * </ol>
 *
 * Between the stages rows wait in stores that spill, so neither the input nor the table has to fit in memory.
 */
public final class Merge {
    /** Each round excludes the rows that wanted the value of a row which the round before excluded. */
    private static final int MOST_UNIQUE_ROUNDS = 20;

    private final TableDefinition table;
    private final TableSchema schema;
    private final StoredRows stored;
    private final Engine engine;
    private final Pipeline pipeline;
    private final Location scratch;
    private final Log log;
    private final TableScan scan;
    private final List<NumberedFile> files;
    private final StoredKeys keys;

    /** Reads the stored keys. {@code engine} holds the input by key, and {@code scratch} is the folder of its results. */
    public Merge(
            TableDefinition table,
            TableSchema schema,
            StoredRows stored,
            Engine engine,
            Pipeline pipeline,
            Location scratch,
            Log log)
            throws IOException {
        this.table = table;
        this.schema = schema;
        this.stored = stored;
        this.engine = engine;
        this.pipeline = pipeline;
        this.scratch = scratch;
        this.log = log;
        scan = stored.scan(scratch);
        files = NumberedFile.of(scan.files());
        DuplicateSearch key = DuplicateSearch.of(table).get(0);
        // An input that stands for the whole table has nearly every stored key.
        KeyFilter filter = WriteMode.of(table.mode()).changesAbsentKeys()
                ? KeyFilter.passingAll()
                : KeyFilter.of(engine.rows(), key.values().columns(), engine);
        keys = StoredKeys.scan(files, schema, key, table.merge().orderIndex(table), filter, engine);
    }

    /** Applies each {@code unique} rule to the rows whose value a stored row has and keeps. */
    public void checkUnique() throws IOException {
        Map<DuplicateSearch, StoredKeys> values = new LinkedHashMap<>();
        Map<DuplicateSearch, Origins> reported = new HashMap<>();
        for (DuplicateSearch search : DuplicateSearch.of(table, DuplicateSearch.Subject.UNIQUE_VALUE)) {
            values.put(search, StoredKeys.scan(files, schema, search, -1, KeyFilter.of(search, engine), engine));
        }
        long excludedBefore = -1;
        for (int round = 0; !values.isEmpty() && pipeline.excluded().size() > excludedBefore; round++) {
            if (round > MOST_UNIQUE_ROUNDS) {
                throw pipeline.refusal(
                        ErrorCode.RULE_UNIQUE,
                        "over " + MOST_UNIQUE_ROUNDS
                                + " rows in a chain are excluded, each for taking the unique value of the one before.",
                        "An excluded row's key keeps its stored value. Correct the row that begins the chain: one that breaks another rule, or takes the value of a key that the file does not change.");
            }
            excludedBefore = pipeline.excluded().size();
            Fates fates = Fates.of(table, keys, pipeline, engine);
            List<ViolatingRows> violating = new ArrayList<>();
            for (Map.Entry<DuplicateSearch, StoredKeys> column : values.entrySet()) {
                Origins passedOver = reported.computeIfAbsent(column.getKey(), unused -> new Origins())
                        .plus(pipeline.withoutValues());
                Origins clashing =
                        Clashes.find(column.getKey(), column.getValue(), table.mode(), fates, passedOver, engine);
                passedOver.addAll(clashing);
                violating.add(column.getKey().inTable(clashing));
            }
            pipeline.apply(violating);
        }
        for (StoredKeys column : values.values()) {
            engine.drop(column.layout());
        }
    }

    /** Stages the new files in {@code staging}, and gives {@code plan} those, what they replace, and its counts. */
    public void stage(Counts read, Row audit, Location staging, Location accessModel, ImmutablePlan.Builder plan)
            throws IOException {
        long heldBytes = engine.sizes(engine.rows()).values().stream()
                .mapToLong(Long::longValue)
                .sum();
        MergeSetup setup =
                new MergeSetup(table, schema, audit, pipeline.intents(), accessModel, heldBytes / read.rowsRead());
        for (DuplicateSearch search : DuplicateSearch.of(table)) {
            engine.drop(search.values());
        }
        Tally tally = engine.run(
                new Matching(setup, keys, engine.rows(), pipeline.leftOut(), stored.location()),
                engine.groups(engine.rows()),
                new Tally());
        engine.drop(engine.rows());
        engine.drop(keys.layout());
        tally.reachedFiles.stream().forEach(number -> tally.reached.add(files.get(number).partition));
        PartitionRouter.checkCount(tally.reached.size());

        Replacement replacement = new Replacement(setup, files, stored.rewound());
        List<Rewriting.Job> jobs = replacement.jobs(engine.groups(setup.matched), engine.sizes(setup.inserted));
        Location main = Plan.stagedFolder(staging, TableRole.MAIN);
        tally.plus(
                engine.run(new Rewriting(setup, tally.spared, scan.declaresColumns(), files, main), jobs, new Tally()));
        // A row that gives only some of its partition's values has not named the one that it moves to.
        tally.reached.addAll(engine.groups(setup.moved));
        plan.counts(account(read, tally)).reached(tally.reached);
        warnOfForgotten(tally.forgotten);
        stored.checkReached(replacement.altered(tally));

        Set<String> inserts = new HashSet<>(engine.groups(setup.inserted));
        jobs.stream().filter(job -> job.takesInserts).forEach(job -> inserts.remove(job.partition));
        List<DataFile> written = tally.written.move(scratch, main, accessModel);
        written.addAll(engine.write(setup.inserted, inserts, setup.newRows(), main, accessModel, Progress.unseen()));
        written.addAll(engine.write(
                setup.marks,
                new HashSet<>(engine.groups(setup.marks)),
                setup.newMarks(),
                main,
                accessModel,
                Progress.unseen()));
        written.addAll(write(setup.moved, TableRole.MAIN, staging, accessModel));
        plan.addAllFiles(written).addAllFiles(write(setup.traced, TableRole.OLD_VALUES, staging, accessModel));
        if (setup.rewritesFiles()) {
            replacement.describe(tally, written, plan);
        }
    }

    private List<DataFile> write(StoreLayout store, TableRole role, Location staging, Location accessModel)
            throws IOException {
        return engine.write(
                store,
                new HashSet<>(engine.groups(store)),
                Output.asHeld(role, store.schema()),
                Plan.stagedFolder(staging, role),
                accessModel,
                Progress.unseen());
    }

    private void warnOfForgotten(long deletions) {
        if (deletions > 0) {
            log.warn("Ignored " + Texts.count(deletions, "deletion")
                    + " with an unknown key and no partition. A later load would insert an older row of such a key.");
        }
    }

    private void checkDeleted(long absent, long marked) {
        long deleted = absent + marked;
        if (deleted > table.maxDeletedRatio() * keys.liveRows()) {
            String cause = marked == 0
                    ? "the input lacks "
                    : absent == 0 ? "the input deletes " : "the input lacks or deletes ";
            throw new TarucaException(
                    ErrorCode.TOO_MANY_DELETED,
                    cause + deleted + " of " + Texts.count(keys.liveRows(), "live key") + ", and "
                            + Key.MAX_DELETED_RATIO + " is " + table.maxDeletedRatio() + ".",
                    (absent > marked
                                    ? "The file may be cut off. If it is whole"
                                    : "Check " + Key.DELETE_WHEN + " and the file. If both are right")
                            + ", set " + Advice.ratioAbove(Key.MAX_DELETED_RATIO, deleted, keys.liveRows())
                            + " for this load.");
        }
    }

    /** Counts refuses a total that does not add up. */
    private Counts account(Counts read, Tally tally) {
        checkDeleted(tally.of(Outcome.DELETED), tally.of(Outcome.MARKED));
        return ImmutableCounts.builder()
                .from(read)
                .rowsWritten(tally.of(Outcome::writesAnInputRow))
                .rowsInserted(tally.of(Outcome.INSERTED))
                .rowsUpdated(tally.of(Outcome.UPDATED))
                .rowsDeleted(tally.of(Outcome::marksDeleted))
                .rowsUnchanged(tally.of(Outcome.UNCHANGED))
                .rowsIgnored(tally.of(Outcome.IGNORED) + pipeline.superseded())
                .build();
    }
}
