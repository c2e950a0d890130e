package io.taruca.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.catalog.AlteredEntry;
import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogPartitions;
import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.MetastoreLimits;
import io.taruca.catalog.Stamp;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogFlags;
import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.JdbcServer;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.history.CatalogProgress;
import io.taruca.history.MarkerFiles;
import io.taruca.journal.DataFile;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.publish.Changes;
import io.taruca.table.SideTables;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/** Brings one catalog in line with the table's folders as they are now, tells Impala, and writes the markers that are then due. */
public final class CreateMetadata extends RecordedStep {
    private final CatalogKind kind;

    public CreateMetadata(CatalogKind kind) {
        this.kind = kind;
    }

    interface CatalogWork<T> {
        T run(Catalog catalog) throws IOException;
    }

    @Override
    public StepName name() {
        return StepName.metadata(kind);
    }

    @Override
    void run(Context context) throws IOException {
        boolean on = context.definition().registers(kind);
        if (on && kind == CatalogKind.SPARK && context.journal().exists()) {
            context.services().warmUpCatalog();
        }
        Optional<Head> shown = on ? Optional.of(show(context)) : Optional.empty();
        if (!on) {
            sayWhyNot(context);
        }
        if (context.journal().exists()) {
            context.table().locked(lock -> {
                lock.update(
                        context.loadId(),
                        record -> record.stage().unpublished()
                                ? record
                                : record.withStep(name(), on ? LoadRecord.DONE : LoadRecord.OFF));
                new MarkerFiles(lock, context.services().fileSystems())
                        .release(
                                kind,
                                shown.isPresent() ? loadsShown(context, lock, shown.get()) : context.loadId()::equals);
                Markers.writeDue(context, lock);
                return on;
            });
        }
    }

    private void sayWhyNot(Context context) {
        Format format = context.definition().format();
        Optional<String> needless = format.traits().registeredByCommit(kind, context.settings());
        if (needless.isPresent()
                && CatalogFlags.isOn(format, kind, context.settings().config())) {
            context.log().info(needless.get());
        } else {
            context.log().progress(name() + " is off.");
        }
    }

    /** Returns the state that readers now see. */
    private Head show(Context context) throws IOException {
        if (context.journal().head().schema() == null
                && !context.journal().pendingChange().isPresent()) {
            throw new TarucaException(
                    ErrorCode.STEP_ORDER,
                    "nothing has been written to " + context.table().location() + " yet.",
                    "Run the steps up to write first.");
        }
        // The lock is taken once the catalog answers, and Impala is called without it, so that a dead server holds up
        // no other load.
        Head head = withCatalog(
                context, kind, catalog -> context.table().locked(lock -> reconcile(context, lock, catalog)));
        TableSchema schema = head.schema();
        if (schema != null) {
            ImpalaRefresh.after(kind, context, schema);
        }
        return head;
    }

    /** Not those that have published since, nor one whose partition the catalog keeps elsewhere. */
    private MarkerFiles.LoadFilter loadsShown(Context context, TableLock lock, Head shown) throws IOException {
        Set<String> later = new HashSet<>();
        for (long sequence = shown.sequence() + 1; sequence <= lock.head().sequence(); sequence++) {
            context.journal().change(sequence).ifPresent(change -> later.add(change.loadId()));
        }
        lock.pending().ifPresent(pending -> later.add(pending.change().loadId()));
        Set<String> elsewhere = lock.head().keptElsewhereBy(kind);
        return id -> !later.contains(id) && !reaches(context, id, elsewhere);
    }

    /** Connects and runs {@code work}, again after a passing fault of the server. */
    static <T> T withCatalog(Context context, CatalogKind kind, CatalogWork<T> work) {
        return withRetries(context, () -> {
            try (Catalog catalog = context.services().connect(kind)) {
                return work.run(catalog);
            }
        });
    }

    static <T> T withRetries(Context context, Callable<T> work) {
        try {
            return context.settings()
                    .retry()
                    .repeat(
                            work,
                            failure -> EnumSet.of(
                                            ErrorCode.HIVE_FAILED, ErrorCode.SPARK_FAILED, ErrorCode.IMPALA_FAILED)
                                    .contains(TarucaException.from(failure).code()),
                            context.log());
        } catch (Exception e) {
            throw TarucaException.from(e);
        }
    }

