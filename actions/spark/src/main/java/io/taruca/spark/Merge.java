package io.taruca.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.when;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.Audit;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.Output;
import io.taruca.engine.PartitionRouter;
import io.taruca.journal.Counts;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableCounts;
import io.taruca.journal.ImmutablePlan;
import io.taruca.mode.MergeJob;
import io.taruca.mode.StoredRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/**
 * Merges a load into a master or reference table by key. The key columns alone tell which partitions to read, and only
 * those in which a row changes are staged again.
 */
final class Merge {
    private static final String OLD = "_old_";
    private static final String OUTCOME = "_outcome";

    private enum Outcome {
        INSERTED,
        UPDATED,
        DELETED,
        UNCHANGED,
        IGNORED,
        /** A live row that the input lacks, or has only as an excluded row, and that stays. */
        SPARED,
        /** A row that was marked deleted before. */
        DEAD
    }

    private final MergeJob job;
    private final TableDefinition table;
    private final TableSchema schema;
    private final StoredRows storedRows;
    private final Column loadId;
    private final Column time;

    Merge(MergeJob job) {
        this.job = job;
        this.table = job.table();
        this.schema = job.schema();
        this.storedRows = job.stored();
        this.loadId = lit(job.loadId());
        this.time = lit(Audit.storable(job.time()));
    }

    /** Gives {@code plan} its files, scopes and counts. */
    void stage(Spark spark, SparkOutput output, ImmutablePlan.Builder plan) throws IOException {
        try {
            SparkSession session = spark.session();
            // The session is this run's own, but a load that is prepared again may have had other settings.
            session.conf().set("spark.sql.session.timeZone", schema.timestampZone());
            Dataset<Row> incoming = Frames.incoming(session, table, job.incoming());
            Dataset<Row> stored = StoredFrame.read(session, storedRows, schema, job.scratch());
            if (!spark.tasksHaveOurZone() || !SessionZoneRule.jvmIsIn(schema.zone())) {
                StoredFrame.checkNoOldTimes(stored, storedRows, schema);
            }
            Dataset<Row> compared =
                    compare(incoming, candidates(incoming, stored)).persist(StorageLevel.MEMORY_AND_DISK());
            try {
                stage(compared, stored, output, plan);
            } finally {
                compared.unpersist();
            }
        } catch (Exception e) {
            throw e instanceof IOException ? TarucaException.from(e) : Spark.failureOnRows(e);
        }
    }

    private void stage(Dataset<Row> compared, Dataset<Row> stored, SparkOutput output, ImmutablePlan.Builder plan)
            throws IOException {
        Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
        Arrays.stream(Outcome.values()).forEach(outcome -> counts.put(outcome, 0L));
        Set<String> changedPartitions = new TreeSet<>();
        Set<String> reached = new TreeSet<>();
        long liveBefore = 0;
        for (Row group : compared.groupBy(col(OUTCOME), partitionOf(OLD), partitionOf(""), col(OLD + Audit.STATUS))
                .count()
                .collectAsList()) {
            Outcome outcome = Outcome.valueOf(group.getString(0));
            counts.merge(outcome, group.getLong(4), Long::sum);
            liveBefore += !group.isNullAt(3) && group.getInt(3) != Audit.DELETED ? group.getLong(4) : 0;
            if (outcome == Outcome.UPDATED || outcome == Outcome.DELETED) {
                changedPartitions.add(group.getString(1));
            }
            if (outcome == Outcome.UPDATED || outcome == Outcome.INSERTED) {
                changedPartitions.add(group.getString(2));
            }
            if (outcome != Outcome.DELETED && outcome != Outcome.SPARED && outcome != Outcome.DEAD) {
                reached.add(path(group.getString(2)));
            }
        }
        plan.counts(account(job.read(), counts::get, liveBefore));
        plan.reached(reached);
        Set<String> scopes = changedPartitions.stream().map(this::path).collect(Collectors.toCollection(TreeSet::new));
        reached.addAll(scopes);
        storedRows.checkReached(reached);
        Set<String> rewound = storedRows.rewound();
        scopes.addAll(rewound);
        PartitionRouter.checkCount(scopes.size());
        if (scopes.isEmpty()) {
            return;
        }
        Dataset<Row> changes = compared.where(
                col(OUTCOME).isin(Outcome.INSERTED.name(), Outcome.UPDATED.name(), Outcome.DELETED.name()));
        Dataset<Row> rows = newRows(changes);
        boolean rewritesPartitions = !table.format().traits().writesRowsByKey();
        if (rewritesPartitions) {
            Dataset<Row> changedKeys = changes.select(
                    schema.key().stream().map(key -> col(OLD + key)).toArray(Column[]::new));
            Column rewritten = partitionOf("").isin(changedPartitions.toArray()).or(Frames.isIn(schema, rewound));
            rows = rows.unionByName(stored.where(rewritten).join(changedKeys, sameKey(), "left_anti"));
        }
        List<DataFile> written = output.write(rows, TableRole.MAIN, schema);
        plan.addAllFiles(written);
        if (rewritesPartitions) {
            plan.scopes(scopes);
            storedRows.checkCarriedOver(
                    scopes,
                    written.stream().mapToLong(DataFile::rows).sum() - requireNonNull(counts.get(Outcome.INSERTED)));
        }
        Optional<Dataset<Row>> trace = trace(changes.where(col(OUTCOME).equalTo(Outcome.UPDATED.name())));
        if (trace.isPresent() && requireNonNull(counts.get(Outcome.UPDATED)) > 0) {
            plan.addAllFiles(output.write(trace.get(), TableRole.OLD_VALUES, schema.of(TableRole.OLD_VALUES)));
        }
    }

