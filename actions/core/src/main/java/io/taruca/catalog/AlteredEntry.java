package io.taruca.catalog;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.data.TableSchema;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** Gives a table's entry the columns that an alteration or its undo has given the files. The entry stays, and so do its grants. */
public final class AlteredEntry {
    private final Catalog catalog;
    private final TableHandle handle;
    private final TableSchema schema;
    private final List<TableSchema> earlier;

    /** {@code earlier} are the schemas that the entry may still have. */
    public AlteredEntry(Catalog catalog, TableHandle handle, TableSchema schema, List<TableSchema> earlier) {
        this.catalog = catalog;
        this.handle = handle;
        this.schema = schema;
        this.earlier = earlier;
    }

    private Registration registration(TableSchema of) {
        return CatalogTable.registration(catalog.kind(), of, handle);
    }

    /** The schema that the entry has. If that is none of ours, the table's own, against which it is then refused. */
    private TableSchema declared(TableEntry entry) {
        return Stream.concat(Stream.of(schema), earlier.stream())
                .filter(candidate -> !TableSchema.firstDifference(
                                entry.columns(),
                                CatalogTable.texts(registration(candidate).columns()))
                        .isPresent())
                .findFirst()
                .orElse(schema);
    }

    /**
     * Refuses an entry that could not follow a further alteration. Returns the partitions that it keeps outside the
     * table's folder. {@code former} is as for {@link CatalogTable}.
     */
    public Set<String> checkAlterable(@Nullable TableSchema former) throws IOException {
        Optional<TableEntry> entry =
                catalog.entries(handle, registration(schema)).read();
        if (!entry.isPresent()) {
            return Collections.emptySet();
        }
        for (String property : Arrays.asList("avro.schema.literal", "avro.schema.url")) {
            if (!entry.get().property(property).isEmpty()) {
                throw new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        catalog.kind() + " takes the columns of " + Sql.table(handle) + " from " + property
                                + ", which would keep the old ones.",
                        "Declare the table with its columns and without that property, and run alter again.");
            }
        }
        return new CatalogTable(catalog, handle, declared(entry.get()), former).adopt();
    }

    /** Call it before {@link CatalogTable#reconcile}. It finishes what a kill cut short. */
    public void follow() throws IOException {
        Registration wanted = registration(schema);
        TableEntries entries = catalog.entries(handle, wanted);
        Optional<TableEntry> entry = wanted.columns().isEmpty() ? Optional.empty() : entries.read();
        if (!entry.isPresent()) {
            return;
        }
        TableSchema declared = declared(entry.get());
        if (!declared.equals(schema)
                || (catalog.kind() == CatalogKind.HIVE && entry.get().isTrue(HiveColumns.UNFINISHED))) {
            new CatalogTable(catalog, handle, declared, null).stays(entry.get());
            entries.replaceColumns(entry.get());
        }
    }
}