    /** For validation: refuses a partition that this step could not register. */
    static void checkPartitionsFit(Context context, Plan plan) throws IOException {
        for (CatalogKind kind : CatalogKind.values()) {
            if (context.definition().registers(kind, TableRole.MAIN)) {
                MetastoreLimits.checkPartitions(
                        TableFormat.of(plan.schema().format())
                                .registration(
                                        kind, plan.schema(), context.table().handle()),
                        DataFile.partitionsOf(plan.mainFiles()));
            }
        }
    }

    /** Those of the definition's tables that exist, and that the flags ask for in {@code catalog}. */
    static List<TableRole> rolesIn(CatalogKind catalog, Context context) throws IOException {
        List<TableRole> roles = new ArrayList<>();
        for (TableRole role : TableRole.values()) {
            if (context.definition().registers(catalog, role)
                    && (role == TableRole.MAIN
                            || SideTables.exists(
                                    context.table().location(),
                                    role,
                                    context.definition().format()))) {
                roles.add(role);
            }
        }
        return roles;
    }

    private Head reconcile(Context context, TableLock lock, Catalog catalog) throws IOException {
        context.table().publisher(lock).settle();
        Head head = lock.head();
        TableSchema schema = head.schema();
        TableSchema former = head.formerSchema();
        CatalogProgress progress = new CatalogProgress(context.journal());
        Map<TableRole, Set<String>> changed = progress.changedSince(kind, head);
        List<TableSchema> altered = progress.alteredSince(kind, head);
        List<PartitionEffect> loaded = context.journal()
                .record(context.loadId())
                .filter(record -> record.stage() == LoadRecord.Stage.PUBLISHED)
                .map(LoadRecord::partitions)
                .orElse(Collections.emptyList());
        for (TableRole role : rolesIn(kind, context)) {
            if (schema == null) {
                continue;
            }
            TableHandle handle = context.table().handle().of(role);
            if (!altered.isEmpty()) {
                new AlteredEntry(
                                catalog,
                                handle,
                                schema.of(role),
                                altered.stream()
                                        .map(earlier -> earlier.of(role))
                                        .collect(toList()))
                        .follow();
            }
            Set<String> doubtful = new TreeSet<>();
            if (role == TableRole.MAIN) {
                doubtful.addAll(head.keptElsewhereBy(kind));
                loaded.forEach(effect -> doubtful.add(effect.path()));
            }
            CatalogPartitions.Outcome outcome = new CatalogTable(
                            catalog, handle, schema.of(role), former == null ? null : former.of(role))
                    .reconcile(requireNonNull(changed.get(role)), doubtful, Stamp.of(head));
            context.log()
                    .info(kind + " has " + handle.database() + "." + handle.name() + ": "
                            + Texts.count(outcome.added(), "partition") + " added, " + outcome.dropped() + " dropped.");
            if (role == TableRole.MAIN) {
                noteElsewhere(lock, head, outcome.elsewhere(), loaded);
            }
        }
        progress.advance(kind, lock);
        return head;
    }

    private static boolean reaches(Context context, String loadId, Set<String> partitions) throws IOException {
        if (partitions.isEmpty()) {
            return false;
        }
        List<PartitionEffect> effects =
                context.journal().record(loadId).map(LoadRecord::partitions).orElse(Collections.emptyList());
        return effects.stream().map(PartitionEffect::path).anyMatch(partitions::contains);
    }

    private void noteElsewhere(TableLock lock, Head head, Set<String> partitions, List<PartitionEffect> loaded)
            throws IOException {
        if (!partitions.equals(head.keptElsewhereBy(kind))) {
            Map<CatalogKind, Set<String>> elsewhere = new TreeMap<>(head.elsewhere());
            elsewhere.put(kind, partitions);
            lock.save(ImmutableHead.copyOf(head).withElsewhere(elsewhere));
        }
        for (PartitionEffect effect : loaded) {
            if (partitions.contains(effect.path())) {
                throw Changes.elsewhere(kind, effect.path());
            }
        }
    }

    @Override
    TarucaException explain(TarucaException failure, Context context) {
        return failure.code() == ErrorCode.STEP_ORDER
                ? failure
                : failure.withEffect("The table's files are in place, but "
                        + (failure.code() == ErrorCode.IMPALA_FAILED ? JdbcServer.IMPALA : kind)
                        + " may not show them.");
    }
}
