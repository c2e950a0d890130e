package io.taruca.step;

import static java.util.stream.Collectors.toSet;

import io.taruca.catalog.AlteredEntry;
import io.taruca.catalog.CatalogTable;
import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.history.CatalogProgress;
import io.taruca.journal.Head;
import io.taruca.journal.StepName;
import io.taruca.maintain.Alteration;
import io.taruca.maintain.Task;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Rewrites a table to its definition: wider types, and renamed, dropped and added columns. */
public final class Alter extends MaintenanceStep {
    private final Set<String> mayDrop;

    /** A column that the definition no longer has must be among {@code mayDrop}, since it may have vanished by a slip. */
    public Alter(Collection<String> mayDrop) {
        this.mayDrop = mayDrop.stream().map(Texts::lower).collect(toSet());
    }

    @Override
    public StepName name() {
        return StepName.ALTER;
    }

    @Override
    TableSchema storedSchema(Context context, Head head) throws IOException {
        TableSchema stored = head.schema();
        if (stored == null) {
            throw new TarucaException(
                    ErrorCode.STEP_ORDER,
                    "Taruca has published nothing in " + context.table().location()
                            + ", so it does not know the stored columns.",
                    "Load once with the columns as they are stored, and then change the definition. A file without rows will do, with "
                            + Advice.setting(Key.INPUT_ALLOW_EMPTY, true) + ".");
        }
        context.table().operations(stored).checkLayout(stored);
        return context.table().operations(stored).identify(stored);
    }

    @Override
    Task task(Context context, TableSchema stored, boolean preview) throws IOException {
        Alteration alteration = new Alteration(context.definition(), stored);
        checkDrops(context, alteration.dropped(), stored, preview);
        for (CatalogKind kind : CatalogKind.values()) {
            // No catalog is awaited under the lock. It has been asked before the first attempt.
            if (alteration.needed()
                    && context.definition().registers(kind, TableRole.MAIN)
                    && !context.table().heldLock().isPresent()) {
                CatalogTable.checkComments(kind, context.table().handle(), alteration.result(stored), stored);
                refuseElsewhere(kind, checkEntry(context, kind, stored), alteration);
            }
        }
        return alteration;
    }

    private void checkDrops(Context context, List<String> dropped, TableSchema stored, boolean preview) {
        for (String name : mayDrop) {
            if (stored.names().contains(name) && !dropped.contains(name)) {
                throw new TarucaException(
                        ErrorCode.USAGE,
                        "--drop names " + name + ", which the definition keeps.",
                        "Take it out of the definition, or out of --drop.");
            }
        }
        if (mayDrop.containsAll(dropped)) {
            return;
        }
        String advice = "To drop the values, run alter with --drop " + String.join(",", dropped)
                + ". To keep them, restore the column, or name it in " + ColumnKey.RENAMED_FROM.of("C") + ".";
        if (!preview) {
            throw TableSchema.incompatible("it no longer has " + String.join(", ", dropped), advice);
        }
        context.log().info(advice);
    }

    /** Refuses an entry that could not follow. Returns the partitions that it keeps outside the table's folder. */
    private static Set<String> checkEntry(Context context, CatalogKind kind, TableSchema stored) throws IOException {
        Head head = context.journal().head();
        List<TableSchema> earlier = new CatalogProgress(context.journal()).alteredSince(kind, head);
        return CreateMetadata.withCatalog(
                context,
                kind,
                catalog -> new AlteredEntry(catalog, context.table().handle(), stored, earlier)
                        .checkAlterable(head.formerSchema()));
    }
}
