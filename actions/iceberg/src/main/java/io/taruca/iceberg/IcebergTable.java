package io.taruca.iceberg;

import io.taruca.catalog.CatalogPath;
import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.TableSchema;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Pending;
import io.taruca.table.Arbiter;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import javax.annotation.Nullable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.ValidationException;

/** One table in its catalog. It is read afresh whenever that is asked, and changed only on top of what was read. */
final class IcebergTable {
    /** Begins the name of each manifest that Taruca writes, and is followed by the id of its attempt. */
    static final String OWN_FILE = "taruca-";

    static final String CREATED = "taruca.created";

    private static final String LAST_CHANGE = "taruca.change";
    private static final int LONGEST_PAUSE_MILLIS = 1000;

    private final TableHandle handle;
    private final LocationIO io;
    private final CatalogSettings.Type type;
    private final Entry entry;
    private boolean isKnown;
    private @Nullable TableMetadata latest;

    IcebergTable(TableHandle handle) {
        this.handle = handle;
        io = new LocationIO(handle.fileSystems(), handle.location());
        type = new CatalogSettings(handle.settings()).type();
        entry = type == CatalogSettings.Type.HADOOP ? new FolderEntry(handle.location(), io) : new ServerEntry(handle);
    }

    /** A server may still carry out a commit that it has not answered. */
    static final class Unanswered extends IOException {
        private static final long serialVersionUID = 1L;

        Unanswered(Exception cause) {
            super(cause);
        }
    }

    interface Edit {
        /** Leaves the draft as it is if there is nothing to commit, as when an earlier try has arrived after all. */
        void apply(Draft draft) throws IOException;
    }

    Location location() {
        return handle.location();
    }

    Location metadataFolder() {
        return location().child(IcebergFormat.METADATA);
    }

    LocationIO io() {
        return io;
    }

    /** Null if the catalog has no such table. */
    @Nullable
    TableMetadata refresh() {
        latest = read();
        isKnown = true;
        if (latest != null && !isOwnFolder(latest.location())) {
            throw TableSchema.incompatible(
                    this + " is at " + latest.location() + " but defined at "
                            + location().uri(),
                    "Set " + Advice.setting(Key.LOCATION, latest.location()) + ", or give the table another name.");
        }
        return latest;
    }

    private boolean isOwnFolder(String folder) {
        return new CatalogPath(
                        FileSystems.hasScheme(folder)
                                ? folder
                                : io.locate(folder).uri())
                .is(location());
    }

    private @Nullable TableMetadata read() {
        try {
            return handle.retry().repeat(entry::read, this::isPassing, message -> {});
        } catch (Exception e) {
            throw failure(e);
        }
    }

