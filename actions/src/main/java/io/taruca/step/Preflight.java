package io.taruca.step;

import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.HiveUrl;
import io.taruca.config.Settings;
import io.taruca.journal.Journal;
import io.taruca.table.CatalogKind;
import io.taruca.table.Format;
import io.taruca.table.Part;
import io.taruca.table.Table;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** What can be checked before a row is read. */
public final class Preflight {
    private Preflight() {}

    /** Whether the table's folder holds data that no journal describes. Only then are the catalogs asked. */
    private static boolean adopts(Context context) throws IOException {
        Journal journal = context.journal();
        // The head is read again last, so that a first load that ends meanwhile is not taken for another tool's data.
        return journal.head().shape() == null
                && !context.site().location().listVisible().isEmpty()
                && !journal.pendingChange().isPresent()
                && journal.head().shape() == null;
    }

    /** Checks the later steps' configuration. Returns the partitions that an adopted table has elsewhere. */
    static Map<CatalogKind, Set<String>> check(Context context) throws IOException {
        Table table = context.table();
        if (context.registers(CatalogKind.SPARK)) {
            context.spark().checkCatalogConfigured();
        }
        if (context.registers(CatalogKind.HIVE)) {
            HiveUrl.of(context.settings().config(), context.site().disks());
        }
        if (table.format() == Format.DELTA
                && table.partitionColumns().size() > 1
                && context.journal().head().shape() == null) {
            context.log().info("Note: Delta does best with one partition column.");
        }
        Map<CatalogKind, Set<String>> elsewhere = new EnumMap<>(CatalogKind.class);
        for (CatalogKind kind : CatalogKind.values()) {
            if (context.registers(kind, Part.MAIN) && adopts(context)) {
                elsewhere.put(
                        kind,
                        CreateMetadata.withCatalog(
                                context,
                                kind,
                                catalog -> new CatalogTable(catalog, context.site(), table.shape()).adopt()));
            }
        }
        return elsewhere;
    }

    /** Whether a drop or a write needs Spark, should it have to prepare the load again. */
    public static boolean needsSpark(Context context) {
        return context.table().startsSpark() || context.settings().engine() == Settings.Engine.SPARK;
    }

    /** Whether a step before the metadata may call the metastore, HiveServer2 or HBase. */
    public static boolean needsServers(Context context) throws IOException {
        return context.table().format().keyed() || context.table().readsOtherTables() || adopts(context);
    }
}
