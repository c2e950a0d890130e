package io.taruca.step;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.config.Format;
import io.taruca.config.Settings;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.ObjectSession;
import io.taruca.journal.TableLock;
import io.taruca.publish.Publisher;
import io.taruca.table.ImmutableTableHandle;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** One table as a run has it open: its journal, its format's operations and its lock. It knows of no load. */
public final class OpenTable {
    /** Work under the table's lock. */
    interface Locked<T> {
        T run(TableLock lock) throws IOException;
    }

    private final TableDefinition definition;
    private final Duration lockTimeout;
    private final Services services;
    private final Clock clock;
    private final Log log;
    private final TableHandle handle;
    private final Journal journal;
    private final Map<Format, TableOperations> operations = new HashMap<>();
    private @Nullable TableLock held;

    OpenTable(TableDefinition definition, Settings settings, Services services, Clock clock, Log log)
            throws IOException {
        String location = definition.location();
        if (FileSystems.isObjectStore(location)) {
            Optional<String> advice = definition.format().traits().whyNotOnObjectStore(settings);
            if (advice.isPresent()) {
                throw new TarucaException(
                        ErrorCode.LOCATION_UNSUPPORTED,
                        location + " lacks the atomic renames and the locks that this table needs.",
                        advice.get());
            }
        } else if (FileSystems.hasScheme(location) && !location.matches("(?is)(file|hdfs|viewfs):.*")) {
            throw Location.unfitForTables(location);
        }
        this.definition = definition;
        this.lockTimeout = settings.lockTimeout();
        this.services = services;
        this.clock = clock;
        this.log = log;
        FileSystems fileSystems = services.fileSystems();
        handle = ImmutableTableHandle.of(
                definition.database(), definition.name(), fileSystems.locateOnCluster(location), fileSystems, settings);
        journal = new Journal(handle.location());
    }

    public TableHandle handle() {
        return handle;
    }

    public Location location() {
        return handle.location();
    }

    public Journal journal() {
        return journal;
    }

    /** A stored schema may have another format than the definition now has. */
    public TableOperations operations(TableSchema schema) {
        return operations.computeIfAbsent(
                schema.format(), format -> TableFormat.of(format).operations(handle));
    }

    Publisher publisher(TableLock lock) {
        return lock instanceof ObjectSession
                ? Publisher.byCommits((ObjectSession) lock, operations(definition.schema()), handle.fileSystems(), log)
                : Publisher.byRenames(lock, this::operations, handle.fileSystems(), log);
    }

    /** Takes the table's lock for {@code work}, unless this run holds it already. */
    <T> T locked(Locked<T> work) throws IOException {
        if (held != null) {
            return work.run(held);
        }
        // Preparing a load again under the lock may need the catalog, and a metadata step takes the two in this order.
        if (definition.readsOtherTables() && services.findSpark().isPresent()) {
            services.spark().awaitCatalogTurn();
        }
        try (TableLock lock = journal.lock(lockTimeout, clock, log)) {
            held = lock;
            try {
                FolderOwner.checkName(journal, definition);
                return work.run(lock);
            } catch (IOException e) {
                lock.checkHeld();
                throw e;
            }
        } finally {
            held = null;
        }
    }

    Optional<TableLock> heldLock() {
        return Optional.ofNullable(held);
    }
}
