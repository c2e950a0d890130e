package io.taruca.catalog;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.data.Field;
import io.taruca.data.HuemulColumns;
import io.taruca.data.TableSchema;
import io.taruca.table.FileTableOperations;
import io.taruca.table.Registration;
import io.taruca.table.StoredFile;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.Nullable;

/** One table's entry in one catalog. It is dropped only if Taruca made it for loads that were all undone. */
public final class CatalogTable {
    /** Set on the entries that Taruca has made. */
    private static final String CREATED = "taruca.created";

    public static final int LONGEST_COMMENT = MetastoreLimits.LONGEST_COMMENT;

    /** Without it Impala takes the files in an unpartitioned table's journal for rows. */
    private static final String FLAT_LISTING = "impala.disable.recursive.listing";

    private final Catalog catalog;
    private final TableSchema schema;
    private final @Nullable TableSchema former;
    private final TableHandle handle;
    private final Registration wanted;
    private final String name;

    /** {@code former} is the schema of undone loads, if the entry may still have that. */
    public CatalogTable(Catalog catalog, TableHandle handle, TableSchema schema, @Nullable TableSchema former) {
        this.schema = schema;
        this.former = former;
        this.catalog = catalog;
        this.handle = handle;
        this.wanted = registration(catalog.kind(), schema, handle);
        this.name = Sql.table(handle);
    }

    static Registration registration(CatalogKind kind, TableSchema schema, TableHandle handle) {
        return MetastoreLimits.fit(TableFormat.of(schema.format()).registration(kind, schema, handle));
    }

    /** Refuses a comment that the metastore would refuse only after the load. Those of stored columns are cut instead. */
    public static void checkComments(
            CatalogKind kind, TableHandle handle, TableSchema schema, @Nullable TableSchema stored) {
        MetastoreLimits.checkComments(
                TableFormat.of(schema.format()).registration(kind, schema, handle),
                stored == null ? Collections.emptyList() : stored.names());
    }

    /** Refuses an entry that Taruca may not alter, or could not create. Returns whether there is one that stays. */
    public boolean check() throws IOException {
        return check(entries());
    }

