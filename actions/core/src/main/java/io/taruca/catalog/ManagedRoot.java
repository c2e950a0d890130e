package io.taruca.catalog;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.Optional;

/** A metastore that has a folder for external tables creates none beneath its folder for managed ones, from Hive 4 on. */
final class ManagedRoot {
    private ManagedRoot() {}

    /** For a table that the catalog lacks. */
    static void check(Catalog catalog, TableHandle table) throws IOException {
        Optional<String> external = setting(catalog, "metastore.warehouse.external.dir");
        Optional<String> managed =
                external.isPresent() ? setting(catalog, "metastore.warehouse.dir") : Optional.empty();
        if (managed.isPresent() && new CatalogPath(managed.get()).hasPathAbove(table.location())) {
            throw new TarucaException(
                    ErrorCode.LOCATION_UNSUPPORTED,
                    table.location() + " lies in " + managed.get() + ", which " + catalog.kind()
                            + "'s metastore keeps for managed tables.",
                    "Put the table elsewhere, as with " + Advice.setting(Key.WAREHOUSE, external.get()) + " or with "
                            + Key.LOCATION + ". If its folder has rows already, move it there first.");
        }
    }

    /** Each has two names, and HiveServer2 knows the older one's default. */
    private static Optional<String> setting(Catalog catalog, String name) throws IOException {
        Optional<String> value = catalog.setting(name);
        return value.isPresent() ? value : catalog.setting("hive." + name);
    }
}
