package io.taruca.step;

import static java.util.Objects.requireNonNull;

import io.taruca.common.TarucaException;
import io.taruca.data.TableSchema;
import io.taruca.journal.Change;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.maintain.Deletion;
import io.taruca.maintain.JournalErasure;
import io.taruca.maintain.StoredTable;
import io.taruca.maintain.Task;
import java.io.IOException;
import java.util.Optional;
import javax.annotation.Nullable;

/** Removes the rows that meet a condition and, if asked to erase them, every other copy that the table has. */
public final class Delete extends MaintenanceStep {
    private final String where;
    private final boolean erase;

    /** {@code where} is Spark SQL on the table's columns. */
    public Delete(String where, boolean erase) {
        this.where = where;
        this.erase = erase;
    }

    @Override
    public StepName name() {
        return StepName.DELETE;
    }

    @Override
    Task task(Context context, TableSchema stored, boolean preview) throws IOException {
        return new Deletion(context.definition(), condition(context, where, stored), erase);
    }

    @Override
    LoadRecord afterwards(
            Context context, LoadRecord record, StoredTable table, @Nullable TableLock lock, Optional<Change> coming)
            throws IOException {
        if (!erase) {
            return record;
        }
        JournalErasure erasure = new JournalErasure(
                table,
                condition(context, where, table.schema()),
                lock,
                lock == null ? null : context.table().publisher(lock),
                context.log());
        boolean found;
        try {
            found = erasure.run(coming);
        } catch (IOException | RuntimeException e) {
            TarucaException failure = TarucaException.from(e);
            throw lock == null
                    ? failure
                    : failure.withEffect("The rows are deleted, but not erased until this command has been run again.");
        }
        LoadRecord own = record;
        if (record.stage() == LoadRecord.Stage.SKIPPED
                && lock != null
                && !context.published().isEmpty()) {
            // A run of this id has deleted the rows, and may have been killed before it had erased them.
            own = context.record();
            found |= !requireNonNull(own.maintenance()).erased();
        }
        if (!found && record.stage() == LoadRecord.Stage.SKIPPED) {
            return record;
        }
        return own.edit()
                .withStage(lock == null ? LoadRecord.Stage.STAGED : LoadRecord.Stage.PUBLISHED)
                .withMaintenance(erasure.addTo(requireNonNull(own.maintenance())));
    }
}