    private boolean check(TableEntries entries) throws IOException {
        Optional<TableEntry> entry = entries.read();
        if (!entry.isPresent() || !asAdopted(entry.get()).stays(entry.get())) {
            checkLocation();
            return false;
        }
        if (hasJournalAmongFiles()
                && !entry.get().property(FLAT_LISTING).isEmpty()
                && !entry.get().isTrue(FLAT_LISTING)) {
            throw new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    catalog.kind() + "'s table " + name + " has " + FLAT_LISTING
                            + "=false, so Impala would read the journal's files as rows.",
                    "Run ALTER TABLE " + name + " SET " + Sql.properties(Collections.singletonMap(FLAT_LISTING, "true"))
                            + ", once no rows lie in its subfolders.");
        }
        return true;
    }

    private void checkLocation() throws IOException {
        if (wanted.hasLocation()) {
            ManagedRoot.check(catalog, handle);
        }
    }

    private boolean hasJournalAmongFiles() {
        return wanted.storedAs().isPresent() && wanted.partitionColumns().isEmpty();
    }

    /** Before a first load, the stored rows say whether the table has Huemul's columns, and where its audit columns are. */
    private CatalogTable asAdopted(TableEntry entry) throws IOException {
        Optional<FileTableOperations> files = FileTableOperations.of(schema.format(), handle);
        if (!files.isPresent() || entry.columns().stream().noneMatch(column -> column.startsWith("mdm_"))) {
            return this;
        }
        return new CatalogTable(catalog, handle, files.get().adopting(schema, handle.location()), former);
    }

    /** False for an entry that conflicts only because of loads that were undone. Refuses any other that conflicts. */
    boolean stays(TableEntry entry) throws IOException {
        try {
            check(entry);
            return true;
        } catch (TarucaException e) {
            if (former == null || e.code() != ErrorCode.SCHEMA_INCOMPATIBLE) {
                throw e;
            }
            CatalogTable old = new CatalogTable(catalog, handle, former, null);
            old.check(entry);
            boolean othersRows = TableFormat.of(former.format()).operations(handle).snapshot(former).files().stream()
                    .anyMatch(StoredFile::foreign);
            if (othersRows || !old.partitions(old.entries()).elsewhere().isEmpty()) {
                throw e;
            }
            if (!entry.isTrue(CREATED)) {
                throw new TarucaException(
                        e.code(),
                        e.problem(),
                        "The loads that had those columns are undone. Run DROP TABLE " + name + " in " + catalog.kind()
                                + ", which deletes no file, and run again.");
            }
            return false;
        }
    }

    /** Checks the entry, and returns the partitions that it keeps outside the table's folder. */
    public Set<String> adopt() throws IOException {
        TableEntries entries = entries();
        return check(entries) ? partitions(entries).elsewhere() : Collections.emptySet();
    }

    /** As the other, for a caller that keeps no record of how far the catalog has followed. */
    public CatalogPartitions.Outcome reconcile(Set<String> changed, Set<String> doubtful) throws IOException {
        return reconcile(changed, doubtful, Stamp.fresh());
    }

    /**
     * Brings the entry in line with the schema and the disk. The files of the partitions {@code changed} are new to it, and
     * each makes an event. It may keep those of {@code doubtful} elsewhere.
     */
    public CatalogPartitions.Outcome reconcile(Set<String> changed, Set<String> doubtful, Stamp stamp)
            throws IOException {
        TableEntries entries = entries();
        Optional<TableEntry> entry = entries.read();
        if (entry.isPresent() && stays(entry.get())) {
            update(entries, entry.get(), !changed.isEmpty(), stamp);
            return partitions(entries).reconcile(changed, doubtful, stamp);
        }
        if (entry.isPresent()) {
            entries.drop();
        }
        try {
            entries.create(properties());
        } catch (TarucaException e) {
            // Validation asks only before a table's first load, and the catalog may have been off then.
            if (e.problem().contains("managed warehouse")) {
                checkLocation();
            }
            throw e;
        }
        return partitions(entries()).reconcile(changed, doubtful, stamp);
    }

    /** The entry of the table as a whole. */
    private void update(TableEntries entries, TableEntry entry, boolean filesChanged, Stamp stamp) throws IOException {
        entries.addColumns(entry, columnsMissingFrom(entry));
        boolean listsJournal =
                hasJournalAmongFiles() && entry.property(FLAT_LISTING).isEmpty();
        if (listsJournal) {
            entries.setProperty(FLAT_LISTING, "true");
        }
        if (filesChanged) {
            entries.refreshStatistics(entry);
        }
        if (!(filesChanged || listsJournal) || !wanted.partitionColumns().isEmpty() || stamp.isOn(entry)) {
            return;
        }
        if (wanted.storedAs().isPresent()) {
            entries.stamp(stamp);
        } else {
            entries.setProperty(Stamp.KEY, stamp.toString());
        }
    }

    private TableEntries entries() throws IOException {
        return catalog.entries(handle, wanted);
    }

    private CatalogPartitions partitions(TableEntries entries) {
        return new CatalogPartitions(entries, handle, wanted);
    }

    private void check(TableEntry entry) {
        String where = catalog.kind() + "'s table " + handle.database() + "." + handle.name();
        entry.checkLoadable(where);
        if (entry.lacksHandlerOf(wanted)) {
            // Spark keeps a data source's folder in a parameter.
            CatalogPath source = new CatalogPath(entry.property("path"));
            if (wanted.hasLocation()
                    && !source.is(handle.location())
                    && !entry.location().is(handle.location())) {
                throw TableSchema.incompatible(where + " is at " + source + " but defined at "
                        + handle.location().uri());
            }
            return;
        }
        if (!Texts.lower(entry.format()).contains(wanted.signature())) {
            throw TableSchema.incompatible(
                    where + " is read with " + entry.format() + ", which is not for " + wanted.signature());
        }
        if (wanted.hasLocation() && !entry.location().is(handle.location())) {
            throw TableSchema.incompatible(where + " is at " + entry.location() + " but defined at "
                    + handle.location().uri());
        }
        if (wanted.columns().isEmpty()) {
            return;
        }
        if (!entry.partitionColumns().equals(texts(wanted.partitionColumns()))) {
            throw TableSchema.incompatible(where + " is partitioned by " + entry.partitionColumns()
                    + " but defined with " + wanted.partitionColumns());
        }
        Optional<String> difference = TableSchema.firstDifference(entry.columns(), texts(wanted.columns()));
        if (difference.isPresent()
                && entry.columns().contains(HuemulColumns.HASH + " string")
                && !schema.names().contains(HuemulColumns.HASH)) {
            throw new TarucaException(
                    ErrorCode.SCHEMA_INCOMPATIBLE,
                    where + " has Huemul's columns, but no file has them as a table of this type would: "
                            + difference.get() + ".",
                    "Check the definition against 'taruca init --from-table'. If the table has no rows, run DROP TABLE "
                            + name + " in " + catalog.kind() + " and run again.");
        }
        if (difference.isPresent()) {
            throw TableSchema.incompatible("in " + where + ", " + difference.get());
        }
    }

    static List<String> texts(List<Field> fields) {
        return fields.stream().map(field -> field.name() + " " + field.type()).collect(toList());
    }

    private Map<String, String> properties() {
        Map<String, String> properties = new TreeMap<>(wanted.properties());
        // A format that tells the catalog its columns also keeps the properties, and refuses further ones.
        if (!wanted.columns().isEmpty()) {
            properties.put(CREATED, "true");
        }
        if (hasJournalAmongFiles()) {
            properties.put(FLAT_LISTING, "true");
        }
        return properties;
    }

    private List<Field> columnsMissingFrom(TableEntry entry) {
        List<Field> columns = wanted.columns();
        return columns.subList(Math.min(entry.columns().size(), columns.size()), columns.size());
    }
}