    private Counts account(Counts read, Function<Outcome, Long> count, long liveBefore) {
        long written = count.apply(Outcome.INSERTED) + count.apply(Outcome.UPDATED);
        if (written + count.apply(Outcome.UNCHANGED) + count.apply(Outcome.IGNORED) != read.rowsWritten()) {
            throw new TarucaException(
                    ErrorCode.TABLE_LAYOUT,
                    storedRows.location() + " holds more than one row for a key of the input.",
                    "Remove the repeated rows from the table.");
        }
        long deleted = count.apply(Outcome.DELETED);
        if (deleted > table.maxDeletedRatio() * liveBefore) {
            throw new TarucaException(
                    ErrorCode.TOO_MANY_DELETED,
                    "the input lacks " + deleted + " of " + Texts.count(liveBefore, "live key") + ", and "
                            + Key.MAX_DELETED_RATIO + " is " + table.maxDeletedRatio() + ".",
                    "The file may be cut off. If it is whole, raise " + Key.MAX_DELETED_RATIO + " for this load.");
        }
        return ImmutableCounts.builder()
                .from(read)
                .rowsWritten(written)
                .rowsInserted(count.apply(Outcome.INSERTED))
                .rowsUpdated(count.apply(Outcome.UPDATED))
                .rowsDeleted(deleted)
                .rowsUnchanged(count.apply(Outcome.UNCHANGED))
                .rowsIgnored(count.apply(Outcome.IGNORED))
                .build();
    }

    /** The stored rows that the load may change. */
    private Dataset<Row> candidates(Dataset<Row> incoming, Dataset<Row> stored) {
        if (table.mode() == TableDefinition.Mode.FULL) {
            return stored;
        }
        Dataset<Row> keys = incoming.select(
                schema.key().stream().map(key -> col(key).as(OLD + key)).toArray(Column[]::new));
        Dataset<Row> partitions = stored;
        if (!schema.partitionedBy().isEmpty()) {
            List<Row> found = stored.join(keys, sameKey(), "left_semi")
                    .select(partitionOf(""))
                    .distinct()
                    .collectAsList();
            partitions =
                    within(stored, found.stream().map(row -> row.getString(0)).collect(toSet()));
        }
        return partitions.join(keys, sameKey(), "left_semi");
    }