    /** Where the catalog has it. Empty also if the name is another kind of table's, or this user may not see it. */
    Optional<String> locationIfAny() {
        try {
            return Optional.ofNullable(read()).map(TableMetadata::location);
        } catch (TarucaException e) {
            if (e.code() != ErrorCode.SCHEMA_INCOMPATIBLE && !(e.getCause() instanceof ForbiddenException)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** As {@link #refresh}, for what need not be the very latest. */
    @Nullable
    TableMetadata known() {
        return isKnown ? latest : refresh();
    }

    /** For reading only. */
    Table at(TableMetadata metadata) {
        return new Draft(metadata, io, "").table();
    }

    static Optional<Arbiter.Mark> lastChange(@Nullable TableMetadata metadata) {
        return Optional.ofNullable(
                        metadata == null ? null : metadata.properties().get(LAST_CHANGE))
                .map(text -> text.split(" ", 3))
                .map(words -> new Arbiter.Mark(Long.parseLong(words[0]), Long.parseLong(words[1]), words[2]));
    }

    /** As a property, it outlasts the snapshot. */
    static void mark(Draft draft, Pending pending) {
        String text = pending.change().sequence() + " " + pending.change().timeMillis() + " " + pending.id();
        draft.edit(metadata -> metadata.setProperties(Collections.singletonMap(LAST_CHANGE, text)));
    }

    void createIfMissing(TableSchema schema) throws IOException {
        Map<String, String> properties = new TreeMap<>();
        properties.put(TableProperties.FORMAT_VERSION, "2");
        properties.put(CREATED, "true");
        // With these two, a table's thousandth load reads and leaves about as many files as its hundredth.
        properties.put(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true");
        properties.put(TableProperties.MANIFEST_MIN_MERGE_COUNT, "16");
        if (type == CatalogSettings.Type.HIVE) {
            properties.put(TableProperties.ENGINE_HIVE_ENABLED, "true");
        }
        Schema columns = IcebergSchema.of(schema, null);
        for (int tries = 0; known() == null && refresh() == null; tries++) {
            try {
                entry.create(columns, IcebergSchema.specOf(schema, columns), properties);
            } catch (IOException | RuntimeException e) {
                // Its database and the table are two races.
                if (tries > handle.retry().retries() || !(e instanceof CommitFailedException || isPassing(e))) {
                    throw failure(e);
                }
            }
        }
    }

    /** Commits what {@code edit} makes of the table, which must exist. If another writer comes first, it begins again. */
    void update(String attempt, Edit edit) throws IOException {
        long deadline = System.nanoTime() + handle.settings().lockTimeout().toNanos();
        List<Draft> failed = new ArrayList<>();
        TableMetadata tried = null;
        Exception refusal = null;
        boolean inDoubt = false;
        try {
            for (int idleFailures = 0; ; ) {
                TableMetadata base = refresh();
                if (base == null) {
                    throw failure(new NoSuchTableException("%s has been dropped", this));
                }
                boolean moved =
                        tried == null || !Objects.equals(tried.metadataFileLocation(), base.metadataFileLocation());
                inDoubt &= tried != null && snapshotId(tried) == snapshotId(base);
                Draft draft = new Draft(base, io, metadataFolder().uri() + "/" + OWN_FILE + attempt + "-");
                edit.apply(draft);
                if (draft.current() == base) {
                    return;
                }
                if (refusal != null
                        && (moved
                                ? System.nanoTime() - deadline > 0
                                : ++idleFailures > handle.retry().retries() || !isPassing(refusal))) {
                    throw failure(refusal);
                }
                try {
                    entry.swap(base, draft.current());
                    break;
                } catch (IOException | RuntimeException e) {
                    failed.add(draft);
                    tried = base;
                    refusal = e;
                    inDoubt |= isPassing(e) && !(e instanceof CommitFailedException);
                    Retry.pause(ThreadLocalRandom.current().nextInt(Math.min(LONGEST_PAUSE_MILLIS, 50 * failed.size()))
                            + (long) LONGEST_PAUSE_MILLIS * idleFailures);
                }
            }
        } catch (IOException | RuntimeException e) {
            if (inDoubt) {
                throw new Unanswered(e);
            }
            throw e;
        } finally {
            isKnown = false;
        }
        deleteQuietly(failed);
    }

    /** The commit is made whatever happens here. */
    private static void deleteQuietly(List<Draft> failed) {
        try {
            failed.forEach(Draft::deleteFiles);
        } catch (UncheckedIOException e) {
            // No snapshot has them, so they only take room.
        }
    }

    static long snapshotId(TableMetadata metadata) {
        return metadata.currentSnapshot() == null
                ? -1
                : metadata.currentSnapshot().snapshotId();
    }

    /** Whether a server has failed in a way that another try may cure. */
    private boolean isPassing(Exception e) {
        return type != CatalogSettings.Type.HADOOP
                && !(e instanceof TarucaException
                        || e instanceof ForbiddenException
                        || e instanceof NotAuthorizedException
                        || e instanceof BadRequestException
                        || e instanceof ValidationException
                        || isOfANewerVersion(e)
                        || isMetastoresRefusal(e));
    }

    /** Iceberg calls the outcome unknown even if the metastore has said no. */
    private static boolean isMetastoresRefusal(Exception e) {
        Throwable root = ExceptionUtils.getRootCause(e);
        return root.getClass().getName().startsWith("org.apache.hadoop.hive.metastore.api.")
                && !String.valueOf(root.getMessage())
                        .matches("(?s).*(TTransportException|Could not connect|timed out|JDO|SQL).*");
    }

    private static boolean isOfANewerVersion(Exception e) {
        return Texts.describe(e).contains("unsupported version");
    }

    private TarucaException failure(Exception cause) {
        if (isOfANewerVersion(cause)) {
            return new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    this + " has an Iceberg format version above 2.",
                    "Load into a table of version 2.");
        }
        return cause instanceof TarucaException || type == CatalogSettings.Type.HADOOP
                ? TarucaException.from(
                        cause instanceof TarucaException
                                ? cause
                                : new IOException(this + ": " + Texts.describe(cause), cause))
                : TarucaException.ofServer(
                        ErrorCode.ICEBERG_FAILED,
                        "Iceberg's catalog, for " + this + ": " + Texts.describe(cause),
                        CatalogService.CURE + " Then run the step again.",
                        cause);
    }

    @Override
    public String toString() {
        return handle.database() + "." + handle.name();
    }
}
