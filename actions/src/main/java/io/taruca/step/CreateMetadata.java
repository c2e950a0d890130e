package io.taruca.step;

import static java.util.Objects.requireNonNull;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogPartitions;
import io.taruca.catalog.CatalogTable;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.journal.CatalogProgress;
import io.taruca.journal.Changes;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.MarkerFiles;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Session;
import io.taruca.journal.SideTables;
import io.taruca.journal.StepName;
import io.taruca.storage.Site;
import io.taruca.table.CatalogKind;
import io.taruca.table.Part;
import io.taruca.table.Shape;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Brings one catalog in line with the table's folders as they are now. */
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
        boolean on = context.registers(kind);
        if (!on) {
            context.log().progress(name() + " is off.");
        } else if (context.journal().head().shape() == null
                && !context.journal().pendingChange().isPresent()) {
            throw new TarucaException(
                    ErrorCode.STEP_ORDER,
                    "nothing has been written to " + context.site().location() + " yet.",
                    "Run the steps up to write first.");
        } else {
            // The lock is taken once the catalog answers, so that a dead server holds up no other load.
            withCatalog(context, kind, catalog -> context.locked(session -> reconcile(context, session, catalog)));
        }
        if (context.journal().exists()) {
            context.locked(session -> {
                session.update(
                        context.loadId(),
                        record -> record.stage().unpublished()
                                ? record
                                : record.withStep(name(), on ? LoadRecord.DONE : LoadRecord.OFF));
                if (!on) {
                    new MarkerFiles(session, context.site().disks()).release(kind, context.loadId()::equals);
                }
                Markers.writeDue(context, session);
                return on;
            });
        }
    }

    /** Connects and runs {@code work}, again after a passing fault of the server. */
    static <T> T withCatalog(Context context, CatalogKind kind, CatalogWork<T> work) {
        try {
            return context.settings()
                    .retry()
                    .repeat(
                            () -> {
                                try (Catalog catalog = context.connect(kind)) {
                                    return work.run(catalog);
                                }
                            },
                            failure -> EnumSet.of(ErrorCode.HIVE_FAILED, ErrorCode.SPARK_FAILED)
                                    .contains(TarucaException.from(failure).code()),
                            context.log());
        } catch (Exception e) {
            throw TarucaException.from(e);
        }
    }

    private Head reconcile(Context context, Session session, Catalog catalog) throws IOException {
        context.publisher(session).settle();
        Head head = session.head();
        Shape shape = head.shape();
        Shape former = head.formerShape();
        CatalogProgress progress = new CatalogProgress(context.journal());
        Map<Part, Set<String>> changed = progress.changedSince(kind, head);
        List<PartitionEffect> loaded = context.journal()
                .record(context.loadId())
                .filter(record -> record.stage() == LoadRecord.Stage.PUBLISHED)
                .map(LoadRecord::partitions)
                .orElse(Collections.emptyList());
        for (Part part : Part.values()) {
            Site site = context.site().of(part);
            if (shape == null
                    || !context.registers(kind, part)
                    || (part != Part.MAIN && !SideTables.exists(context.site().location(), part))) {
                continue;
            }
            Set<String> doubtful = new TreeSet<>();
            if (part == Part.MAIN) {
                doubtful.addAll(head.keptElsewhereBy(kind));
                loaded.forEach(effect -> doubtful.add(effect.path()));
            }
            CatalogPartitions.Outcome outcome = new CatalogTable(
                            catalog, site, shape.of(part), former == null ? null : former.of(part))
                    .reconcile(requireNonNull(changed.get(part)), doubtful);
            context.log()
                    .info(kind + " has " + site.database() + "." + site.name() + ": "
                            + Texts.count(outcome.added(), "partition") + " added, " + outcome.dropped() + " dropped.");
            if (part == Part.MAIN) {
                noteElsewhere(session, head, outcome.elsewhere(), loaded);
            }
        }
        progress.advance(kind, session);
        Set<String> elsewhere = session.head().keptElsewhereBy(kind);
        // The catalog does not show the rows of a load whose partition it keeps elsewhere.
        new MarkerFiles(session, context.site().disks()).release(kind, id -> !reaches(context, id, elsewhere));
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

    private void noteElsewhere(Session session, Head head, Set<String> partitions, List<PartitionEffect> loaded)
            throws IOException {
        if (!partitions.equals(head.keptElsewhereBy(kind))) {
            Map<CatalogKind, Set<String>> elsewhere = new TreeMap<>(head.elsewhere());
            elsewhere.put(kind, partitions);
            session.save(ImmutableHead.copyOf(head).withElsewhere(elsewhere));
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
                : failure.withEffect("The table's files are in place, but " + kind + " may not show them.");
    }
}