    /** Each incoming row beside the stored row of its key, whose columns are prefixed, and what becomes of the two. */
    private Dataset<Row> compare(Dataset<Row> incoming, Dataset<Row> stored) {
        Dataset<Row> old = stored.withColumn(
                        Audit.STATUS, org.apache.spark.sql.functions.coalesce(col(Audit.STATUS), lit(Audit.LIVE)))
                .select(schema.names().stream()
                        .map(name -> col(name).as(OLD + name))
                        .toArray(Column[]::new));
        Dataset<Row> kept = incoming.where(not(col(Output.EXCLUDED)));
        Dataset<Row> pairs = kept.join(old, sameKey(), table.mode() == TableDefinition.Mode.FULL ? "full" : "left");
        Column lacking = lit(true);
        if (table.mode() == TableDefinition.Mode.FULL) {
            Dataset<Row> excludedKeys = incoming.where(col(Output.EXCLUDED))
                    .select(schema.key().stream()
                            .map(key -> col(key).as("_excluded_" + key))
                            .toArray(Column[]::new))
                    .distinct();
            pairs = pairs.join(
                    excludedKeys, all(schema.key(), key -> col(OLD + key).equalTo(col("_excluded_" + key))), "left");
            lacking = col("_excluded_" + schema.key().get(0)).isNull();
        }
        Column dead = col(OLD + Audit.STATUS).equalTo(Audit.DELETED);
        Column same = all(table.inputSchema().names(), name -> col(name).eqNullSafe(col(OLD + name)));
        Column outcome = when(
                        col(Output.ORIGIN).isNull(),
                        when(dead, Outcome.DEAD.name())
                                .when(lacking, Outcome.DELETED.name())
                                .otherwise(Outcome.SPARED.name()))
                .when(
                        col(OLD + Audit.STATUS).isNull(),
                        (table.mode() == TableDefinition.Mode.UPDATE_ONLY ? Outcome.IGNORED : Outcome.INSERTED).name())
                .when(dead, Outcome.UPDATED.name())
                .when(same, Outcome.UNCHANGED.name())
                .otherwise(
                        (table.mode() == TableDefinition.Mode.INSERT_ONLY ? Outcome.IGNORED : Outcome.UPDATED).name());
        return pairs.withColumn(OUTCOME, outcome);
    }

    private Dataset<Row> newRows(Dataset<Row> changes) {
        Column inserted = col(OUTCOME).equalTo(Outcome.INSERTED.name());
        Column deleted = col(OUTCOME).equalTo(Outcome.DELETED.name());
        Map<String, Column> audit = new HashMap<>();
        audit.put(Audit.INSERTED_AT, when(inserted, time).otherwise(col(OLD + Audit.INSERTED_AT)));
        audit.put(Audit.INSERTED_BY, when(inserted, loadId).otherwise(col(OLD + Audit.INSERTED_BY)));
        audit.put(Audit.CHANGED_AT, when(not(inserted), time));
        audit.put(Audit.CHANGED_BY, when(not(inserted), loadId));
        audit.put(Audit.STATUS, when(deleted, Audit.DELETED).otherwise(Audit.LIVE));
        return changes.select(schema.names().stream()
                .map(name -> audit.getOrDefault(
                                name, when(deleted, col(OLD + name)).otherwise(col(name)))
                        .as(name))
                .toArray(Column[]::new));
    }

    private Optional<Dataset<Row>> trace(Dataset<Row> updated) {
        return table.columns().stream()
                .filter(column -> column.traceOldValue())
                .map(column -> {
                    String name = column.name();
                    List<Column> fields = new ArrayList<>(Arrays.asList(Frames.columns(schema.key())));
                    Collections.addAll(
                            fields, col(OLD + name).cast("string"), col(name).cast("string"), time, loadId, lit(name));
                    return updated.where(not(col(name).eqNullSafe(col(OLD + name))))
                            .select(fields.toArray(new Column[0]))
                            .toDF(schema.of(TableRole.OLD_VALUES).names().toArray(new String[0]));
                })
                .reduce(Dataset::union);
    }

    private Column sameKey() {
        return all(schema.key(), key -> col(key).equalTo(col(OLD + key)));
    }

    /** A balanced tree, since Spark walks expressions recursively and a table may have thousands of columns. */
    private static Column all(List<String> names, Function<String, Column> condition) {
        int half = names.size() / 2;
        return half == 0
                ? condition.apply(names.get(0))
                : all(names.subList(0, half), condition).and(all(names.subList(half, names.size()), condition));
    }

    private Column partitionOf(String prefix) {
        return Frames.partitionOf(schema, prefix);
    }

    private Dataset<Row> within(Dataset<Row> stored, Set<String> partitions) {
        return stored.where(partitionOf("").isin(partitions.toArray()));
    }

    private String path(String values) {
        if (schema.partitionedBy().isEmpty()) {
            return "";
        }
        return Partitions.canonicalPath(
                        schema.partitionFields(),
                        Partitions.path(schema.partitionedBy(), Arrays.asList(values.split(Frames.BETWEEN_VALUES, -1))))
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.TABLE_LAYOUT,
                        storedRows.location() + " holds a changed key in a partition of nulls.",
                        "Give those rows a partition."));
    }
}
